"""What kind of word a case name is made of."""

from functools import cache, lru_cache

from citeground.jurisdictions.abbreviations import abbreviations, squash
from citeground.jurisdictions.us.tables import own_table, states

_TABLE = own_table("case_names")
CONNECTORS = frozenset(_TABLE["connectors"].split())
CAPITALISED_CONNECTORS = frozenset(("Of", "For", "And"))
OPENERS = frozenset(_TABLE["openers"].split())
NOT_A_SHORT_NAME = frozenset(_TABLE["not_a_short_name"].split())
TOPICS = frozenset(_TABLE["topics"].split())
HEADINGS = frozenset(_TABLE["headings"].split())
_AFTER_COMMA = frozenset(form for word in _TABLE["after_comma"].split() for form in (word, word.upper()))
_PUNCTUATION = str.maketrans("", "", ".,/")


@cache
def _beginnings() -> frozenset[str]:
    words = [word for meanings in abbreviations().values() for word in meanings]
    return frozenset(word[:length] for word in words for length in range(3, min(8, len(word) - 2)))


@lru_cache(maxsize=8192)
def is_abbreviation(word: str) -> bool:
    """Whether the full stop of this word belongs to it ("Corp.", "N.Y.") and not to the sentence."""
    stem = word.rstrip(".,").rpartition("-")[2]
    letters = squash(stem)
    if not letters.isalpha():
        return False
    return (
        len(letters) == 1
        or ("." in stem and len(letters) < 9)
        or (states().get(letters, "").replace(".", "") == stem and states()[letters].endswith("."))
        or any(form in abbreviations() or form in _beginnings() for form in (letters, letters.removesuffix("s")))
        or (not stem.isupper() and not any(vowel in letters for vowel in "aeiouy"))
    )


@lru_cache(maxsize=8192)
def may_follow_comma(word: str) -> bool:
    """ "Inc." and "Jr.", and a state after its town, as in "City of Hialeah, Fla."."""
    is_state = word.rstrip(",").endswith(".") and squash(word) in states()
    return is_state or word.translate(_PUNCTUATION) in _AFTER_COMMA
