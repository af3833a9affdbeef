"""Read the files that a zip, an e-mail or a document holds, and join them into one text where one is needed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from citeground.documents import limits
from citeground.documents.reading import read_bytes
from citeground.model.document import Document, Footnote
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


def as_one_text(whole: Document) -> Document:
    """Each file follows its name. Whatever was not read is named in `unreadable_advice`, which becomes a finding."""
    parts = whole.parts
    if all(part.is_unreadable for part in parts):
        return parts[0]
    missing = [f"{_name(error.source, whole)} was not read: {error.cause}." for error in whole.skipped]
    if len(parts) == 1:
        advice = " ".join(filter(None, [parts[0].unreadable_advice, *missing]))
        return replace(parts[0], unreadable_advice=advice, attachments=(), skipped=())
    text = ""
    starts: list[int] = []
    notes: list[Footnote] = []
    unreadable: list[int] = []
    recognised: list[int] = []
    for part in parts:
        # Each file opens a page, so that the pages which were not read, or read by OCR, stay its own.
        text += "\f" * bool(starts)
        pages_before, top = len(starts), len(text)
        text += f"# {_name(part.source, whole)}\n\n"
        starts += [top, *(len(text) + start for start in part.page_starts[1:])]
        notes += (_moved(note, len(text)) for note in part.footnotes)
        unreadable += (pages_before + page for page in part.unreadable_pages)
        recognised += (pages_before + page for page in part.ocr_pages)
        if part.unreadable_advice:
            missing.append(f"{_name(part.source, whole)}: {part.unreadable_advice}")
        text += f"{part.text}\n\n"
    return Document(
        text=text,
        source=whole.source,
        page_starts=tuple(starts),
        footnotes=tuple(notes),
        unreadable_pages=tuple(unreadable),
        unreadable_advice=" ".join(missing),
        ocr_pages=tuple(recognised),
    )


def _name(source: str, whole: Document) -> str:
    return source.removeprefix(f"{whole.source}/")


def _moved(note: Footnote, by: int) -> Footnote:
    anchor = None if note.anchor is None else note.anchor + by
    return replace(note, start=note.start + by, end=note.end + by, anchor=anchor)
