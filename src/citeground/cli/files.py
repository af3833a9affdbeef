"""Read the files that a command is given."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from citeground.cli.output import complain
from citeground.documents import SUFFIXES, read_bytes, read_document
from citeground.documents.limits import MAX_FILE_BYTES
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_STDIN = "-"


def documents_in(names: Sequence[str], earlier_report: Path | None = None) -> Iterator[str]:
    """The names, with each folder that holds documents replaced by them, less the report that is to be replaced."""
    left_out = earlier_report and os.path.realpath(earlier_report)
    for name in names:
        held = _walk(Path(name)) if name != _STDIN else []
        yield from [each for each in held if os.path.realpath(each) != left_out] or [name]


def _walk(folder: Path) -> list[str]:
    """Hidden files, and the "~$" lock file that Word keeps beside an open document, are no documents."""
    return [
        str(path)
        for path in (sorted(folder.rglob("*")) if os.path.isdir(folder) else ())  # noqa: PTH112 - never raises
        if path.suffix.lower() in SUFFIXES
        and not path.is_dir()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def read_all(
    names: Sequence[str], errors: list[DocumentError], earlier_report: Path | None = None
) -> Iterator[Document]:
    """Each readable document. What cannot be read is said at once and added to `errors`."""
    for name in dict.fromkeys(documents_in(names, earlier_report)):
        try:
            document = _read(name)
        except DocumentError as error:
            complain(str(error))
            errors.append(error)
            continue
        if document.is_unreadable:
            complain(f"{document.source}: {document.why_unreadable}")
        yield document


def _read(name: str) -> Document:
    if name == _STDIN:
        return read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "<stdin>")
    if os.path.isdir(name):  # noqa: PTH112
        raise DocumentError(name, f"this folder has no documents ({', '.join(sorted(SUFFIXES))})")
    return read_document(name)
