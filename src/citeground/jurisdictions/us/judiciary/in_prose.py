"""The federal appellate courts that a sentence names."""

import re
from collections.abc import Iterator
from functools import cache

from citeground.jurisdictions.us.courts import Level, court_by_id
from citeground.jurisdictions.us.tables import own_table


@cache
def _pattern() -> re.Pattern[str]:
    names = {"cafc": "Federal"} | own_table("hierarchy")["circuit_names"]
    circuits = "|".join(f"(?P<{court}>{name})" for court, name in names.items())
    return re.compile(
        rf"\b(?:[Tt]he |(?<=nder ))(?:(?:U\.S\.|United States) )?"
        rf"(?:(?:en banc )?(?:Court of Appeals for the )?(?:{circuits}) Circuit"
        r"(?: Court of Appeals)?|(?P<scotus>Supreme Court)(?! of| for))\b"
    )


def courts_named_in(words: str) -> Iterator[tuple[str, int, int]]:
    for found in _pattern().finditer(words):
        yield found.lastgroup or "", found.start(), found.end()


def is_another(named: str, cited: str, is_of_the_case: bool) -> bool:
    """A higher or a lower court often reports what a circuit held, and a state has a Supreme Court of its own."""
    court = court_by_id(cited)
    # The Eleventh Circuit was split from the Fifth, and took its precedents.
    if not court or named == cited or (named, cited) == ("ca11", "ca5"):
        return False
    if named == "scotus":
        return is_of_the_case and court.level in (Level.CIRCUIT, Level.DISTRICT)
    return court.level is Level.CIRCUIT or (is_of_the_case and court.level is not Level.OTHER)
