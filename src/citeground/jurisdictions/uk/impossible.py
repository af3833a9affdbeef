"""What the calendar and the history of the courts and law reports rule out."""

import re
from collections.abc import Callable, Iterator
from datetime import date

from citeground.jurisdictions.impossibility import doubtful, impossible
from citeground.jurisdictions.uk.addresses import REPORT, Neutral, neutral
from citeground.jurisdictions.uk.legislation import act_of
from citeground.jurisdictions.uk.tables import COURTS, SERIES, Years, folded
from citeground.model.citation import Citation, Kind
from citeground.model.language import phrase
from citeground.model.observation import Observation

_YEAR_OF_AN_ACT = re.compile(r" ([0-9]{4})(?:/[0-9]+)?\Z")
_PART_OF_THE_CPR = re.compile(r"uk:CPR (?:PD )?([0-9]+)")
_HIGHEST_PART = 95
"""The Rules reached Part 89 in 2016. The margin is for Parts yet to be made."""


def impossibilities(citation: Citation, today: date) -> Iterator[Observation]:
    key = citation.key or ""
    if (part := _PART_OF_THE_CPR.match(key)) and int(part[1]) > _HIGHEST_PART:
        yield doubtful(
            phrase("The Civil Procedure Rules are not known to reach Part {part}", part=part[1]),
            phrase("check the number"),
            most=_HIGHEST_PART,
        )
    if citation.kind is not Kind.CASE:
        year = _YEAR_OF_AN_ACT.search(act_of(key))
        # An instrument made in December can bear the next year in its title.
        if year and int(year[1]) > today.year + (citation.kind is Kind.REGULATION):
            yield _in_the_future(int(year[1]))
        return
    decided = citation.year if citation.court else None
    for address in (key, *citation.parallel):
        parts = neutral(address)
        if observation := _of_a_court(parts, today) if parts else _of_a_report(address, decided, today):
            yield observation


def _of_a_court(cited: Neutral, today: date) -> Observation | None:
    court, division = cited.court, cited.division
    if cited.year > today.year:
        return _in_the_future(cited.year)
    if not _includes(court.years, cited.year):
        return _outside(phrase("Decisions of the {name}", name=court.name), court.years, cited.year, impossible)
    if division and folded(division.code) not in court.divisions:
        return doubtful(
            phrase("The {name} has no division {code}", name=court.name, code=division.code),
            phrase("check the court and the division"),
            division=division.code,
        )
    if division and not _includes(division.years, cited.year):
        # Courts themselves slip when a division is renamed.
        return _outside(phrase("Decisions of the {name}", name=division.name), division.years, cited.year, doubtful)
    most = (division and division.most) or court.most
    if most and cited.number.isdecimal() and int(cited.number) > most:
        return doubtful(
            phrase("The {name} has never given {number} decisions in a year", name=court.name, number=cited.number),
            phrase("check the number"),
            most=most,
        )
    if folded(court.code) not in COURTS:
        # The table may lack a tribunal, so an unknown code is doubted only as a slip for a known one.
        for known in COURTS.values():
            if sorted(known.code) == sorted(court.code):
                return doubtful(
                    phrase("{code} is no court's code that we know", code=court.code),
                    phrase("check whether {code} is meant", code=known.code),
                    similar=known.code,
                )
    return None


def _of_a_report(key: str, decided: int | None, today: date) -> Observation | None:
    found = REPORT.fullmatch(key)
    series = SERIES.get(folded(found["series"])) if found else None
    if not found or not series:
        return None
    year = int(found["year"])
    # The first parts of a year's volume can appear in the autumn before.
    if year > today.year + 1:
        return _in_the_future(year)
    if not _includes(series.years, year):
        return _outside(phrase("The {name}", name=series.name), series.years, year, impossible)
    if series.volumes and year > 1890 and int(found["volume"] or 0) > series.volumes:
        return doubtful(
            phrase("The {name} have at most {volumes} volumes in a year", name=series.name, volumes=series.volumes),
            phrase("check the volume"),
            volumes=series.volumes,
        )
    # A year's last volume can run into the next year.
    if decided and year < decided - 1:
        return doubtful(
            phrase("A case decided in {decided} cannot have been reported in {year}", decided=decided, year=year),
            phrase("check both citations"),
            decided=decided,
            reported=year,
        )
    return None


def _includes(years: Years, year: int) -> bool:
    return any(first <= year <= last for first, last in years)


def _outside(subject: str, years: Years, year: int, observe: Callable[..., Observation]) -> Observation:
    ended = max((last for _, last in years if last < year), default=None)
    began = min((first for first, _ in years if first > year), default=None)
    when = (
        phrase("between {ended} and {began}", ended=ended, began=began)
        if ended and began
        else phrase("after {ended}", ended=ended)
        if ended
        else phrase("before {began}", began=began)
    )
    return observe(
        phrase("{subject} do not exist {when}, so none is of {year}", subject=subject, when=when, year=year),
        phrase("check the year and the abbreviation"),
        year=year,
        ended=ended,
        began=began,
    )


def _in_the_future(year: int) -> Observation:
    return impossible(
        phrase("The citation is of {year}, which has not begun", year=year), phrase("check the year"), year=year
    )
