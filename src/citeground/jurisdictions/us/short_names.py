"""The few words by which a case is called, filed and searched for."""

import re
from functools import lru_cache
from typing import NamedTuple

from citeground.jurisdictions.abbreviations import NAME_WORDS
from citeground.jurisdictions.names import telling_words
from citeground.jurisdictions.us.captions import NAMES


class ShortNames(NamedTuple):
    words: tuple[str, ...]
    """The lower-case words to file or find the case under, the rarest kind first."""
    usual: dict[str, tuple[str, ...]]
    """The words, as written, by which prose calls it ("Mapp" for Mapp v. Ohio), with the rest of each party."""


_WRITTEN_VERSUS = re.compile(r"\s(?:v|vs|V)\.?\s")


@lru_cache(maxsize=8192)
def short_names(name: str) -> ShortNames:
    words = [word for party in NAMES.parties(name) for word in telling_words(party)]
    usual = {}
    for side in _WRITTEN_VERSUS.split(name, maxsplit=1):
        written = side.removeprefix("In re ").removeprefix("Ex parte ").split()
        word = written[0].rstrip(",") if written else ""
        if (
            len(word) > 2
            and word[-1].isalpha()
            and word.lower() not in NAME_WORDS.words("noise")
            and not NAMES.is_common(word.lower())
        ):
            usual[word] = tuple(written[1:])
    return ShortNames(tuple(dict.fromkeys(sorted(words, key=NAMES.is_common))), usual)
