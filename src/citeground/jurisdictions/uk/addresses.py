"""What a UK key says: its parts, its label and its public page."""

import re
from typing import NamedTuple
from urllib.parse import quote

from citeground.jurisdictions.uk.legislation import act_of
from citeground.jurisdictions.uk.tables import COURTS, DIVISIONS, PATHS, SERIES, Court, folded
from citeground.model.citation import Citation, Kind

_NEUTRAL = re.compile(  # uk:[2023] EWHC (Ch) 257
    r"uk:\[(?P<year>[0-9]{4})\] (?P<court>EW Misc|[A-Za-z]+)"
    r"(?: \(?(?P<division>[A-Za-z]+)\)?)? (?P<number>[A-Z]?[0-9][0-9_]*)"
)
REPORT = re.compile(  # uk:[1990] 2 AC 605
    r"uk:[\[(]?(?P<year>[0-9]{4})(?:-[0-9]+)?[\])]? (?:(?P<volume>[0-9]+) )?(?P<series>\D+) [0-9]+"
)
_INSTRUMENT = re.compile(r"(?P<series>SS?I) (?P<number>[0-9]{4}/[0-9]+)")
_LEGISLATION = "https://www.legislation.gov.uk"
_CPR = "https://www.justice.gov.uk/courts/procedure-rules/civil/rules"


class Neutral(NamedTuple):
    year: int
    court: Court
    division: Court | None
    number: str
    """Digits, unless BAILII gave it: "B12", "0123_19_1203"."""


def neutral(key: str) -> Neutral | None:
    """The parts of a neutral citation. A code that is in no table gives a court named only by its code."""
    found = _NEUTRAL.fullmatch(key)
    if not found or folded(found["court"] + (found["division"] or "")) in SERIES:
        return None
    court = COURTS.get(folded(found["court"])) or Court(code=found["court"], name=found["court"])
    code = folded(found["division"] or "")
    division = (court.divisions.get(code) or DIVISIONS.get(code)) if court.divisions else None
    return Neutral(int(found["year"]), court, division, found["number"])


def court_name(court_id: str) -> str:
    code, _, part = court_id.partition("-")
    if not (court := COURTS.get(code)):
        return court_id.upper()
    return f"{court.name} ({court.divisions[part].name})" if part in court.divisions else court.name


def label(citation: Citation) -> str:
    key = citation.key or ""
    if citation.kind is Kind.CASE:
        return _case_label(key)
    if citation.kind is Kind.RULE:
        return key[3:] if "." in key or "PD" in key else key[3:].replace(" ", " Part ")
    act, number = _act_and_number(key)
    if not number:
        return act
    provision = f"Sch {number[3:]}" if number.startswith("sch") else f"{_unit(citation)[1]} {number}"
    return provision if act == "?" else f"{act}, {provision}"


def _case_label(key: str) -> str:
    parts = neutral(key)
    if parts and parts.division and parts.court.code in ("EWHC", "UKUT", "UKFTT"):
        return f"[{parts.year}] {parts.court.code} {parts.number} ({parts.division.code})"
    return key[3:]


def _act_and_number(key: str) -> tuple[str, str]:
    act = act_of(key)
    return act[3:], key[len(act) + 1 :]


def _unit(citation: Citation) -> tuple[str, str]:
    """What the enactment calls its provisions, in full and for short."""
    title = citation.name or ""
    if citation.kind is Kind.STATUTE:
        return "section", "s"
    if " Order " in title or title == "UK GDPR":
        return "article", "art"
    return ("rule", "r") if " Rules " in title else ("regulation", "reg")


def link(citation: Citation) -> str | None:
    key = citation.key or ""
    if not key or "?" in key:
        return None
    if citation.kind is Kind.CASE:
        return _case_link((key, *citation.parallel))
    if citation.kind is Kind.RULE:
        part = re.search("[0-9]+", key)
        return f"{_CPR}/part{int(part[0]):02}" if part and "PD" not in key else _CPR
    act, number = _act_and_number(key)
    if instrument := _INSTRUMENT.fullmatch(act):
        path = f"{'uksi' if instrument['series'] == 'SI' else 'ssi'}/{instrument['number']}"
    elif act in PATHS:
        path = PATHS[act]
    else:
        return f"{_LEGISLATION}/all?title={quote(act, errors='replace')}"
    if number.startswith("sch"):
        return f"{_LEGISLATION}/{path}/schedule/{number[3:]}"
    return f"{_LEGISLATION}/{path}" + (f"/{_unit(citation)[0]}/{number}" if number and citation.name else "")


def _case_link(keys: tuple[str, ...]) -> str:
    key = next((key for key in keys if neutral(key)), keys[0])
    parts = neutral(key)
    if parts and parts.year >= (parts.court.archives or 0) and (path := archive_path(parts)):
        return f"https://caselaw.nationalarchives.gov.uk/{path}"
    return f"https://www.bailii.org/cgi-bin/find_by_citation.cgi?citation={quote(_case_label(key))}"


def archive_path(cited: Neutral) -> str | None:
    """ "ewhc/ch/2023/257": where Find Case Law would have it. None for a court or a form that it never holds."""
    court, division = cited.court, cited.division
    is_whole = folded(division.code) in court.divisions if division else not court.divisions
    if not (court.archives and is_whole and cited.number.isdecimal()):
        return None
    return "/".join([*(part.code.lower() for part in (court, division) if part), str(cited.year), cited.number])
