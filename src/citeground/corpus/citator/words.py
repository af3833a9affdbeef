"""The word lists of `words.toml`, as parts of patterns."""

import re
from collections.abc import Iterable
from pathlib import Path

from citeground.model.word_lists import WordLists

_LISTS = WordLists(Path(__file__).with_suffix(".toml"))
WORDS = _LISTS.table

CASE = "<[0-9]+>"
"""A cited case, in a sentence's outline."""


def pattern(verbose: str) -> re.Pattern[str]:
    return re.compile(verbose, re.VERBOSE)


def one_of(patterns: Iterable[str]) -> str:
    """Fit for a verbose pattern too."""
    return "(?:" + "|".join(patterns).replace(" ", r"\ ") + ")"


def listed(name: str) -> str:
    return rf"(?:(?:\b|(?=n't|'s)){one_of(_LISTS.entries(name))}(?!\w))"


def numbers(outline: str) -> tuple[int, ...]:
    """The cases in a piece of an outline."""
    return tuple(dict.fromkeys(int(case[1:-1]) for case in re.findall(CASE, outline)))
