"""The countries we read, each loaded only when a text might cite it."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from citeground.model.protocols import Jurisdiction

# Compiling a grammar costs tens of milliseconds, and running it a pass over the text. A hint is what
# every citation of that country contains, so a text without one can skip both.
_HINTS = {
    "eu": re.compile(r"[A-Z]"),
    "uk": re.compile(r"[A-Z]"),
    "us": re.compile(r"[A-Z§]"),
    "ua": re.compile(r"[а-яА-Я]"),
}


@cache
def jurisdiction(code: str) -> Jurisdiction:
    found: Jurisdiction = import_module(f"{__package__}.{code}").JURISDICTION
    return found


def jurisdictions_in(text: str) -> Iterator[Jurisdiction]:
    """Those that the text might cite. Where two read the same words, the earlier one is right."""
    return (jurisdiction(code) for code, hint in _HINTS.items() if hint.search(text))
