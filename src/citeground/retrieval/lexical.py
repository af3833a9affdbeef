"""Rank the stretches of one text by the words that they share with a question.

A text is asked only a few questions, so an index would cost more than it saves. Each stem is searched for as bytes,
and sentences are looked for only around the stretches that win.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import log
from typing import NamedTuple

_CELL = 128
_CELLS_TO_A_STRETCH = 3
_STRETCH = _CELL * _CELLS_TO_A_STRETCH
# A word's rarity is judged as if in a text of at least this many cells, so that it counts in a short one too.
_FEWEST_CELLS = 40
_FARTHEST_STOP = 320
# The stop of "is denied. The", but not of "v. Jones", "U.S. Const." or "Corp. That".
_STOP = re.compile(
    r"""[.?!\n] (?: (?<= \n )
                  | (?: (?<= [a-zа-яіїє)\]"”0-9]{4} . ) | (?<= [ ][a-z]{3} . ) | (?<= [ ](?:it|so|be) . )
                      | (?<= [0-9)] . ) )
                    ["”’')]* [ ] (?= ["“‘\[]? [A-ZА-ЯІЇЄ] (?: [a-zа-яіїє]+ [ ,] | [ ] ) ) )""",
    re.VERBOSE,
)


def _folded(byte: int) -> int:
    letter = bytes([byte]).decode("cp1251", "replace").lower()
    # These vowels alternate within one Ukrainian word: договір, договору; річ, речі.
    return ord(("о" if letter in "іе" else letter if letter.isalpha() else " ").encode("cp1251"))


_FOLD = bytes(map(_folded, range(256)))


class Match(NamedTuple):
    score: float
    """From 0 to 1: the share of the question's words that it has, the rare ones counting for more."""
    start: int
    end: int


def best_matches(terms: Sequence[str], text: str, most: int, start: int = 0, end: int | None = None) -> list[Match]:
    """The best stretches of `text[start:end]`, none overlapping, best first. `terms` are stems."""
    encoding = "ascii" if all(map(str.isascii, terms)) else "cp1251"
    letters = b" " + text[start:end].encode(encoding, "replace").translate(_FOLD)
    size = max(len(letters) / _CELL, _FEWEST_CELLS)
    scores: dict[int, float] = {}
    places: list[list[int]] = []
    whole = 0.0
    for needle in map(_needle, terms):
        width = len(needle)
        ends = list(accumulate([len(gap) + width for gap in letters.split(needle)[:-1]], initial=0))[1:]
        weight = log(1 + size / (len(ends) + 1))
        whole += weight
        if 0 < len(ends) < size / 4:
            places.append(ends)
            cells = {at // _CELL for at in ends}
            for cell in cells.union([cell - 1 for cell in cells], [cell - 2 for cell in cells]):
                scores[cell] = scores.get(cell, 0.0) + weight
    matches: list[Match] = []
    taken: set[int] = set()
    for cell in sorted(scores, key=scores.__getitem__, reverse=True):
        if cell not in taken:
            taken.update(range(cell - _CELLS_TO_A_STRETCH + 1, cell + _CELLS_TO_A_STRETCH))
            low, high = cell * _CELL, cell * _CELL + _STRETCH
            inside = [at for ends in places for at in ends if low <= at < high]
            matches.append(Match(scores[cell] / whole, start + min(inside) - 2, start + max(inside) - 1))
            if len(matches) == most:
                break
    return matches


def whole_sentences(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a stretch to the sentences that it touches or, where they run on too far, to whole words."""
    low, high = max(0, start - _FARTHEST_STOP), min(len(text), end + _FARTHEST_STOP)
    before = [stop.end() for stop in _STOP.finditer(text, low, start + 30) if stop.end() <= start]
    after = _STOP.search(text, end, high)
    first_word = max(low, text.find(" ", low, start) + 1) if low else 0
    last_word = high if high == len(text) else max(end, text.rfind(" ", end, high))
    return before[-1] if before else first_word, after.end() if after else last_word


@lru_cache(maxsize=50_000)
def _needle(term: str) -> bytes:
    return b" " + term.encode("cp1251").translate(_FOLD)
