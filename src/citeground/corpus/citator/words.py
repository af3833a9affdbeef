"""The word lists of `words.toml`, as parts of patterns."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

CASE = "<[0-9]+>"
"""A cited case, in a sentence's outline."""


def one_of(patterns: Iterable[str]) -> str:
    """Fit for a verbose pattern too."""
    return "(?:" + "|".join(patterns).replace(" ", r"\ ") + ")"


def listed(name: str) -> str:
    return rf"(?:(?:\b|(?=n't|'s)){one_of(WORDS['lists'][name])}(?!\w))"
