"""Read the files that a command is given, and write its result."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from citeground.documents import SUFFIXES, read_bytes, read_document
from citeground.documents.limits import MAX_FILE_BYTES
from citeground.model.document import Document
from citeground.model.errors import CitegroundError, DocumentError
from citeground.reports.terminal import printable

FLAGGED, BAD_INPUT = 1, 2


def complain(message: str) -> None:
    print(f"citeground: {printable(message)}", file=sys.stderr)


def read_all(names: list[str], errors: list[DocumentError]) -> Iterator[Document]:
    """Each readable document. What cannot be read is said at once and added to `errors`."""
    for name in dict.fromkeys(names):
        paths = _walk(Path(name)) if name != "-" and Path(name).is_dir() else [name]
        if not paths:
            _fail(
                DocumentError(name, f"this folder has no documents ({', '.join(sorted(SUFFIXES))})"), errors
            )
        for path in paths:
            try:
                document = (
                    read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "<stdin>")
                    if path == "-"
                    else read_document(path)
                )
            except DocumentError as error:
                _fail(error, errors)
                continue
            if document.is_unreadable:
                complain(f"{document.source}: no page has readable text. {document.unreadable_advice}")
            yield document


def _fail(error: DocumentError, errors: list[DocumentError]) -> None:
    complain(str(error))
    errors.append(error)


def _walk(folder: Path) -> list[str]:
    """Hidden files, and the "~$" lock file that Word keeps beside an open document, are no documents."""
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def write_result(text: str, output: Path | None) -> None:
    """Always UTF-8, whatever the locale."""
    data = text.encode("utf-8", errors="backslashreplace")
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.write(data.decode("utf-8"))
        sys.stdout.flush()
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise CitegroundError(f"{output}: cannot be written ({error.strerror})") from error
