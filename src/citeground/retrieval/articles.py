"""Score the articles of Ukrainian laws for a question, by the heading, the best paragraph and the everyday topic."""

import re
import sys
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import cache, lru_cache
from heapq import nlargest
from math import exp, log
from typing import NamedTuple

from citeground.retrieval.entry import EntryKind, Scope
from citeground.retrieval.index import Index
from citeground.retrieval.lay_words import Notion, Reading, Term
from citeground.retrieval.topics import topics
from citeground.retrieval.word_forms import stems_in

_READ, _READ_FOR_TOPIC = 300, 20
# Rarity is judged as if among at least this many, so that a word counts in a small corpus too.
_FEWEST_TEXTS = 5000
_LONGEST_READ = 30_000
_HEADING = re.compile(r"Стаття [^\s.]+\.?[ ]*(.{0,400})$", re.MULTILINE)
# Words that start alike mostly share a root: спадкує, спадкування.
_ROOT, _BY_ROOT, _BY_TERM = 5, 0.7, 0.9
_VERB_PREFIX = re.compile("^(?:пере|при|про|роз|від|під|за|ви|по|на|до|з|с|о|у|в)(?=.{4})")
_RARE_FIRST, _PHRASE = 1.5, 0.7
_NOT_A_CODE, _OTHER_SUBJECT, _NARROW, _NOT_THE_SPECIAL_ACT = 0.85, 0.8, 0.85, 0.5
# Log-odds of an answer. A short question is matched by chance more easily, and one in legal words is more often of law.
_ODDS, _ODDS_OF_SCORE, _ODDS_OF_DETAIL, _ODDS_OF_TERMS, _ODDS_OF_SUBJECT, _MOST_DETAIL = -15.1, 13, 2.7, 2.2, 1.6, 35
_EVERYDAY_CODES = re.compile("цивільний|сімейний|кримінальний|про працю|правопорушення|земельний|конституція")


class Signs(NamedTuple):
    """Each runs from 0 to 1."""

    bm25: float
    text: float
    """How much of the question the whole text has."""
    paragraph: float
    """The same of its best paragraph, with the heading."""
    heading: float
    """The same of the heading alone."""
    aptness: float
    """How much of the heading the question has."""
    likeness: float
    """High only where both of those are."""
    length: float
    """A subject's main rule is mostly longer than the articles round it."""


_WEIGHTS = Signs(bm25=0.15, text=0.11, paragraph=0.24, heading=0.13, aptness=0.12, likeness=0.13, length=0.12)
_TOPIC = 0.6
"""The share of what its score lacks that an article gains if its everyday words have the whole question."""


class Scored(NamedTuple):
    score: float
    fit: float
    """From 0 to 1: how likely it is to answer."""


def scored_articles(indexes: Sequence[Index], reading: Reading, scope: Scope) -> list[dict[int, Scored]]:
    """For each index, the articles that are worth reading."""
    if scope.jurisdiction not in (None, "ua") or (scope.kinds is not None and EntryKind.PROVISION not in scope.kinds):
        return [{} for _ in indexes]
    scope = replace(scope, kinds={EntryKind.PROVISION}, jurisdiction="ua")
    return [_Scorer(index, reading).scores(scope) if index.has_any(scope) else {} for index in indexes]


