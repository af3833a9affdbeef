"""A document as text, with what the reader learned about its pages."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Self


@dataclass(frozen=True, slots=True, kw_only=True)
class Footnote:
    """Where a note's text lies, and where the body refers to it."""

    label: str
    start: int
    end: int
    anchor: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """Text to check. Pages count from 1, and every offset is a character offset into `text`."""

    text: str
    source: str = "<text>"
    page_starts: tuple[int, ...] = ()
    """The offset of each page; empty where the file does not say where its pages break."""
    footnotes: tuple[Footnote, ...] = ()
    """In the order of their text."""
    unreadable_pages: tuple[int, ...] = ()
    unreadable_advice: str = ""
    """One sentence on how to get those pages read."""
    ocr_pages: tuple[int, ...] = ()
    """Pages whose text was recognised from a picture, so that any character may be misread."""

    @classmethod
    def from_text(cls, text: str, source: str = "<text>") -> Self:
        """Plain text, whose pages end at its form feeds if it has any."""
        if "\f" not in text:
            return cls(text=text, source=source)
        pages = text.rstrip().split("\f")
        return cls(
            text=text, source=source, page_starts=tuple(accumulate((len(page) + 1 for page in pages[:-1]), initial=0))
        )

    def page_at(self, offset: int) -> int | None:
        """The page that shows this offset. A note's text is on the page of its anchor."""
        if not self.page_starts:
            return None
        note = self.footnote_at(offset) if self.footnotes else None
        if note and note.anchor is not None:
            offset = note.anchor
        return bisect_right(self.page_starts, offset)

    def footnote_at(self, offset: int) -> Footnote | None:
        index = bisect_right(self.footnotes, offset, key=lambda note: note.start)
        return self.footnotes[index - 1] if index and offset < self.footnotes[index - 1].end else None

    @property
    def why_unreadable(self) -> str:
        return f"no page has readable text. {self.unreadable_advice}"

    @property
    def is_unreadable(self) -> bool:
        """True when not one page could be read."""
        return len(self.unreadable_pages) >= max(len(self.page_starts), 1)
