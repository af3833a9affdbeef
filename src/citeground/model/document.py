"""A document as text, with what the reader learned about its pages."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from citeground.model.errors import DocumentError

ASIDES = ("header", "footer", "comment")
"""The labels of the notes that are no footnotes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Footnote:
    """Where a note's text lies, and where the body refers to it. A header, a footer or a comment is a note too."""

    label: str
    start: int
    end: int
    anchor: int | None = None


class ScannedWord(NamedTuple):
    """Where OCR saw the word at these offsets."""

    start: int
    end: int
    box: tuple[float, float, float, float]
    """Its left, top, right and bottom, as shares of the width and height of the page as it is shown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """A paragraph that the file's styles make a heading. Level 1 is the highest."""

    start: int
    level: int


@dataclass(frozen=True, slots=True, kw_only=True)
class NumberedParagraph:
    """A paragraph whose number the word processor supplies, so that the text does not hold it."""

    start: int
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """Text to check. Pages count from 1, and every offset is a character offset into `text`."""

    text: str
    source: str = "<text>"
    page_starts: tuple[int, ...] = ()
    """The offset of each page; empty where the file does not say where its pages break."""
    footnotes: tuple[Footnote, ...] = ()
    """In the order of their text."""
    headings: tuple[Heading, ...] = ()
    numbered_paragraphs: tuple[NumberedParagraph, ...] = ()
    unreadable_pages: tuple[int, ...] = ()
    unreadable_advice: str = ""
    """One sentence on how to get those pages read."""
    ocr_pages: tuple[int, ...] = ()
    """Pages whose text was recognised from a picture, so that any character may be misread."""
    has_own_lines: bool = field(default=True, compare=False)
    """False where lines break as the window or the printer pleases, so that their numbers locate nothing."""
    pending_changes: int = 0
    """How many tracked changes are neither accepted nor rejected. The text is as if they were accepted."""
    attachments: tuple["Document", ...] = ()
    """The files inside this one, however deep: a zip's files, or the attachments of an e-mail or a PDF."""
    skipped: tuple[DocumentError, ...] = ()
    """The files inside this one that could not be read, each with the cause."""
    scanned_words: tuple[ScannedWord, ...] = field(default=(), compare=False, repr=False)
    """Those of a PDF, in the order of the text, so that marking it needs no second OCR."""
    sha256: str | None = field(default=None, compare=False)
    """Of the file that it was read from."""

    @classmethod
    def from_text(cls, text: str, source: str = "<text>") -> Self:
        """Plain text, whose pages end at its form feeds if it has any."""
        if "\f" not in text:
            return cls(text=text, source=source)
        starts, end = [0], len(text.rstrip())
        while start := text.find("\f", starts[-1], end) + 1:
            starts.append(start)
        return cls(text=text, source=source, page_starts=tuple(starts))

    def page_at(self, offset: int) -> int | None:
        """The page that shows this offset. A note's text is on the page of its anchor, and a header's on none."""
        if not self.page_starts:
            return None
        note = self.footnote_at(offset) if self.footnotes else None
        if note and note.anchor is not None:
            offset = note.anchor
        elif note and note.label in ASIDES:
            return None
        return bisect_right(self.page_starts, offset)

    def footnote_at(self, offset: int) -> Footnote | None:
        index = bisect_right(self.footnotes, offset, key=lambda note: note.start)
        return self.footnotes[index - 1] if index and offset < self.footnotes[index - 1].end else None

    @property
    def parts(self) -> tuple["Document", ...]:
        """What there is to check: this document, unless it is only a wrapper such as a zip, and its attachments."""
        is_a_wrapper = self.attachments and not self.unreadable_advice and not self.text.strip()
        return self.attachments if is_a_wrapper else (self, *self.attachments)

    @property
    def why_unreadable(self) -> str:
        return f"no page has readable text. {self.unreadable_advice}"

    @property
    def is_unreadable(self) -> bool:
        """True when not one page could be read."""
        return len(self.unreadable_pages) >= max(len(self.page_starts), 1)
