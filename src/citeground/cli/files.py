"""Read the files that a command is given."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from citeground.cli.output import complain
from citeground.documents import read_bytes
from citeground.documents.folders import files_under, refuse_a_stream
from citeground.documents.limits import MAX_FILE_BYTES
from citeground.documents.reading import content_of
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_STDIN = "-"
_Result = TypeVar("_Result")


def documents_in(names: Sequence[str], earlier_report: Path | None = None) -> Iterator[str]:
    """The names, with each folder that holds documents replaced by them, less the report that is to be replaced."""
    left_out = earlier_report and os.path.realpath(earlier_report)
    for name in names:
        held = files_under(Path(name)) if name != _STDIN else []
        yield from [each for each in held if os.path.realpath(each) != left_out] or [name]


def read_all(
    names: Sequence[str],
    errors: list[DocumentError],
    earlier_report: Path | None = None,
    contents: Mapping[str, bytes] | None = None,
) -> Iterator[Document]:
    """Each readable document, and each inside one. What cannot be read is said at once and added to `errors`.

    `contents` has the bytes of any file that was read already.
    """
    for name in dict.fromkeys(documents_in(names, earlier_report)):
        try:
            if name not in names:
                refuse_a_stream(name)
            document = read_bytes(contents[name] if contents else content(name), source_of(name))
        except DocumentError as error:
            complain(str(error))
            errors.append(error)
            continue
        for skipped in document.skipped:
            complain(str(skipped))
        errors += document.skipped
        for part in document.parts:
            if part.is_unreadable:
                complain(f"{part.source}: {part.why_unreadable}")
            yield replace(part, attachments=())


def work_on_each(
    documents: Iterable[Document], work: Callable[[Document], _Result], errors: list[DocumentError]
) -> Iterator[_Result]:
    """One document that is over a limit does not cost the others their report."""
    for document in documents:
        try:
            yield work(document)
        except DocumentError as error:
            complain(str(error))
            errors.append(error)


def source_of(name: str) -> str:
    return "<stdin>" if name == _STDIN else name


def content(name: str) -> bytes:
    if name == _STDIN:
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if os.path.isdir(name):  # noqa: PTH112
        is_open = os.access(name, os.R_OK | os.X_OK)
        cause = "this folder has no documents" if is_open else "permission denied; ask for the right to open the folder"
        raise DocumentError(name, cause)
    return content_of(name)
