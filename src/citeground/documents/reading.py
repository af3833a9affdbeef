"""Hands a file to the reader of its format."""

import os
from dataclasses import replace
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from citeground.documents import limits
from citeground.documents.formats import tell_format
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_MOST_NAMED = 5


def read_document(path: str | os.PathLike[str]) -> Document:
    """Read a file. Raises `DocumentError`, and nothing else, where it cannot be read."""
    return read_bytes(content_of(os.fspath(path)), os.fspath(path))


def content_of(source: str) -> bytes:
    try:
        # Windows reports a folder as a lack of permission, so ask first.
        if Path(source).is_dir():
            raise DocumentError(source, "a folder; name a file in it")
        with Path(source).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            limits.enforce(source, size, limits.MAX_FILE_BYTES, "bytes")
            return file.read(size or limits.MAX_FILE_BYTES + 1)  # A pipe has no size.
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise DocumentError(source, "no such file; check the path") from error
    except PermissionError as error:
        cause = "permission denied; close it in other programs, or ask for the right to read it"
        raise DocumentError(source, cause) from error
    except OSError as error:
        raise DocumentError(source, f"cannot be opened ({error.strerror}); check the path") from error


def read_bytes(data: bytes, source: str, charset: str | None = None) -> Document:
    """Read a file's content. `source` names it in reports, and tells its type where the content does not.

    `charset` is the one that a request declared. It bears only on text and HTML.
    """
    limits.enforce(source, len(data), limits.MAX_FILE_BYTES, "bytes")
    if not data or data.isspace():
        raise DocumentError(source, "empty; check that it is the right file, and that it was saved")
    # Imported here, so that reading one format never pays for the libraries of the others.
    format = tell_format(data, source)
    read = import_module(f"citeground.documents.{format}").read
    with limits.one_file():
        limits.spend_characters(source, 0)  # Earlier files in the same archive may have used up the limit.
        document: Document = read(data, source, charset) if format in ("text", "html") else read(data, source)
        if document.text:
            limits.spend_characters(source, len(document.text))
    if (not document.text or document.text.isspace()) and not document.unreadable_pages and not document.attachments:
        raise DocumentError(source, _why_nothing_was_read(document))
    return replace(document, sha256=sha256(data).hexdigest())


def _why_nothing_was_read(document: Document) -> str:
    if not document.skipped:
        return "holds no text; check that it is the right file, and that it was saved"
    named, others = document.skipped[:_MOST_NAMED], len(document.skipped) - _MOST_NAMED
    causes = ", ".join(f"{error.source.removeprefix(f'{document.source}/')} ({error.cause})" for error in named)
    return f"holds no file that can be read: {causes}" + (f", and {others:,} more" if others > 0 else "")
