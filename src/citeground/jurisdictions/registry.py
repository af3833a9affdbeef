"""The countries we read, each loaded only when a text might cite it."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module

from citeground.jurisdictions.european_hints import might_cite_eu, might_cite_uk
from citeground.model.protocols import Judiciary, Jurisdiction

# Cyrillic text has stray Latin letters (IBANs, Roman numerals), but seldom in these shapes.
_LATIN = re.compile(
    r"""[A-Z] (?: [a-z]{2} | [a-z]?\.\s?[0-9A-Z] | [0-9]d | (?<= [0-9]\s[A-Z] ) [A-Z]{1,4} \s+ [0-9] )""", re.VERBOSE
)


def _has_cyrillic(text: str) -> bool:
    return any(letter in text for letter in "аеиітАЕИІТ")


def _has_latin(text: str) -> bool:
    return not _has_cyrillic(text) or bool(_LATIN.search(text))


HINTS: dict[str, Callable[[str], bool]] = {
    "eu": might_cite_eu,
    "uk": might_cite_uk,
    "us": _has_latin,
    "ua": _has_cyrillic,
}
"""For each country, a quick test that every text citing it passes. Loading a grammar costs tens of
milliseconds, and running it many passes over the text. Where two read the same words, the earlier is right."""

CAPTION_HINTS = {
    "us": ("COURT", "Court"),
    "uk": (
        *("HIGH COURT", "PRIVY COUNCIL", "KINGDOM", "TRIBUNAL", "SHERIFF", "SESSION", "COURT OF PROTECTION"),
        *("COURT AT", "SITTING AT", "OF APPEAL ", "OF APPEAL,", "Neutral Citation"),
    ),
    "ua": ("суд", "Суд", "СУД"),
}
"""For each country whose captions are read, words of which every caption has one."""


@cache
def judiciary(code: str) -> Judiciary:
    found: Judiciary = import_module(f"{__package__}.{code}.judiciary").JUDICIARY
    return found


@cache
def jurisdiction(code: str) -> Jurisdiction:
    found: Jurisdiction = import_module(f"{__package__}.{code}").JURISDICTION
    return found
