"""Tell from two texts whether they are copies of one decision."""

import re
from functools import cached_property

from rapidfuzz.distance import Indel

LEAST_LIKENESS = 0.6
_HEADING_WORDS = 80
# "справа №160/33992/24", "провадження № К/990/52423/25", "No. 21-1043". What is masked does not start with a digit.
_NUMBER = re.compile(r"(?:№|\bNos?\.)\W{0,3}(?:[^\W\d]{1,3}[-/]?)?([0-9][-/:\w]*)")
_MASK = re.compile("[А-ЯІ]_[0-9]")  # ОСОБА_1, НОМЕР_2


class Wording:
    def __init__(self, text: str) -> None:
        self.words = text.split()

    @cached_property
    def _in_heading(self) -> set[str]:
        return _numbers(self.words[:_HEADING_WORDS])

    @cached_property
    def _near_heading(self) -> set[str]:
        """Taking names out moves the end of the heading."""
        return _numbers(self.words[: 2 * _HEADING_WORDS])

    @cached_property
    def _masks(self) -> int:
        return len(_MASK.findall(" ".join(self.words)))

    def is_of_another_case(self, other: "Wording") -> bool:
        """Each is headed by a number that the other lacks. Anonymising only takes numbers out."""
        return not (self._in_heading <= other._near_heading or other._in_heading <= self._near_heading)

    def likeness(self, other: "Wording") -> float:
        """From 0 to 1. A court's form orders in two cases can share all but a few words."""
        if self.is_of_another_case(other):
            return 0
        # Within one case, a mask stands for a word of the other copy. A list of accounts can be most of an order.
        masked = abs(self._masks - other._masks) if self._in_heading & other._in_heading else 0
        differing = max(Indel.distance(self.words, other.words) - 2 * masked, 0)
        return 1 - differing / max(len(self.words) + len(other.words), 1)


def _numbers(words: list[str]) -> set[str]:
    """Their digits alone, since sources differ in the letters: Latin or Cyrillic, and on which line."""
    return {" ".join(re.findall("[0-9]+", number)) for number in _NUMBER.findall(" ".join(words))}