class _Scorer:
    def __init__(self, index: Index, reading: Reading) -> None:
        self._index, self._reading = index, reading
        self._size, self._having = max(index.size_of("ua"), _FEWEST_TEXTS), dict[str, int]()
        notions = list(map(self._with_bare_verb, reading.notions))
        weights = [self._weight(notion) ** _RARE_FIRST for notion in notions]
        self._shares = [(notion, each / sum(weights)) for notion, each in zip(notions, weights, strict=True)]
        known = sum(share for notion, share in self._shares if notion.terms)
        detail = log(min(sum(map(self._weight, notions)), _MOST_DETAIL))
        self._odds = _ODDS + _ODDS_OF_DETAIL * detail + _ODDS_OF_TERMS * known + _ODDS_OF_SUBJECT * bool(reading.acts)
        self._asked: dict[str, float] = {}
        for notion, share in self._shares:
            for term in filter(all, [(notion.stem,), *notion.terms]):
                for stem, part in self._parts(term):
                    weight = share * part / (1 if stem == notion.stem else len(notion.terms) ** 0.5)
                    self._asked[stem] = max(self._asked.get(stem, 0.0), weight)
        self._marks = _marks(self._asked)
        self._pieces_seen, self._marked = set[str](), dict[str, frozenset[str]]()
        self._shares_in: dict[frozenset[str], float] = {}
        self._terms = {term: self._parts(term) for notion in notions for term in notion.terms}
        shared = {key: marks & self._marks for key, marks in _topic_marks().items()}
        self._topics = {key: self._share_in(marks) for key, marks in shared.items() if marks}

    def scores(self, scope: Scope) -> dict[int, Scored]:
        held = {stem: weight for stem, weight in self._asked.items() if self._held(stem)}
        roots = {_root(each.stem): share * _BY_ROOT / 2 for each, share in self._shares if len(each.stem) >= _ROOT}
        held |= {root: weight for root, weight in roots.items() if self._held(root)}
        found = self._index.scores(held, self._having, scope)
        # An article may govern a situation and share no word with the question.
        on_topic = self._index.of_records(nlargest(_READ_FOR_TOPIC, self._topics, key=self._topics.__getitem__), scope)
        rows = dict.fromkeys([*nlargest(_READ, found, key=found.__getitem__), *on_topic])
        return {row: self._scored(row, found.get(row, 0.0)) for row in rows}

    def _scored(self, row: int, bm25: float) -> Scored:
        entry = self._index.entry(row)
        title = entry.name or ""
        text = entry.text[:_LONGEST_READ]
        found = _HEADING.match(text)
        words = found[1] if found else ""
        in_heading = self._marks_in(words)
        above = in_heading | self._marks_in(title)
        paragraphs = {above | self._marks_in(line) for line in text.split("\n")}
        heading = self._share_in(in_heading)
        # Most headings have nothing of the question, and their words' rarity need not be looked up.
        parts = self._parts(tuple(dict.fromkeys(stems_in(words)))) if in_heading else ()
        aptness = sum(part * _has(stem, self._marks) for stem, part in parts)
        signs = Signs(
            bm25=min(bm25, 1.0),
            text=self._share_in(above.union(*paragraphs)),
            paragraph=max(map(self._share_in, paragraphs)),
            heading=heading,
            aptness=aptness,
            likeness=heading * aptness,
            length=min(log(1 + len(entry.text), _LONGEST_READ), 1.0),
        )
        by_text = sum(sign * weight for sign, weight in zip(signs, _WEIGHTS, strict=True))
        score = (by_text + (1 - by_text) * _TOPIC * self._topics.get(entry.record, 0.0)) * self._standing(title)
        is_elsewhere = self._reading.special_acts and not _is_among(title, self._reading.special_acts)
        fit = 1 / (1 + exp(-_ODDS_OF_SCORE * score - self._odds))
        return Scored(score, fit * (_NOT_THE_SPECIAL_ACT if is_elsewhere else 1))

    def _standing(self, title: str) -> float:
        if _is_among(title, self._reading.acts):
            return 1.0
        weight = _OTHER_SUBJECT if self._reading.acts else 1.0
        if _EVERYDAY_CODES.search(title.lower()):
            return weight
        return weight * _NARROW * (1 if "кодекс" in title.lower() else _NOT_A_CODE)

    def _marks_in(self, text: str) -> frozenset[str]:
        """Those of the question that it has. The articles repeat their words, so each is looked at once."""
        pieces = set(text.split())
        for piece in pieces - self._pieces_seen:
            if marks := self._marks.intersection(_marks_of(piece)):
                self._marked[piece] = marks
        self._pieces_seen |= pieces
        return frozenset(mark for piece in self._marked.keys() & pieces for mark in self._marked[piece])

    def _share_in(self, marks: frozenset[str]) -> float:
        if marks not in self._shares_in:
            terms = {t: sum(part for stem, part in parts if stem in marks) ** 2 for t, parts in self._terms.items()}
            self._shares_in[marks] = sum(
                share * max([_has(notion.stem, marks), *(_BY_TERM * terms[term] for term in notion.terms)])
                for notion, share in self._shares
            )
        return self._shares_in[marks]

    def _weight(self, notion: Notion) -> float:
        """A lay word is rare in the law however common its subject is, so it weighs as its terms do."""
        if not notion.terms:
            return self._rarity(notion.stem)
        meant = sum(max(map(self._rarity, term)) for term in notion.terms) / len(notion.terms)
        if not notion.stem:
            return meant * _PHRASE
        own = self._rarity(notion.stem)
        return own if (notion.stem,) in notion.terms else min(own, meant)

    def _parts(self, term: Term) -> list[tuple[str, float]]:
        whole = sum(map(self._rarity, term))
        return [(stem, self._rarity(stem) / whole) for stem in term]

    def _rarity(self, stem: str) -> float:
        held = self._held(stem) or (len(stem) >= _ROOT and self._held(_root(stem)))
        return log(2 + self._size / (held + 1 + self._size / 500))

    def _held(self, stem: str) -> int:
        if stem not in self._having:
            self._having[stem] = self._index.having(stem)
        return self._having[stem]

    def _with_bare_verb(self, notion: Notion) -> Notion:
        """The law has "реєстрація" for "перереєструвати"."""
        bare = _VERB_PREFIX.sub("", notion.stem)
        is_of_use = bare != notion.stem and not notion.terms and not self._held(notion.stem) and self._held(bare)
        return replace(notion, terms=((bare,),)) if is_of_use else notion


def _root(stem: str) -> str:
    return f"{stem[:_ROOT]}*"


def _has(stem: str, marks: Set[str]) -> float:
    return 1.0 if stem in marks else _BY_ROOT * (_root(stem) in marks)


def _marks(stems: Iterable[str]) -> frozenset[str]:
    return frozenset(mark for stem in stems for mark in (stem, _root(stem)))


@lru_cache(maxsize=30_000)
def _marks_of(piece: str) -> tuple[str, ...]:
    """Of what stands between two spaces. They are interned, since many forms of a word have the same."""
    return tuple(map(sys.intern, _marks(stems_in(piece))))


@cache
def _topic_marks() -> dict[str, frozenset[str]]:
    return {key: _marks(stems) for key, stems in topics().items()}


@lru_cache(maxsize=1000)
def _is_among(title: str, acts: tuple[Term, ...]) -> bool:
    stems = f" {' '.join(stems_in(title))} "
    return any(f" {' '.join(act)} " in stems for act in acts)
