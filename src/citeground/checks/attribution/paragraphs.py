"""Choose what a judge that reads whole opinions is given: whole paragraphs, in order, and all of them if they fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

from citeground.checks.evidence.texts import Copy
from citeground.corpus.opinions import Section
from citeground.jurisdictions.pins import first_pages
from citeground.model.authority import TextKind
from citeground.model.claim import Passage
from citeground.retrieval.terms import stems

_LONGEST = 3000
_LABEL = 40
"""The characters that a paragraph's speaker and page take in a question."""
_REACH_OF_COUNSEL = 10_000
_ENDS = 2
# What is added to a paragraph's share of the claim's words, where the best paragraph has 1.
_IN_A_WHOLE_OPINION, _ON_THE_PIN, _AT_AN_END = 4, 0.8, 0.5
_BESIDE, _ANOTHERS = 0.4, 0.5
# A line that goes on in lower case was only wrapped.
_PARAGRAPH = re.compile(r"\S[^\n]*(?:(?<![.:;?!”\"])\n[a-z][^\n]*)*")
_STOP = re.compile(r"(?<=[a-z]{4}[.?!])[”\"]?\s(?=[A-Z“\"])")
# Ann Ash, Ash & Elm LLP, Albany, NY, for Plaintiff-Appellant.    Ann Ash argued the cause for petitioner.
_COUNSEL = re.compile(
    r"""\b (?: (?: , | attorneys? | counsel | argued \s the \s cause ) \s for
             | (?<= , \s ) for | ^ for ) \s (?: the \s )?
           (?: plaintiff | defendant | appell | petitioner | respondent | intervenor | amic[iu] )
      | \b on \s (?: the \s )? briefs? \b | ^ briefs? \s of \s amic[iu]""",
    re.VERBOSE | re.IGNORECASE,
)
_SHARE_OF_NAMES, _SHARE_OF_NAMES_IN_THE_FORMULA = 0.5, 0.3


class Paragraph(NamedTuple):
    passage: Passage
    pages: range
    is_cited: bool
    """It is in the kind of opinion that is cited."""

    @property
    def size(self) -> int:
        return len(self.passage.text) + _LABEL


def paragraphs_to_read(
    statement: str, pin: str | None, copies: Sequence[Copy], room: int, *, is_separate: bool
) -> tuple[list[Passage], frozenset[int]]:
    """At most `room` characters, and the places among them before which something was left out."""
    every = [
        each for copy in _of_one_source(copies) for each in _paragraphs(copy, is_separate, min(_LONGEST, room // 2))
    ]
    if sum(each.size for each in every) <= room:
        return [each.passage for each in every], frozenset()
    worth, chosen = _worth(statement, pin, every, room), []
    for at in sorted(range(len(every)), key=lambda at: -worth[at]):
        if worth[at] and every[at].size <= room:
            room -= every[at].size
            chosen.append(at)
    chosen.sort()
    steps = zip([-1, *chosen], [*chosen, len(every)], strict=True)
    gaps = frozenset(place for place, (before, at) in enumerate(steps) if at > before + 1)
    return [every[at].passage for at in chosen], gaps


def _of_one_source(copies: Sequence[Copy]) -> list[Copy]:
    """Two sources' copies would say everything twice. The fullest that has the court's own opinion is read."""
    filed = defaultdict(list)
    for copy in copies:
        filed[copy.text.source.id, copy.text.of].append(copy)

    def fullness(own: list[Copy]) -> tuple[bool, int]:
        return any(copy.text.kind.is_the_courts for copy in own), sum(len(copy.text.body) for copy in own)

    return max(filed.values(), key=fullness)


def _paragraphs(copy: Copy, is_separate: bool, longest: int) -> Iterator[Paragraph]:
    for section in copy.sections:
        is_head = section.kind is TextKind.HEAD_MATTER
        is_cited = not is_head and section.kind.is_separate == is_separate
        for start, end in _spans(copy.text.body, section, longest):
            passage = copy.passage(start, end)
            may_be_counsel = is_head or (start < _REACH_OF_COUNSEL and section.kind is not TextKind.PROVISION)
            if not (may_be_counsel and _names_counsel(passage.text)):
                first, last = copy.pages_at(start), copy.pages_at(end - 1)
                pages = range(first[0], last[-1] + 1) if first and last else first
                page = f"{pages[0]}-{pages[-1]}" if len(pages) > 1 else passage.page
                yield Paragraph(replace(passage, page=page), pages, is_cited)


def _spans(body: str, section: Section, longest: int) -> Iterator[tuple[int, int]]:
    """A text that has lost its paragraph breaks is cut between sentences or, failing that, between words."""
    for paragraph in _PARAGRAPH.finditer(body, section.start, section.end):
        start, end = paragraph.span()
        while end - start > longest:
            stops = [stop.end() for stop in _STOP.finditer(body, start + 1, start + longest)]
            cut = stops[-1] if stops else body.rfind(" ", start, start + longest) + 1 or start + longest
            yield start, cut
            start = cut
        yield start, end


def _names_counsel(text: str) -> bool:
    """A court too can write "judgment, for defendant", but not in a paragraph that is mostly names."""
    words = [word for word in text.split() if word[0].isalpha()]
    share = _SHARE_OF_NAMES_IN_THE_FORMULA if "argued the cause" in text else _SHARE_OF_NAMES
    return bool(_COUNSEL.search(text)) and sum(word[0].isupper() for word in words) >= share * len(words)


def _worth(statement: str, pin: str | None, every: Sequence[Paragraph], room: int) -> list[float]:
    terms, pinned = set(stems(statement)), first_pages(pin)
    shared = [terms.intersection(stems(each.passage.text)) for each in every]
    counts = Counter(term for own in shared for term in own)
    scores = [sum(log(1 + len(every) / counts[term]) for term in sorted(own)) for own in shared]
    best = max(scores) or 1
    cited = [at for at, each in enumerate(every) if each.is_cited]
    fits = sum(every[at].size for at in cited) <= room
    # The opening says what the case is about, and the close says who won. Footnotes, on no page, come after it.
    paged = [at for at in cited if every[at].pages] or cited
    ends = {*cited[:_ENDS], *paged[-_ENDS:]}
    worth = []
    for at, each in enumerate(every):
        own = (scores[at] + _BESIDE * max(scores[max(0, at - 1) : at + 2])) / best
        is_pinned = bool(pinned and each.pages and each.pages[0] <= pinned[-1] and pinned[0] <= each.pages[-1])
        own += _ON_THE_PIN * is_pinned + _AT_AN_END * (at in ends)
        worth.append(own + _IN_A_WHOLE_OPINION * fits if each.is_cited else own * _ANOTHERS)
    return worth
