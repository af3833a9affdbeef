"""Find listed phrases in a text, by whole words and in any case.

In a phrase, `a/b` is either word, `stem*` is any word that starts so, and `~` is up to three other words.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt

_GAP = r"(?:[\w'-]+[ \t*_,]+){0,3}?"


def folded(text: str) -> str:
    """Of the same length, so that its offsets are the text's."""
    return text.replace("İ", "I").lower().replace("’", "'").replace("ʼ", "'")


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_clue: dict[str, list[str]] = {}
        for phrase in map(folded, phrases):
            first, *rest = phrase.split()
            # A pattern that opens with one literal is many times faster than one that opens with a choice.
            for slots in ([word, *rest] for word in first.split("/")):
                for clue in max((slot.split("/") for slot in slots), key=_telling):
                    self._by_clue.setdefault(clue.rstrip("*"), []).append(" ".join(slots))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Of a `folded` text. A plain search for one of its words spares most phrases their pattern."""
        for phrase in {phrase for clue, phrases in self._by_clue.items() if clue in text for phrase in phrases}:
            matches = _pattern(phrase).finditer(text)
            yield from (match.span() for match in matches if not _is_inside_a_word(text, match.start()))


def _telling(words: list[str]) -> float:
    return min(map(len, words)) / sqrt(len(words))


def _is_inside_a_word(text: str, start: int) -> bool:
    """Asked apart, since a pattern that opens with a boundary is several times slower."""
    return text[start - 1 : start].isalnum() or (
        text[start - 1 : start] == "'" and text[start - 2 : start - 1].isalpha()
    )


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    slots = [_GAP if slot == "~" else rf"(?:{'|'.join(map(_word, slot.split('/')))})\b" for slot in phrase.split()]
    return re.compile("".join(slot if slot is _GAP else rf"{slot}[\s*_,-]+" for slot in slots[:-1]) + slots[-1])


def _word(word: str) -> str:
    return re.escape(word.rstrip("*")) + r"[\w']*" * word.endswith("*")
