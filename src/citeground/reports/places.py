"""Where in a document a citation is, in words."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from citeground.model.citation import Citation
from citeground.model.document import ASIDES, Document
from citeground.model.language import local, say, stored
from citeground.model.report import CheckedQuotation

_LINE, _PARAGRAPH = re.compile(r"\A|\n"), re.compile(r"(?:\A|\n\n)\s*+")
_FIRST_WORDS = 5


class Places:
    """Tells a reader where a citation is: by page, or else by the line of a text file or the paragraph of another."""

    def __init__(self, document: Document) -> None:
        self._document = document
        opening = _LINE if document.has_own_lines else _PARAGRAPH
        self._starts = [] if document.page_starts else [match.end() for match in opening.finditer(document.text)]

    def of(self, citation: Citation | CheckedQuotation) -> str:
        note = self._document.footnote_at(citation.start)
        if note and note.label in ASIDES:
            aside = local(stored(note.label))
            return say("p. {page} {aside}", page=citation.page, aside=aside) if citation.page else aside
        if citation.page and note:
            return say("p. {page} n.{note}", page=citation.page, note=note.label)
        if citation.page:
            return say("p. {page}", page=citation.page)
        if note:
            return say("note {label}", label=note.label)
        number = bisect_right(self._starts, citation.start)
        if self._document.has_own_lines:
            return say("line {number}", number=number)
        headings = self._document.headings
        if not (above := bisect_right(headings, citation.start, key=lambda heading: heading.start)):
            return say("para. {number}", number=number)
        start = headings[above - 1].start
        if number := number - bisect_right(self._starts, start):
            return say("para. {number} under “{heading}”", number=number, heading=self._first_words(start))
        return say("the heading “{heading}”", heading=self._first_words(start))

    def with_first_words(self, citation: Citation | CheckedQuotation) -> str:
        """For a reader on paper, who cannot search, and would have to count the paragraphs."""
        document, place = self._document, self.of(citation)
        if document.page_starts or document.has_own_lines or document.footnote_at(citation.start):
            return place
        start = self._starts[bisect_right(self._starts, citation.start) - 1]
        if any(heading.start == start for heading in document.headings):
            return place
        return say("{place}, beginning “{words}”", place=place, words=self._first_words(start))

    def _first_words(self, start: int) -> str:
        words = self._document.text[start : start + 200].partition("\n\n")[0].split()
        return " ".join(words[:_FIRST_WORDS]) + " …" * (len(words) > _FIRST_WORDS)

    def of_all(self, mentions: Sequence[Citation], most: int = 8) -> str:
        places = list(dict.fromkeys(map(self.of, mentions)))
        return ", ".join(places[:most]) + (
            say(" and {number} more", number=len(places) - most) if len(places) > most else ""
        )
