"""The document's own words on one line, without the markup, page heads and margin numbers that fall among them."""

import re

from citeground.claims.lists import span_of, spans_with_lists
from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.model.citation import Form, Kind
from citeground.model.language import say
from citeground.model.report import CheckedCitation, DocumentReport

# The "[footer]" or "[2]" that opens a note.
_NEXT_NOTE = re.compile(r"\n\[")
_WORD = re.compile(r"\S+")
_REACH = 70
_LONGEST_TAIL = 200
_LONGEST_ASIDE = len("per curiam")
_WORDS_TO_FIND_AN_ASIDE = 3


class Excerpts:
    def __init__(self, report: DocumentReport) -> None:
        self._text, self._plain = report.document.text, blank_furniture(report.document.text)
        spans = spans_with_lists(report.citations, self._text)
        self._lists = {(each.start, each.key): span for each, span in zip(report.citations, spans, strict=True)}
        keys: dict[tuple[int, int], set[str | None]] = {}
        for (_, key), span in self._lists.items():
            keys.setdefault(span, set()).add(key)
        self._shared = {span for span, own in keys.items() if len(own) > 1}

    def written(self, citation: CheckedCitation) -> str:
        """With its name, pin, court and year, but not the explanations that follow those."""
        return self._words(span_of(citation)[0], self.end_of(citation)).strip()

    def end_of(self, citation: CheckedCitation) -> int:
        """Where what is `written` ends."""
        end = span_of(citation)[1]
        if note := _NEXT_NOTE.search(self._text, citation.end, end):
            end = note.start()
        tail = self._plain[citation.end : end]
        for aside in (each for each in citation.parentheticals if len(each) > _LONGEST_ASIDE):
            opening = r"\W*".join(re.findall(r"\w+", aside)[:_WORDS_TO_FIND_AN_ASIDE])
            if opening and (found := re.search(rf"[(\[]\W*{opening}", tail)):
                tail = tail[: found.start()]
        end = citation.end + len(tail)
        return end if len(self._words(citation.end, end)) <= _LONGEST_TAIL else citation.end

    def spans(self, start: int, end: int) -> list[tuple[int, int]]:
        """Those of the document's own words between these offsets."""
        return [word.span() for word in _WORD.finditer(self._plain, start, end)]

    def title(self, citation: CheckedCitation) -> str:
        """As it was written, with what that was taken to mean where the words alone do not say."""
        written = self.written(citation)
        if citation.name and citation.kind is Kind.CASE and citation.name_is_inferred:
            written = f"{citation.name}, {written}"
        leans = citation.form is Form.SHORT or self._lists[citation.start, citation.key] in self._shared
        is_plain = re.sub(r"\W", "", citation.label) in re.sub(r"\W", "", written)
        return (
            say("{written} (read as {label})", written=written, label=citation.label)
            if leans and citation.key and not is_plain
            else written
        )

    def around(self, citation: CheckedCitation) -> str:
        start, end = max(0, citation.start - 6 * _REACH), citation.end + 6 * _REACH
        before, after = self._words(start, citation.start), self._words(citation.end, end)
        if len(before) > _REACH or start:
            before = "…" + before[-_REACH:].partition(" ")[2]
        if len(after) > _REACH or end < len(self._text):
            after = after[:_REACH].rpartition(" ")[0] + "…"
        return (before + self._words(citation.start, citation.end) + after).strip()

    def _words(self, start: int, end: int) -> str:
        pairs = zip(self._text[start:end], self._plain[start:end], strict=True)
        return re.sub(r"\s+", " ", "".join(plain for own, plain in pairs if plain != " " or own.isspace()))
