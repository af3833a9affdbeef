"""Tell which court a parenthetical names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from citeground.jurisdictions.abbreviations import published_table, squash
from citeground.jurisdictions.us.tables import own_table, states


class Level(StrEnum):
    SUPREME = "supreme"
    CIRCUIT = "circuit"
    DISTRICT = "district"
    STATE = "state"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Court:
    id: str
    name: str
    abbreviation: str
    level: Level
    location: str
    kind: str | None
    """As courts-db has it: "trial", "appellate", "bankruptcy"."""
    parent: str | None
    is_abolished: bool


_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh".split()  # noqa: SIM905
_NUMBERED = {"ca": "Court of Appeals", "bap": "Bankruptcy Appellate Panel"}
# These read squashed text.
_CIRCUIT = re.compile(  # 9thcir, ca9, ninthcircuit, 5thcirunitb
    rf"(?:ca|cca)([0-9]+)(?:[a-z]*)|(?:([0-9]+)(?:st|d|th)?|({'|'.join(_ORDINAL_WORDS)}))cir(?:cuit)?(?:unit[ab])?"
)
_APPELLATE_PANEL = re.compile(r"bap([0-9]+)[a-z]+cir|([0-9]+)[a-z]+cirbap")  # bap9thcir
_DISTRICT = re.compile(r"(bankr)?([nsewmc]?d)([a-z]+)")  # ndcal, bankrsdtex
_STATE_APPEALS = re.compile(r"([a-z]+?)(?:dist)?(?:ct)?(?:app|[0-9][a-z]{1,2}dca)")  # texapphouston, fla4thdca
# Sup. Ct. N.Y. Cnty.    N.Y. Sup. Ct. Kings County. Other states abbreviate their superior courts so too.
_NEW_YORK_COUNTY = re.compile(
    r"(?:nysupct[a-z]+|supct(?:ny|newyork|kings|queens|bronx|westchester))(?:cnty|cty|county|co)"
)
_NEW_YORK_DEPARTMENT = re.compile(r"(?:ny)?(?:appdiv)?[1-4](?:st|d|th)dept")  # 2ddept
# Kentucky's Court of Appeals was its highest court until 1976, and the Federal Circuit replaced two courts in 1982.
_LAST_RENAMING = 1983
_DISTRICT_ABBREVIATION = re.compile(r"(?:[NSEWMC]\.)?D\.")


@cache
def _courts() -> dict[str, Court]:
    return {
        row["id"]: Court(
            row["id"],
            row["name"],
            row["citation_string"],
            _level(row),
            row["location"],
            row["type"],
            row.get("parent"),
            bool(row["dates"]) and all(span.get("end") for span in row["dates"]),
        )
        for row in published_table("courts_db", "courts")
    }


def _level(row: dict[str, str]) -> Level:
    if row["id"] == "scotus":
        return Level.SUPREME
    if re.fullmatch(r"ca(?:[0-9]+|dc|fc)", row["id"]):
        return Level.CIRCUIT
    if row["system"] == "federal" and _DISTRICT_ABBREVIATION.match(row["citation_string"]):
        return Level.DISTRICT
    return Level.STATE if row["system"] == "state" else Level.OTHER


@cache
def _ids() -> dict[str, str]:
    ids = {squash(court.abbreviation): court.id for court in reversed(_courts().values()) if court.abbreviation}
    return ids | {squash(spelling): court for spelling, court in own_table("courts")["spellings"].items()}


def all_courts() -> Iterable[Court]:
    return _courts().values()


def court_by_id(court: str) -> Court | None:
    return _courts().get(court)


def court_name(court: str) -> str:
    if court == "scotus":
        return "Supreme Court of the United States"
    if known := court_by_id(court):
        return known.name
    # A brief can give any number to a circuit.
    numbered = re.fullmatch(r"(ca|bap)([0-9]+)", court)
    return f"{_NUMBERED[numbered[1]]} of circuit {numbered[2]}" if numbered else court


@lru_cache(maxsize=4096)
def court_written_as(written: str, in_district_reporter: bool = False) -> str | None:
    """The courts-db id, or None where the words name no court that we can be sure of."""
    text = squash(written)
    ids = _ids()
    if in_district_reporter and (text in states() or text == "dc"):
        # The Supreme Court's own style leaves the "D." out: "263 F. Supp. 26 (SC 1967)".
        return ids.get("d" + squash(states().get(text, text)))
    if text in ids:
        return ids[text]
    if circuit := _CIRCUIT.fullmatch(text):
        number = circuit[1] or circuit[2] or _ORDINAL_WORDS.index(circuit[3]) + 1
        return f"ca{number}"
    if panel := _APPELLATE_PANEL.fullmatch(text):
        return f"bap{panel[1] or panel[2]}"
    if _NEW_YORK_DEPARTMENT.fullmatch(text):
        return "nyappdiv"
    if _NEW_YORK_COUNTY.fullmatch(text):
        return "nysupct"
    if (district := _DISTRICT.fullmatch(text)) and district[3] in states():
        return ids.get((district[1] or "") + district[2] + squash(states()[district[3]]))
    if (appeals := _STATE_APPEALS.match(text)) and appeals[1] in states() and "term" not in text:
        court: str | None = own_table("courts")["appeals_court"].get(states()[appeals[1]])
        return court
    return ids.get(squash(states()[text])) if text in states() else None


@cache
def highest_courts() -> list[Court]:
    """The courts of last resort of the states and the District of Columbia. Texas and Oklahoma have two."""
    ids = {court_written_as(state) for state in states().values()} | {"dc", "texcrimapp", "oklacrimapp"}
    return sorted((court for court in _courts().values() if court.id in ids), key=lambda court: court.location)


def circuits() -> list[Court]:
    return [_courts()[f"ca{circuit}"] for circuit in (*range(1, 12), "dc", "fc")]


def may_be_one_court(cited: str, held: str, year: int | None) -> bool:
    """Sources and briefs name a state's lower courts, and all courts that were renamed, in too many ways to compare."""
    one, other = court_by_id(cited), court_by_id(held)
    if not one or not other:
        return bool(one)
    levels = {one.level, other.level}
    if levels <= {Level.SUPREME, Level.CIRCUIT, Level.DISTRICT}:
        is_one_state = levels == {Level.DISTRICT} and one.location == other.location
        return is_one_state and (year or 0) < _LAST_RENAMING and "D." in (one.abbreviation[:2], other.abbreviation[:2])
    if Level.OTHER in levels:
        return Level.SUPREME not in levels and (Level.CIRCUIT not in levels or (year or 0) < _LAST_RENAMING)
    is_one_place = one.location == other.location and Level.SUPREME not in levels
    if is_one_place and levels == {Level.STATE} and (one in highest_courts()) == (other in highest_courts()):
        return True
    return is_one_place and (year or 0) < _LAST_RENAMING
