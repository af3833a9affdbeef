"""Reads the files that a zip, an e-mail or a document holds, and keeps the reason for each that cannot be read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from citeground.documents import limits
from citeground.documents.reading import read_bytes
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_LONGEST_NAME = 200


class Attachment(NamedTuple):
    name: str
    load: Callable[[], bytes]
    """Gives the content when its turn comes, so that few files are in memory at once. May raise `DocumentError`."""
    charset: str | None = None


def with_attachments(holder: Document, attachments: Sequence[Attachment]) -> Document:
    """Each is named as a path inside the holder, as in "filings.zip/reply.pdf". Those that it holds follow it."""
    if not attachments:
        return holder
    read: list[Document] = []
    skipped = list(holder.skipped)
    with limits.one_level_down(holder.source, len(attachments)):
        for name, attachment in zip(_distinct(each.name for each in attachments), attachments, strict=True):
            source = f"{holder.source}/{name}"
            try:
                document = read_bytes(attachment.load(), source, attachment.charset)
            except DocumentError as error:
                skipped.append(DocumentError(source, error.cause))
            else:
                read += (replace(part, attachments=(), skipped=()) for part in document.parts)
                skipped += document.skipped
    return replace(holder, attachments=tuple(read), skipped=tuple(skipped))


def _distinct(names: Iterable[str]) -> Iterable[str]:
    """Two attachments may have one name, and a report must tell them apart."""
    seen: set[str] = set()
    for number, written in enumerate(names, 1):
        name = " ".join(written.encode(errors="replace").decode().split())[-_LONGEST_NAME:] or "attachment"
        yield f"({number}) {name}" if name in seen else name
        seen.add(name)
