"""Read a Ukrainian question as the notions that it asks about, each with the ways in which a law may put it."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from citeground.retrieval.terms import listed
from citeground.retrieval.word_forms import plain_words, stem_of, stems_in

_MOST_WORDS = 80
"""A longer text is a document to match, and no question."""
_NEAR = 4

Term = tuple[str, ...]
"""The stems of a word or a phrase."""


@dataclass(frozen=True, slots=True)
class Notion:
    stem: str
    """Of the asker's own word. Empty for a phrase, such as "без розпису", which says more than its words do."""
    terms: tuple[Term, ...]
    """What a law may say instead."""


@dataclass(frozen=True, slots=True)
class Reading:
    notions: tuple[Notion, ...]
    acts: tuple[Term, ...]
    """Words in the titles of the acts that govern its subjects."""
    special_acts: tuple[Term, ...]
    """Those of them for which no other act can stand in."""


def reading_of(question: str) -> Reading | None:
    """None unless it is a question in Ukrainian."""
    if not (words := _words_of(question)):
        return None
    own = ["" if word in _filler() else stem_of(word) for word in words]
    terms: dict[str, list[Term]] = {stem: [] for stem in own if stem}
    phrases = []
    for places, is_phrase, legal in _found("terms", words):
        meant = tuple(filter(None, (tuple(stems_in(term)) for term in legal.split(","))))
        named = {own[place] for place in places} - {""}
        for stem in named:
            terms[stem] += meant
        if is_phrase or not named:
            phrases.append(Notion("", meant))
    notions = [Notion(stem, tuple(dict.fromkeys(meant))) for stem, meant in terms.items()]
    acts, special = (
        tuple(tuple(stems_in(title)) for *_, title in _found(table, words)) for table in ("acts", "special_acts")
    )
    return Reading((*notions, *phrases), acts + special, special) if notions else None


@lru_cache(maxsize=8)
def in_legal_words(question: str) -> str:
    """The question, followed by the law's terms for its words."""
    return " ".join([question, *(legal for *_, legal in _found("terms", _words_of(question)))])


@lru_cache(maxsize=8)
def _words_of(question: str) -> tuple[str, ...]:
    words = plain_words(question)
    spelt = [word for word in words if word.isalpha()]
    is_ukrainian = 2 * sum(map(str.isascii, spelt)) < len(spelt)
    return tuple(words) if is_ukrainian and len(words) <= _MOST_WORDS else ()


def _found(table: str, words: Sequence[str]) -> Iterator[tuple[set[int], bool, str]]:
    """For each entry whose lay words are there, their places, whether they make a phrase, and its legal words."""
    if not words:
        return
    stems = list(map(stem_of, words))

    @cache
    def places_of(lay: str) -> list[int]:
        if lay.endswith("*"):
            return [place for place, word in enumerate(words) if word.startswith(lay[:-1])]
        stem = stem_of(lay)
        return [place for place, word in enumerate(words) if word == lay or (stem and stems[place] == stem)]

    for phrases, meant in _entries(table):
        places, is_phrase = set[int](), False
        for first, *others in phrases:
            for at in places_of(first):
                near = [[place for place in places_of(other) if 0 < abs(place - at) <= _NEAR] for other in others]
                if all(near):
                    places.update([at], *near)
                    is_phrase |= bool(others)
        if places:
            yield places, is_phrase, meant


@cache
def _entries(table: str) -> list[tuple[list[list[str]], str]]:
    pairs = [pair if table == "terms" else pair[::-1] for pair in _tables()[table].items()]
    return [
        ([phrase.replace("'", "").replace("ґ", "г").split() for phrase in lay.split(",")], legal)
        for lay, legal in pairs
    ]


@cache
def _filler() -> frozenset[str]:
    return frozenset([*_tables()["filler"].split(), *listed("asking")])


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
