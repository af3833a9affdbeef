"""The states and territories, and the circuits that they lie in."""

import re
from functools import cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.tables import own_table

CAPITAL = "Washington D.C."
_CAPITAL_IN_PROSE = "District of Columbia"


@cache
def _places() -> list[tuple[str, str, str]]:
    circuits = own_table("hierarchy")["circuits"]
    return [(code, place, circuit) for circuit, places in circuits.items() for code, place in places.items()]


def circuit_of(place: str) -> str | None:
    return next((circuit for _, name, circuit in _places() if name == place), None)


def in_prose(place: str) -> str:
    return _CAPITAL_IN_PROSE if place == CAPITAL else place


@cache
def _by_name() -> dict[str, str]:
    return {in_prose(place).lower(): place for _, place, _ in _places()}


@cache
def place_pattern() -> str:
    """Any place's name, in lower case."""
    return "|".join(sorted(_by_name(), key=len, reverse=True))


def place_called(name: str) -> str | None:
    """By its name in any case, or its postal code in capitals."""
    by_code = next((place for code, place, _ in _places() if name == code), None)
    return by_code or _by_name().get(" ".join(name.lower().split())) or (CAPITAL if _is_the_capital(name) else None)


def _is_the_capital(name: str) -> bool:
    return squash(name) == squash(CAPITAL)


def places_in(words: str) -> list[str]:
    """In lower-case words. Washington County and Kansas City are no states."""
    found = re.findall(rf"\b(?<!county of )({place_pattern()})\b(?! (?:county|city|parish)(?! of))", words)
    return [_by_name()[name] for name in dict.fromkeys(found)]
