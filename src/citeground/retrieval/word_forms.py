"""The words by which a text is indexed. Each is there twice: as its stem, and as it was written.

The stem finds a word in any form. But alone it finds similar decisions less well than no stemming at all, since
the courts repeat set phrases form for form. English is stemmed by SQLite.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from citeground.retrieval.terms import listed

AS_WRITTEN = "þ"
"""It ends each written form, which keeps that apart from the stems, and out of SQLite's stemmer."""
_WORD = re.compile(r"[^\W_]+")
# Apostrophes, soft hyphens, marks of stress and invisible joiners stand inside a word.
_INSIDE = re.compile("['’ʼ`\u00ad\u0301\u200b-\u200d\u2060]")
_CYRILLIC = re.compile("[а-яіїєґ]")
# Old decisions were typed on keyboards that had no Ukrainian і.
_LOOKALIKES = str.maketrans("iïaceopxyґ", "іїасеорхуг")
# This vowel changes or drops out between forms: договір, договору; будинок, будинку; земля, земель.
_UNSTEADY_VOWEL = re.compile("(?<=.[^аеиіоуяюєї])[іое](?=[^аеиіоуяюєї]$)")
_DOUBLED = re.compile(r"(.)\1$")
_SHORTEST_STEM, _LONGEST_WORD = 3, 40


def index_words(text: str) -> list[str]:
    """In order, with repeats: each word's stem, and then its form. They are only letters and digits."""
    return list(chain.from_iterable(map(_stem_and_form, _words(text))))


def stems_in(text: str) -> list[str]:
    return index_words(text)[::2]


def plain_words(text: str) -> list[str]:
    """All of them, spelt as the index spells them."""
    return [word.translate(_LOOKALIKES) if _CYRILLIC.search(word) else word for word in _words(text)]


def stem_of(word: str) -> str:
    """Empty for a word that is not indexed."""
    return next(iter(_stem_and_form(word)), "")


def _words(text: str) -> list[str]:
    return _WORD.findall(_INSIDE.sub("", unicodedata.normalize("NFKC", text).lower()))


@lru_cache(maxsize=200_000)
def _stem_and_form(word: str) -> tuple[str, ...]:
    is_cyrillic = _CYRILLIC.search(word)
    word = word.translate(_LOOKALIKES) if is_cyrillic else word
    if len(word) > _LONGEST_WORD or word in listed("unindexed"):
        return ()
    return _stem(word) if is_cyrillic else word, word + AS_WRITTEN


def _stem(word: str) -> str:
    if word.endswith(("ся", "сь")) and len(word) > 5:
        word = word[:-2].removesuffix("ть") if word.endswith("ється") else word[:-2]
    # A stem can end like an inflection (прийом, позов), so its longer forms must lose that too.
    while (shorter := _uninflected(word)) != word:
        word = shorter
    word = _DOUBLED.sub(r"\1", _UNSTEADY_VOWEL.sub("", _DOUBLED.sub(r"\1", word).replace("ь", "")))
    # довідка, довідці
    return word[:-1] + "к" if word.endswith("ц") and len(word) > _SHORTEST_STEM + 1 else word


def _uninflected(word: str) -> str:
    endings = listed("inflections")
    return next((word[:cut] for cut in range(_SHORTEST_STEM, len(word)) if word[cut:] in endings), word)
