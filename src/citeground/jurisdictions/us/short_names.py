"""The few words by which a case is called, filed and searched for."""

import re
from functools import lru_cache
from typing import NamedTuple

from citeground.jurisdictions.us.captions import (
    NOISE,
    Likeness,
    Party,
    compare_names,
    is_common,
    is_telling,
    parties,
    telling_words,
)


class ShortNames(NamedTuple):
    words: tuple[str, ...]
    """The lower-case words to file or find the case under, the rarest kind first."""
    usual: dict[str, tuple[str, ...]]
    """The words, as written, by which prose calls it ("Mapp" for Mapp v. Ohio), with the rest of each party."""


_WRITTEN_VERSUS = re.compile(r"\s(?:v|vs|V)\.?\s")


@lru_cache(maxsize=8192)
def short_names(name: str) -> ShortNames:
    words = [word for party in parties(name) for word in telling_words(party)]
    usual = {}
    for side in _WRITTEN_VERSUS.split(name, maxsplit=1):
        written = side.removeprefix("In re ").removeprefix("Ex parte ").split()
        word = written[0].rstrip(",") if written else ""
        if len(word) > 2 and word[-1].isalpha() and word.lower() not in NOISE and not is_common(word.lower()):
            usual[word] = tuple(written[1:])
    return ShortNames(tuple(dict.fromkeys(sorted(words, key=is_common))), usual)


def search_words(name: str) -> list[str]:
    """A word of each party to search captions for; none for a name too common to search by."""
    return [word for party in parties(name) for word in _rare_words(party)[:1]]


def is_distinctive(name: str) -> bool:
    """Whether few cases can share the name: neither party is just a government or an office."""
    return len(parties(name)) == 2 and all(map(is_telling, parties(name)))


def is_same_caption(cited: str, known: str) -> bool:
    """Stricter than `compare_names`: each party's first telling word is there to the letter."""
    ours, theirs = parties(cited), parties(known)
    is_caption = len(ours) == 2 or cited.startswith(("In re", "Ex parte"))
    if not is_caption or len(ours) != len(theirs):
        return False
    ours_rare, theirs_rare = ([_rare_words(party) for party in side] for side in (ours, theirs))
    has_the_words = any(
        all(not one or one[0] in other for one, other in zip(ours_rare, order, strict=True))
        for order in (theirs_rare, theirs_rare[::-1])
    )
    return has_the_words and compare_names(cited, known) is Likeness.SAME


def name_stems(name: str) -> list[str]:
    """How the name's rare words start. A caption with none of these in it is very seldom the same case's."""
    return [word[:3] for party in parties(name) for word in _rare_words(party)]


def _rare_words(party: Party) -> list[str]:
    return [word for word in telling_words(party) if not is_common(word)]
