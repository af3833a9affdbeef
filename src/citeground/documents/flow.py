"""Lays out what a word processor's file holds: the body, then its notes, then its headers, footers and comments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import groupby

from citeground.documents.superscripts import superscript
from citeground.model.document import Document, Footnote, Heading, NumberedParagraph


class Break(Enum):
    PAGE = auto()
    """The author asked for a new page."""
    BEFORE_PARAGRAPH = auto()
    """The paragraph must open a page, which it may do already."""
    RENDERED = auto()
    """A page began here when the file was last saved."""


class Raised(str):
    """Text set as a superscript."""

    __slots__ = ()


@dataclass(slots=True)
class Note:
    """A footnote or an endnote, standing where the body refers to it."""

    label: str
    content: "list[Piece]" = field(default_factory=list)
    is_marked: bool = True
    """False where the author typed the mark, so that the text holds it already."""


@dataclass(slots=True)
class Picture:
    """A picture large enough to hold text."""

    data: bytes
    text: str | None = None
    """What OCR found in it; None until OCR has looked."""


@dataclass(slots=True)
class Opening:
    """Stands before a paragraph that is a heading or is numbered automatically. It adds nothing to the text."""

    level: int | None = None
    number: int | None = None


Piece = str | Break | Note | Picture | Opening


@dataclass(slots=True)
class Aside:
    """A header, a footer or a comment."""

    label: str
    content: list[Piece] = field(default_factory=list)


NARROWEST_PICTURE_OF_TEXT = 3
"""In inches. A signature or a seal is narrower."""

# A double-spaced page of 14-point type, the emptiest that court rules ask for.
_LINES_ON_ANY_PAGE = 22
_CHARACTERS_ON_ANY_LINE = 60
_CHARACTERS_ON_THE_FULLEST_PAGE = 8_000
_EXPORT = "A picture is in a format that OCR cannot open, so export the document to PDF and check that."
# A soft hyphen shows only where a line happens to end.
UNSEEN = re.compile("[\xad\u200b\ufeff]")
_BEFORE_WORDS = re.compile(r"[^\S\n]*+\n?[^\S\n]*+(?=\S)")
_PAGE_NUMBERS = re.compile(r"(?>(?:[\W\d_ivxз]|Page|of|Сторінка)*)")


def lay_out(body: list[Piece], source: str, stated_pages: int | None, asides: Sequence[Aside] = ()) -> Document:
    """Join the pieces, with page numbers only where the file's breaks account for every page."""
    advice = recognise(list(_pictures(body)))
    merged = _merge_runs(body)
    document = _compose(merged, source, paged=True)
    if not _breaks_are_complete(document, merged, stated_pages):
        document = _compose(merged, source, paged=False)
    texts = ((aside.label, join(aside.content), None) for aside in asides)
    return with_asides(replace(document, unreadable_advice=advice), texts)


def with_asides(document: Document, asides: Iterable[tuple[str, str, int | None]]) -> Document:
    """Append each as a note, from its label, text and anchor. One that repeats or only numbers a page is left out."""
    parts, notes, length = [document.text], list(document.footnotes), len(document.text)
    for label, text, anchor in dict.fromkeys((label, text.strip(), anchor) for label, text, anchor in asides):
        if not _PAGE_NUMBERS.fullmatch(text):
            parts.append(f"\n\n[{label}]\n\n{text}\n")
            notes.append(Footnote(label=label, start=length + 2, end=length + len(parts[-1]) - 1, anchor=anchor))
            length += len(parts[-1])
    return replace(document, text="".join(parts), footnotes=tuple(notes)) if parts[1:] else document


def join(pieces: list[Piece]) -> str:
    """The text of pieces that have no pages or notes of their own."""
    return "".join(map(_text_of, _merge_runs(pieces)))


def _text_of(piece: Piece) -> str:
    if isinstance(piece, Picture):
        return f"\n{piece.text}\n" if piece.text else ""
    return "\n" if piece is Break.PAGE else piece if isinstance(piece, str) else ""


def _pictures(pieces: list[Piece]) -> Iterator[Picture]:
    for piece in pieces:
        if isinstance(piece, Picture):
            yield piece
        elif isinstance(piece, Note):
            yield from (held for held in piece.content if isinstance(held, Picture))


