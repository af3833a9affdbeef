"""Choose the passages of an authority that bear on a claim."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from citeground.checks.evidence.texts import Copy
from citeground.jurisdictions.pins import first_pages
from citeground.model.authority import TextKind
from citeground.model.claim import Claim, Passage
from citeground.model.judgement import is_authority
from citeground.retrieval.lexical import Match, best_matches, whole_sentences
from citeground.retrieval.terms import stems

SHOWN = 3
_TERMS_FOR_A_GLANCE, _TERMS_FOR_A_SEARCH = 8, 40
_GOOD_ENOUGH = 0.3
_MOST_TO_GLANCE_AT = 60_000
_WORTH_SHOWING = 0.5
_ON_THE_PIN = 1.3
_ANOTHERS = 0.6
_CANDIDATES, _OPENING = 12, 1200
_SEPARATE = re.compile(r"dissent|concurr", re.IGNORECASE)

_Found = tuple[float, Copy, Match]


def best_passages(claim: Claim, pin: str | None, copies: Sequence[Copy]) -> list[Passage]:
    """A few passages to show, found cheaply: where the pin page has a good match, no other is read."""
    if not (terms := _longest(claim.proposition, _TERMS_FOR_A_GLANCE)):
        return []
    found = list(_on_the_pin(terms, pin, copies, SHOWN))
    if not any(match.score >= _GOOD_ENOUGH for _, _, match in found):
        is_separate = cites_a_separate_opinion(claim)
        found += _anywhere(terms, _likeliest(copies, is_separate), SHOWN + 1, is_separate)
    best = max((score for score, _, _ in found), default=0)
    return _passages([one for one in found if one[0] >= best * _WORTH_SHOWING], SHOWN)


def _candidates(statement: str, pin: str | None, copies: Sequence[Copy], most: int, is_separate: bool) -> list[Passage]:
    """More passages than are shown, from all of the text, for a model to read."""
    terms = _longest(statement, _TERMS_FOR_A_SEARCH)
    return _passages([*_on_the_pin(terms, pin, copies, most), *_anywhere(terms, copies, 2 * most, is_separate)], most)


def cites_a_separate_opinion(claim: Claim) -> bool:
    return bool(_SEPARATE.search(claim.aside) or _SEPARATE.search(claim.sentence))


def passages_to_judge(statement: str, claim: Claim, pin: str | None, copies: Sequence[Copy]) -> list[Passage]:
    """Short passages, the best first, for a judge that can read no more."""
    is_separate = cites_a_separate_opinion(claim)
    barred = [kind for kind in TextKind if not is_authority(kind, is_separate)]
    found = [
        each for each in _candidates(statement, pin, copies, _CANDIDATES, is_separate) if each.opinion not in barred
    ]
    # Where no word is shared, the opening tells a judge what the authority is about.
    sections = ((copy, section) for copy in copies for section in copy.sections if section.kind not in barred)
    openings = (copy.passage(part.start, min(part.end, part.start + _OPENING)) for copy, part in sections)
    return found or list(islice(openings, 1))


def _likeliest(copies: Sequence[Copy], is_separate: bool) -> list[Copy]:
    """Of a long case, the opinions of the kind that is cited, and no second source's copy of them."""
    if sum(len(copy.text.body) for copy in copies) <= _MOST_TO_GLANCE_AT:
        return list(copies)
    barred = {kind for kind in TextKind if (kind is TextKind.MAJORITY if is_separate else kind.is_separate)}
    barred.add(TextKind.HEAD_MATTER)
    cited = [copy for copy in copies if copy.text.kind not in barred] or copies
    filed = max(cited, key=lambda copy: len(copy.text.body)).text.of
    return [copy for copy in cited if copy.text.of == filed]


def _longest(words: str, most: int) -> list[str]:
    """Long words are the rare ones, and the fastest to search for."""
    return sorted(stems(words), key=len, reverse=True)[:most]


def _on_the_pin(terms: Sequence[str], pin: str | None, copies: Sequence[Copy], most: int) -> Iterator[_Found]:
    if not (pages := first_pages(pin)):
        return
    first, last = str(pages[0]), str(pages[-1])
    for copy in copies:
        marks = copy.text.pages
        labels = [label for _, label in marks]
        if first in labels:
            start = labels.index(first)
            after = (labels.index(last, start) if last in labels[start:] else start) + 1
            end = marks[after][0] if after < len(marks) else None
            for match in best_matches(terms, copy.text.body, most, marks[start][0], end):
                yield match.score * _ON_THE_PIN, copy, match


def _anywhere(terms: Sequence[str], copies: Sequence[Copy], most: int, is_separate: bool) -> Iterator[_Found]:
    for copy in copies:
        for match in best_matches(terms, copy.text.body, most):
            kind = copy.section_at(match.start).kind
            is_anothers = kind is TextKind.HEAD_MATTER or kind.is_separate != is_separate
            yield match.score * (_ANOTHERS if is_anothers else 1), copy, match


def _passages(found: list[_Found], most: int) -> list[Passage]:
    """The best, leaving out one that repeats another, as two sources' copies of an opinion do."""
    passages: list[Passage] = []
    for _, copy, match in sorted(found, key=lambda one: -one[0]):
        body = copy.text.body
        middle = (match.start + match.end) // 2
        heart = " ".join(body[max(0, middle - 20) : middle + 20].split())
        if not any(heart in passage.text for passage in passages):
            passages.append(copy.passage(*whole_sentences(body, match.start, match.end)))
            if len(passages) == most:
                break
    return passages
