"""Cut the words about one citation out of a decision, and describe the citation that is to be spoiled."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import TypeVar

from citeground.claims.lists import spans_with_lists
from citeground.claims.prose import Prose
from citeground.corpus.layers import Corpus
from citeground.model.citation import Form, Kind
from citeground.model.finding import Verdict
from citeground.model.keys import split_key
from citeground.model.report import CheckedCitation

# In characters.
_CONTEXT, _LEAST_CONTEXT, _LEAD, _LONGEST_CITATION, _TAIL, _SHORTEST = 240, 80, 220, 140, 220, 100
# "Керуючись статтями 12, 328 КАС України, суд" lists the court's powers, and says nothing of the law.
_FORMULA = re.compile(
    r"керуючись|it is (?:so|hereby|therefore) ordered|not binding precedent|syllabus constitutes no part"
    r"|failure to (?:timely )?(?:file (?:\w+ ){0,3}objections|object to th\w+ report)",
    re.IGNORECASE,
)
# "УХВАЛИВ:" or "п о с т а н о в и в", after which come only the orders and how to appeal.
_VERBS = "|".join(map(r"\s*".join, ("ухвали", "постанови", "виріши", "засуди")))
_OPERATIVE_PART = re.compile(rf"\b(?:{_VERBS})\s*(?:в|л\s*а)[^\S\n]*(?::|$)", re.IGNORECASE | re.MULTILINE)
_QUOTATION_MARK = re.compile('["“”„«»]')
_TELLING_WORD = re.compile(r"\b(?!United|States?\b|People|Commonwealth)[A-Z]\w{3,}")
_Each = TypeVar("_Each")


@dataclass(frozen=True, slots=True)
class Passage:
    context: str
    """What comes before, for the prompt."""
    words: str
    """The citation in its sentence, up to any quotation, and with no other citation but those of its own list."""
    key: str
    point: str
    """The court's words on the side of the citation where it says most."""


def passages_in(text: str, citations: Sequence[CheckedCitation]) -> Iterator[Passage]:
    spans, prose = spans_with_lists(citations, text), Prose(text, citations)
    distinct = sorted(set(spans))
    places = {span: place for place, span in enumerate(distinct)}
    closing = _start_of_the_closing(text, prose)
    for citation, (start, end) in zip(citations, spans, strict=True):
        place = places[start, end]
        earliest = max((other[1] for other in distinct[max(place - 5, 0) : place]), default=0)
        latest = distinct[place + 1][0] if place + 1 < len(distinct) else len(text)
        is_alone = earliest <= start and end <= latest and end - start <= _LONGEST_CITATION
        if not (is_alone and citation.key and citation.verdict is Verdict.VERIFIED and citation.form is Form.FULL):
            continue
        if _ends_a_range(citation, text[start:end]):
            continue
        opening, stop = prose.sentence_at(start)[0], prose.sentence_at(end - 1)[1]
        if start >= closing or _FORMULA.search(text, min(opening, max(start - _LEAD, 0)), start):
            continue
        # A US citation is often a sentence by itself, which supports the one before.
        while max(earliest, start - _LEAD) < opening and (start - opening) + (stop - end) < _SHORTEST // 2:
            opening = min(prose.sentence_at(max(opening - 2, 0))[0], opening - 1)
        first, last = _bounds(text, max(opening, earliest, start - _LEAD), start, end, min(stop, latest))
        context = _spaced(text[_word_start(text, max(first - _CONTEXT, 0), first) : first])
        lead, words, tail = _spaced(text[first:start]), _spaced(text[first:last]), _spaced(text[end:last])
        is_enough = len(context) >= _LEAST_CONTEXT and len(words) >= _SHORTEST
        if is_enough and (context + words).isprintable() and not _gives_away(f"{context} {lead}", citation):
            yield Passage(context, words, citation.key, max(lead, tail, key=len))


def _ends_a_range(citation: CheckedCitation, written: str) -> bool:
    """Another number there would change every article of "185-186", and give a range that no court writes."""
    number, dash = re.escape(split_key(citation.key or "")[1]), r"\s*[-–—]\s*"
    as_an_end = rf"[0-9]{dash}{number}(?![0-9])|(?<![0-9]){number}{dash}[0-9]"
    return citation.kind is not Kind.CASE and bool(re.search(as_an_end, written))


def _start_of_the_closing(text: str, prose: Prose) -> int:
    """That of the sentence which leads to a Ukrainian decision's orders."""
    headings = [found.start() for found in _OPERATIVE_PART.finditer(text)]
    before = len(text[: headings[-1]].rstrip()) if headings else 0
    return prose.sentence_at(before - 1)[0] if before else len(text)


def _bounds(text: str, earliest: int, start: int, end: int, latest: int) -> tuple[int, int]:
    """Whole words, and none that are quoted: the rejected text would misquote too, which is a second fault."""
    earliest = max((mark.end() for mark in _QUOTATION_MARK.finditer(text, earliest, start)), default=earliest)
    mark = _QUOTATION_MARK.search(text, end, max(end, latest))
    last = min(mark.start() if mark else latest, end + _TAIL)
    while end < last < len(text) and not (text[last].isspace() or text[last - 1].isspace()):
        last -= 1
    return _word_start(text, earliest, start), max(last, end)


def _spaced(words: str) -> str:
    return " ".join(words.split())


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