def recognise(pictures: list[Picture]) -> str:
    """Fill in each picture's text, and return advice if some could not be looked at."""
    if not pictures:
        return ""
    from citeground.documents import ocr  # Most files never need subprocesses or threads.

    bitmaps = [picture for picture in pictures if ocr.can_open(picture.data)]
    recognition = ocr.recognise([partial(bytes, picture.data) for picture in bitmaps])
    for picture, text in zip(bitmaps, recognition.texts, strict=True):
        picture.text = text if text is None or ocr.is_prose(text) else ""
    if None in recognition.texts:
        return recognition.advice
    return _EXPORT if len(bitmaps) < len(pictures) else ""


def _merge_runs(pieces: list[Piece]) -> list[Piece]:
    merged: list[Piece] = []
    for kind, group in groupby(pieces, type):
        if issubclass(kind, str):
            text = UNSEEN.sub("", "".join(map(str, group)))
            merged.append(superscript(text) if kind is Raised else text)
        else:
            merged.extend(group)
    return [piece for piece in merged if piece]


def _compose(body: list[Piece], source: str, *, paged: bool) -> Document:
    parts: list[str] = []
    length = 0
    page_starts = [0]
    anchors: list[tuple[Note, int]] = []
    pictures: list[tuple[Picture, int]] = []
    openings: list[tuple[Opening, int]] = []
    page_is_bare = True
    for piece in body:
        if isinstance(piece, str):
            text = piece
            page_is_bare = page_is_bare and text.isspace()
        elif isinstance(piece, Note):
            anchors.append((piece, length))
            pictures += ((picture, len(page_starts)) for picture in _pictures([piece]))
            text = superscript(piece.label) if piece.is_marked else ""
            # "стаття 625" with footnote 1 is not article 625¹, and notes 1 and 2 are not note 12.
            if text and parts and parts[-1][-1].isdigit():
                text = f" {text}"
        elif isinstance(piece, Picture):
            pictures.append((piece, len(page_starts)))
            text = _text_of(piece)
            page_is_bare = False
        elif isinstance(piece, Opening):
            openings.append((piece, length))
            text = ""
        elif not paged:
            text = "\n" if piece is Break.PAGE else ""
        elif piece is not Break.PAGE and page_is_bare:
            text = ""  # Word also records the page that an explicit break began.
        else:
            text = "\f"
            page_starts.append(length + 1)
            page_is_bare = True
        if text:
            parts.append(text)
            length += len(text)

    footnotes = []
    for note, anchor in anchors:
        mark = f"{superscript(note.label)} " if note.is_marked else ""
        text = f"\n{mark}{join(note.content).strip()}\n"
        footnotes.append(Footnote(label=note.label, start=length + 1, end=length + len(text) - 1, anchor=anchor))
        parts.append(text)
        length += len(text)
    text = "".join(parts)
    openings = [(opening, found.end()) for opening, at in openings if (found := _BEFORE_WORDS.match(text, at))]
    unread = {page for picture, page in pictures if picture.text is None}
    # To list every page is to say that nothing was read.
    if len(unread) == len(page_starts) and text.strip():
        unread.clear()
    return Document(
        text=text,
        source=source,
        has_own_lines=False,
        page_starts=tuple(page_starts) if paged else (),
        footnotes=tuple(footnotes),
        headings=tuple(Heading(start=start, level=each.level) for each, start in openings if each.level),
        numbered_paragraphs=tuple(
            NumberedParagraph(start=start, number=each.number) for each, start in openings if each.number is not None
        ),
        unreadable_pages=tuple(sorted(unread)),
        ocr_pages=tuple(sorted({page for picture, page in pictures if picture.text})),
    )


def _breaks_are_complete(document: Document, body: list[Piece], stated_pages: int | None) -> bool:
    body_end = document.footnotes[0].start if document.footnotes else len(document.text)
    pages = document.text[:body_end].split("\f")
    if max(map(len, pages)) > _CHARACTERS_ON_THE_FULLEST_PAGE:
        return False
    # Programs that write from a template copy its count of one page, whatever they then add.
    if stated_pages is not None and stated_pages > 1:
        return stated_pages == len(pages)
    if Break.RENDERED in body:
        return True
    if any(isinstance(piece, Picture) for piece in body):
        return False
    lines = [_count_lines(page) for page in pages]
    for note in document.footnotes:
        lines[(document.page_at(note.start) or 1) - 1] += _count_lines(document.text[note.start : note.end])
    return max(lines) <= _LINES_ON_ANY_PAGE


def _count_lines(text: str) -> int:
    return sum(len(line) // _CHARACTERS_ON_ANY_LINE + 1 for line in text.split("\n") if line)
