"""A document's prose, in sentences, with each citation and quotation treated as one word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from citeground.claims import WORDS
from citeground.claims.marks import Span, marked_spans, set_off_spans
from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.model.citation import Citation, Form
from citeground.model.document import Footnote

_CITED, _QUOTED = "Z", "q"
_SIGNAL = r"""(?: but \s+ )? (?: see | cf\.? | accord | compare | contra | e\.\s?g\.,? | with | and | also | generally
                          | quoting | citing | (?: quoted | cited ) \s+ in | див\. )"""
_LEAD = rf"(?>(?: [\s,(\[*_—–-] | {_SIGNAL} )*)"
# Holmes, J., dissenting in    Mr. Chief Justice Taft, in    Concurring opinion in    Board of Ed. of
_CREDIT = r"""(?: (?-i: (?: [A-Z][\w.'’]* ,? \s+ ){1,4}? ) (?: (?: dissenting | concurring | opinion ) ,? \s+ ){0,2}
                  (?: in | of | (?<= ,\s ) ) \s* )"""
_ONLY_A_LEAD = re.compile(rf"[\s\"”’'0-9]{{0,8}}? {_LEAD} {_CREDIT}? \Z", re.VERBOSE | re.IGNORECASE)
_JOINS = re.compile(rf"[\s,)\]]*+ [;,]? {_LEAD} \Z", re.VERBOSE | re.IGNORECASE)
_AFTER_A_CITATION_SENTENCE = re.compile(
    r"""[\s,)\]*_]*+ (?: [.;(] | \Z | (?<= \s ) [A-ZА-ЯІЇЄ“"] | [0-9]
                       | (?: and \s (?: \w+ \s )? (?: cases | citations | authorities ) | citing | quot(?: ing | ed )
                           | cited | at \s [0-9]+ | et \s seq | paragraphs? | syllabus
                           | (?: \w+ed | aff'd | rev'd ) \s (?: on | by | in \s part ) ) \b )
      | [ \t)\]*_]* \r? \n \s* \n""",
    re.VERBOSE,
)
# A stop with what closes after it, a footnote's mark included; or a break before a heading or a list's item.
_STOP = re.compile(
    r"""[.?!] [)\]"”’'»*_]*+ (?: \s ["”’] )? (?: [0-9¹²³⁰-⁹]{1,3}+ | \[ \^? [0-9]{1,3} \] )?
        (?= \s++ [(\["“‘'«*_§]* [A-ZА-ЯІЇЄҐ0-9\[] )
      | \n (?= [ \t\r]* \n \s* [^\sa-zа-я] | [ \t]* (?: [-•] | [0-9]{1,2} \. ) [ ] )""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"\n[ \t]*[0-9]{1,3}\s{1,40}[A-Z“\"]")
_LABELLED_LINE = re.compile(r"\n[ \t]*(?:\[\^?)?(?P<label>[0-9]{1,3})(?:\]:?|\s{0,2}\.)?(?=\s)")
_MOST_OF_ONE_LABEL = 8
_LAST_WORD = re.compile(r"[\w.']+\Z")
_UNDER_A_COLON = re.compile(r":[ \t\r*_]*\n\s*")
_LONGEST_BLOCK = 3000
_WRAPPED_LINE = 45, 130


@dataclass(slots=True)
class Cluster:
    """One citation, or a string of them, with those nested in their parentheticals."""

    start: int
    end: int
    members: list[int] = field(default_factory=list)
    nested: list[int] = field(default_factory=list)


class Prose:
    def __init__(self, written: str, citations: Sequence[Citation], footnotes: Sequence[Footnote] = ()) -> None:
        self._anchors = sorted((note.anchor, note.start) for note in footnotes if note.anchor is not None)
        self.written, self.text, self.citations = written, blank_furniture(written), citations
        self.extents = [_extent(self.text, citation) for citation in citations]
        self.spans = self._quoted(written)
        self._span_starts = [span.start for span in self.spans]
        self.clusters = self._clusters()
        self._cluster_starts = [cluster.start for cluster in self.clusters]
        self._masked = self._mask()
        stops = (stop.end() for stop in _STOP.finditer(self._masked) if self._ends_a_sentence(stop))
        blocks = (span.end for span in self.spans if span.is_block)
        self._stops = sorted({0, len(written), *stops, *blocks})

    def _quoted(self, written: str) -> list[Span]:
        """The marks in a law's title, or in a case's name, are a part of the citation."""
        starts = [citation.start for citation in self.citations]
        blocks = list(set_off_spans(written))
        ends = {block.end for block in blocks}
        blocks += (block for block in self._blocks_before_citations() if block.end not in ends)
        spans: list[Span] = []
        for span in sorted([*marked_spans(self.text), *map(self._without_a_credit, blocks)], key=_outer_first):
            holder = bisect_right(starts, span.start) - 1
            is_title = holder >= 0 and self.citations[holder].end >= span.end
            if not is_title and span.start < span.end and (not spans or span.start > spans[-1].end):
                spans.append(span)
        return spans

    def _blocks_before_citations(self) -> list[Span]:
        """Most files lose a block's margins. What is left is a colon above it, and a citation on the line below."""
        blocks, starts = [], [start for start, _ in self.extents]
        for colon in _UNDER_A_COLON.finditer(self.text):
            for index in range(bisect_left(starts, colon.end()), len(starts)):
                citation, body = self.citations[index], self.text[colon.end() : starts[index]]
                kept = body.rstrip("( \t\r\n")
                if len(body) > _LONGEST_BLOCK or _is_a_list(body) or _UNDER_A_COLON.search(body):
                    break
                if "\n" in body[len(kept) :] and kept.endswith((".", "…", "]", "”", '"')) and not citation.signal:
                    # After other citations, a closing mark ends a quotation in the prose that followed the block.
                    has_run_on = kept.endswith(("”", '"')) and index > 0 and starts[index - 1] > colon.end()
                    if citation.pin and not has_run_on:
                        blocks.append(Span(colon.end(), colon.end() + len(kept), True, True))
                    break
        return blocks

    def open_block(self) -> int | None:
        """The colon above unmarked lines, which a citation that is added below would make a block quotation."""
        for colon in list(_UNDER_A_COLON.finditer(self.text, max(0, len(self.text) - _LONGEST_BLOCK)))[-1:]:
            if not _is_a_list(self.text[colon.end() :]) and not self.spans_in(colon.start(), colon.end() + 4):
                return None if self.text.startswith("|", colon.end()) else colon.start()
        return None

    def _without_a_credit(self, block: Span) -> Span:
        """A block may hold its own marks, or end with the citation that it comes from."""
        if self.text[block.start : block.start + 1] in '"“«':
            return Span(0, 0)
        index = bisect_left(self.citations, block.end, key=lambda citation: citation.start) - 1
        is_inside = index >= 0 and not block.is_guessed and block.start <= self.extents[index][0]
        if is_inside and self.extents[index][1] >= block.end - 3:
            return block._replace(
                end=block.start + len(self.text[block.start : self.extents[index][0]].rstrip("(—–- \n"))
            )
        return block

    def _clusters(self) -> list[Cluster]:
        clusters: list[Cluster] = []
        for index, (start, end) in enumerate(self.extents):
            last, citation = clusters[-1] if clusters else None, self.citations[index]
            if last and citation.start < last.end and citation.start >= self.citations[last.members[-1]].end:
                last.nested.append(index)
            elif self.span_at(citation.start):
                continue
            elif last and (citation.history or start <= last.end or _JOINS.match(self.text, last.end, start)):
                (last.nested if citation.history else last.members).append(index)
                last.end = max(last.end, end)
            else:
                clusters.append(Cluster(start, end, [index]))
        return clusters

    def _mask(self) -> str:
        covers = [(cluster.start, cluster.end, _CITED) for cluster in self.clusters]
        covers += [(span.start + 1, span.end - 3, _QUOTED) for span in self.spans]
        pieces, done = [], 0
        for start, end, letter in sorted(covers):
            end -= letter is _CITED and self.text[end - 1] == "."  # "Id." ends its sentence too.
            if end > (start := max(start, done)):
                pieces += [self.text[done:start], letter * (end - start)]
                done = end
        return "".join(pieces) + self.text[done:]

    def _ends_a_sentence(self, stop: re.Match[str]) -> bool:
        if stop[0] != "\n":
            return not self._is_abbreviation(stop.start())
        # A double-spaced page has a blank line under every line.
        line = self.text[max(0, stop.start() - 200) : stop.start()].rpartition("\n")[2].split()
        if not line or not _WRAPPED_LINE[0] < len(" ".join(line)) < _WRAPPED_LINE[1]:
            return bool(line)
        is_a_heading = 4 * sum(word[0].islower() for word in line) < len(line) and not self.span_at(stop.start())
        return is_a_heading or self.text[stop.end() : stop.end() + 9].lstrip()[:2] in ("- ", "• ")

    def _is_abbreviation(self, stop: int) -> bool:
        word = _LAST_WORD.search(self._masked, max(0, stop - 12), stop) if self._masked[stop] == "." else None
        if not word or self._masked[stop + 1] in '"”’)' or word[0].endswith(_CITED * 2):
            return False
        written = word[0].lower()
        return written in WORDS.words("abbreviations") or (written[-1].isalpha() and written[-2:-1] in ("", "."))

    def span_at(self, offset: int) -> Span | None:
        index = bisect_right(self._span_starts, offset) - 1
        return self.spans[index] if index >= 0 and offset < self.spans[index].end else None

    def spans_in(self, start: int, end: int) -> list[Span]:
        return self.spans[bisect_left(self._span_starts, start) : bisect_left(self._span_starts, end)]

    def cluster_before(self, offset: int) -> Cluster | None:
        """The last that starts at or before the offset."""
        index = bisect_right(self._cluster_starts, offset) - 1
        return self.clusters[index] if index >= 0 else None

    def clusters_in(self, start: int, end: int) -> list[Cluster]:
        return self.clusters[bisect_left(self._cluster_starts, start) : bisect_left(self._cluster_starts, end)]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        index = min(bisect_right(self._stops, offset), len(self._stops) - 1)
        return self._stops[index - 1], self._stops[index]

    def is_a_sentence(self, cluster: Cluster) -> bool:
        """Whether it stands alone, in support of the sentence before it."""
        return self.only_leads_to(self.sentence_at(cluster.start)[0], cluster)

    def only_leads_to(self, start: int, cluster: Cluster) -> bool:
        """Whether nothing but a signal stands between the offset and the citation, and no sentence goes on from it."""
        return bool(_ONLY_A_LEAD.match(self.text, start, cluster.start)) and self.closes(cluster)

    def footnote_after(self, start: int, end: int) -> int | None:
        """Where the text starts of the first footnote whose mark is in that stretch."""
        index = bisect_left(self._anchors, (start, 0))
        return next((opening for anchor, opening in self._anchors[index : index + 1] if anchor <= end), None)

    def lines_labelled(self, label: str, after: int) -> list[int]:
        """Plain text and Markdown leave a footnote where it was printed, on a line that starts with its label."""
        openings = self._labelled.get(label, [])
        first = bisect_left(openings, after + len(label) + 1)
        return openings[first : first + _MOST_OF_ONE_LABEL]

    @cached_property
    def _labelled(self) -> dict[str, list[int]]:
        openings: dict[str, list[int]] = {}
        for line in _LABELLED_LINE.finditer(self.written):
            openings.setdefault(line["label"], []).append(line.end())
        return openings

    def closes(self, cluster: Cluster) -> bool:
        """No sentence goes on from it, as one does from "Roe, 410 U.S. 113, held"."""
        end = self.extents[cluster.members[0]][1]
        return self.text[end - 1] == "." or any(
            _AFTER_A_CITATION_SENTENCE.match(self.text, at) for at in (end, cluster.end)
        )

    def words_of(self, start: int, end: int) -> str:
        """Without the footnotes of a page that ends among them, which a text file leaves in place."""
        pieces = []
        while (page_end := self.written.find("\f", start, end)) >= 0:
            note = _FOOTNOTE.search(self.text, start, page_end)
            pieces.append(self.text[start : note.start() if note else page_end])
            start = page_end + 1
        return "\n".join([*pieces, self.text[start:end]])

    def own_words(self, start: int, end: int) -> str:
        """The document's own words there: no citation's, and no quotation's."""
        return re.sub(f"{_CITED}{{2,}}|{_QUOTED}{{2,}}", " ", self._masked[max(start, end - 600) : end]).replace(
            "’", "'"
        )


def _extent(text: str, citation: Citation) -> tuple[int, int]:
    """The whole citation. Only the US grammar says where a case's name starts."""
    start, end = citation.full_start, citation.full_end
    if start is None and citation.name and citation.kind == "case" and citation.form is Form.FULL:
        start = text.rfind(citation.name.split()[0], max(0, citation.start - len(citation.name) - 8), citation.start)
    return citation.start if start is None or start < 0 else min(start, citation.start), max(end or 0, citation.end)


def _outer_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _is_a_list(body: str) -> bool:
    return bool(re.match(r"(?:[-•*]|[0-9]{1,2}\.)\s", body))
