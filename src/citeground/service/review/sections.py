"""Cut a text into the sections that are signed off. Together they are the whole of it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil

from citeground.claims.lists import span_of
from citeground.guard.messages import cut_short
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.service.review.layout import line_at
from citeground.service.review.records import Section

_SHORTEST, _LONGEST, _MOST_HEADINGS = 400, 9000, 150
_LONGEST_HEADING, _LONGEST_TITLE = 200, 80
# "## Argument", or a line all in bold
_MARKED = re.compile(r"#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?")
# "II. The claim is timely", "B. Standard"
_NUMBERED = re.compile(r"(?:[IVXІ]{1,5}|[A-H])\.\s+[A-ZА-ЯІЇЄҐ“\"].{3,}")
# "STATEMENT OF FACTS", "ВСТАНОВИВ:"
_CAPITALS = re.compile(r"[A-ZА-ЯІЇЄҐ][A-ZА-ЯІЇЄҐ’' -]{4,70}:?")
# "The Second Circuit's Rule", with a blank line on each side
_PLAIN = re.compile(r"[A-ZА-ЯІЇЄҐ][^.;:?!]{3,80}[^\W_]")
_PROSE = re.compile(r"(?:\b[a-zа-яіїєґ]{2,}\b.{1,20}?){6}")
_INK = re.compile(r"\S")
# A pleading's line number
_MARGIN = re.compile(r"^[0-9]{1,2}\s+")
# The leader of a table of contents, on a heading's line or on one soon after
_LEADER = re.compile(r"\. ?\. ?\. ?\. ?\. ?\.|……|\t[0-9ivx]+\s*$", re.MULTILINE)
_BREAKS = [re.compile(each) for each in (r"\n[ \r]*\n", r"[.”\"]\s*?\n", r"\n|[a-zа-я)]{3}\. ", r"\s")]


def sections_in(document: Document, citations: Sequence[Citation]) -> list[Section]:
    text, may_cut = document.text, _outside(citations)
    styled = [(each.start, " ".join(line_at(text, each.start).split()), True) for each in document.headings]
    # A file whose only styled heading is its title has had the others made by hand.
    headings = styled if styled[1:] else sorted([*styled, *_headings(text)], key=lambda each: each[0])
    starts = _starts(text, [heading for heading in headings if may_cut(heading[0])])
    if notes := [note.start for note in document.footnotes[:1] if not document.page_starts and note.start]:
        starts = {start: title for start, title in starts.items() if start < notes[0]} | {notes[0]: "Footnotes"}
    sections: list[Section] = []
    for start, end in pairwise([*starts, len(text)]):
        title = starts[start] or ("Opening" if len(starts) > 1 else "The text")
        cuts = [start, *_cuts(text, start, end, may_cut), end]
        for part, (first, last) in enumerate(pairwise(cuts), 1):
            named = cut_short(title, _LONGEST_TITLE) + f" ({part} of {len(cuts) - 1})" * (len(cuts) > 2)
            sections.append(Section(number=len(sections) + 1, title=named, start=first, end=last))
    return sections


def _headings(text: str) -> Iterator[tuple[int, str, bool]]:
    """The offset and words of each, and whether the text marks it as one. A running head is none."""
    lines = text.splitlines(keepends=True)
    bare = [_MARGIN.sub("", line.strip()) for line in lines]
    seen, previous = Counter(bare), ""
    for number, (start, line) in enumerate(zip(accumulate(map(len, lines), initial=0), bare, strict=False)):
        if len(line) <= _LONGEST_HEADING and (marked := _MARKED.fullmatch(line)):
            yield start, " ".join((marked[1] or marked[2]).replace("*", "").split()), True
        elif len(line) <= _LONGEST_HEADING and seen[line] < 3 and not _LEADER.search(text, start, start + 300):
            stands_apart = not previous or previous[-1] in '.:”")' or previous[-1].isdigit() or previous.isupper()
            is_alone = not previous and bare[number + 1 : number + 2] == [""] and _PLAIN.fullmatch(line)
            # The name of a firm or a court, in capitals, has no prose under it.
            under = map(_PROSE.search, [each for each in bare[number + 1 : number + 12] if each][:4])
            if (stands_apart and _NUMBERED.fullmatch(line)) or ((is_alone or _CAPITALS.fullmatch(line)) and any(under)):
                yield start, " ".join(line.split()), False
        previous = line


def _starts(text: str, headings: Sequence[tuple[int, str, bool]]) -> dict[int, str]:
    """A heading with next to nothing under it, such as a line of a caption, takes in what follows."""
    shortest = len(text) // _MOST_HEADINGS if len(headings) > _MOST_HEADINGS else 0
    starts, latest, body = {0: ""}, 0, 0
    for start, title, is_marked in headings:
        has_body = _INK.search(text, body, start)
        if is_marked and not _INK.search(text, 0, start):
            starts[0] = title
        elif has_body and start - latest >= max(shortest, 0 if is_marked else _SHORTEST):
            starts[start], latest = title, start
        if start == latest or not has_body:
            body = text.find("\n", start) + 1
    return starts


def _cuts(text: str, start: int, end: int, may_cut: Callable[[int], bool]) -> Iterator[int]:
    parts = ceil((end - start) / _LONGEST)
    for aim in (start + part * (end - start) // parts for part in range(1, parts)):
        near = (found.end() for kind in _BREAKS for found in kind.finditer(text, aim - 1000, aim + 1000))
        if cut := next(filter(may_cut, near), None):
            yield cut


def _outside(citations: Sequence[Citation]) -> Callable[[int], bool]:
    spans = sorted(map(span_of, citations))
    reach = list(accumulate((end for _, end in spans), max, initial=0))
    return lambda offset: reach[bisect_right(spans, (offset, 0))] <= offset
