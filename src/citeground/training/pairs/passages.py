"""Cut the words about one citation out of a decision, and describe the citation that is to be spoiled."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import TypeVar

from citeground.claims.lists import spans_with_lists
from citeground.corpus.layers import Corpus
from citeground.model.citation import Form, Kind
from citeground.model.finding import Verdict
from citeground.model.keys import split_key
from citeground.model.report import CheckedCitation

# In characters. Ukrainian can take a token a letter, so all of a pair fits in about 512 tokens.
_CONTEXT, _LEAST_CONTEXT, _LEAD, _LONGEST_CITATION, _TAIL = 240, 80, 30, 140, 20
# A parenthesis may give the act's abbreviation, and a full stop after one capital is an abbreviation's.
_TO_A_STOP = re.compile(r"[^.;(\n]*(?<!\b[A-Z])[.;](?=\s|\Z)|[^.;(\n]*(?=\s)")
_TELLING_WORD = re.compile(r"\b(?!United|States?\b|People|Commonwealth)[A-Z]\w{3,}")
_Each = TypeVar("_Each")


@dataclass(frozen=True, slots=True)
class Passage:
    context: str
    """What comes before, for the prompt."""
    words: str
    """The citation, with a few words on each side and no other citation but those of its own list."""
    key: str


def passages_in(text: str, citations: Sequence[CheckedCitation]) -> Iterator[Passage]:
    spans = spans_with_lists(citations, text)
    distinct = sorted(set(spans))
    places = {span: place for place, span in enumerate(distinct)}
    for citation, (start, end) in zip(citations, spans, strict=True):
        place = places[start, end]
        earliest = max((other[1] for other in distinct[max(place - 5, 0) : place]), default=0)
        latest = distinct[place + 1][0] if place + 1 < len(distinct) else len(text)
        is_alone = earliest <= start and end <= latest and end - start <= _LONGEST_CITATION
        if not (is_alone and citation.key and citation.verdict is Verdict.VERIFIED and citation.form is Form.FULL):
            continue
        first = _word_start(text, max(start - _LEAD, earliest), start)
        context = " ".join(text[_word_start(text, max(first - _CONTEXT, 0), first) : first].split())
        tail = _TO_A_STOP.match(text[end : min(end + _TAIL, latest)])
        words = " ".join((text[first:end] + (tail[0] if tail else "")).split())
        if len(context) >= _LEAST_CONTEXT and (context + words).isprintable() and not _gives_away(context, citation):
            yield Passage(context, words, citation.key)


def _word_start(text: str, earliest: int, latest: int) -> int:
    return next((at for at in range(earliest, latest) if not at or text[at - 1].isspace()), latest)


def _gives_away(context: str, citation: CheckedCitation) -> bool:
    numbers, names = [split_key(citation.key or "")[1]], []
    if citation.kind is Kind.CASE:
        numbers, names = re.findall(r"\b[0-9]+\b", citation.text), _TELLING_WORD.findall(citation.name or "")
    has_a_number = any(re.search(rf"(?<![0-9]){re.escape(number)}(?![0-9])", context) for number in numbers)
    return has_a_number or any(name in context for name in names)


@dataclass(frozen=True, slots=True, kw_only=True)
class Target:
    words: str
    citations: tuple[CheckedCitation, ...]
    """All that the words have, read by themselves. Each is verified."""
    citation: CheckedCitation
    day: date
    cited: Set[str]
    """Every address that the decision cites, and its own."""
    corpus: Corpus
    random: Random

    def shuffled(self, many: Iterable[_Each]) -> list[_Each]:
        """Give them in a fixed order, so that the seed decides the result."""
        self.random.shuffle(order := list(many))
        return order


def digits_in(text: str) -> int:
    return sum(map(str.isdecimal, text))
