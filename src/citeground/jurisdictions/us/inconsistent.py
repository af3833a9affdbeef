"""US citations whose own words disagree: a day or a district that does not exist, a Justice or a volume of other years.

All of this is read from the text when a citation is checked, so that it costs the scan nothing.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from functools import cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.impossibility import doubtful, inconsistent
from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.details import court_and_date
from citeground.jurisdictions.us.popular_names import misnamed_act
from citeground.jurisdictions.us.reporters import split_reporter_key
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.citation import Citation, Form, Kind
from citeground.model.language import joined, phrase
from citeground.model.observation import Observation

_MONTHS = "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
_DAY = re.compile(
    rf"\b(?P<month>{'|'.join(_MONTHS)})[a-z]*\.? ?(?P<day>[0-9]{{1,2}})(?:st|nd|rd|th)?, ?(?P<year>[12][0-9]{{3}})\b"
)
_DAY_IN_DIGITS = re.compile(r"\b(?P<month>0?[1-9]|1[0-2])/(?P<day>[0-9]{1,2})/(?P<year>[12][0-9]{3}|[0-9]{2})\b")
_PARENTHETICAL = re.compile(r"\(([^()]{4,130})\)")
# After a name whose number is too garbled to be read as an address.
_UNREAD_ADDRESS = re.compile(r",\s+[0-9][^();\n]{0,50}\([^()]{4,130}\)")
_DISTRICT = re.compile(r"(?:Bankr\. ?)?(?P<part>[NSEWMC])\. ?D\. ?(?P<state>.+)")
_LAST_NEW_DISTRICT = 1979
_FIRST_FEDERAL_REGISTER = 1936
# The Statutes at Large became annual with volume 50.
_FIRST_ANNUAL_STATUTES = 50
# A law review's volume spans two years, and can be late.
_YEARS_ASTRAY = 2

_SURNAME = r"(?:Van )?[A-Z][A-Za-z'’]+"
# Scalia, J., dissenting    opinion of Roberts, C. J.    Black and Douglas, JJ.
_SIGNED = re.compile(
    rf"""(?: [a-z ]{{0,30}} opinion \s (?: of | by ) \s | statement \s of \s )?
         (?P<names> {_SURNAME.replace(" ", "[ ]")} (?: (?: ,? \s (?: and | & ) | , ) \s [A-Z][A-Za-z'’]+ ){{0,4}} )
         , \s? (?: C\. \s? J | JJ? ) \.""",
    re.VERBOSE,
)
_JUSTICE = rf"Justice (?:[A-Z][a-z]+ ){{0,2}}?(?P<names>{_SURNAME})"
_OPINION = r"(?:(?:majority|plurality|dissenting|concurring|unanimous) )?(?:opinion|dissent|concurrence)"
_FOR_THE_COURT = r"(?:for|of) (?:the|a) [\w ]{0,12}?(?:Court|majority)"
_WROTE = rf"(?:(?:wrote|writing|delivered)(?: the {_OPINION})?(?: {_FOR_THE_COURT})?|(?:dissent|concurr)(?:ed|ing))"
# Justice Scalia's dissent in    Justice Kagan, writing for the Court in
_BEFORE = re.compile(
    rf"{_JUSTICE}(?:['’]s {_OPINION}|,? {_WROTE}|,? in (?:his|her) {_OPINION})(?: for the Court)?,? in\Z"
)
# In Roe, 410 U.S. 113, Justice Blackmun wrote
_AFTER = re.compile(rf",? (?:Chief )?{_JUSTICE},? {_WROTE}")
_SPELT_OUT = re.compile(rf"(?:Chief )?{_JUSTICE},? (?:dissenting|concurring)")
_JOINED = re.compile(rf"joined by (?P<names>{_SURNAME}(?:(?:,? (?:and|&)|,) {_SURNAME}){{0,4}}), ?(?:C\. ?J|JJ?)\.")
_REACH = 120
_NO_COURT = re.compile(r"(?i)per curiam|en banc|mem\.|decided|filed|\AU\.? ?S\.?(?: S(?:up)?\.? ?Ct\.?)?\Z")


def inconsistencies(citation: Citation, text: str) -> Iterator[Observation]:
    if citation.form is Form.FULL or not citation.key:
        dated = _court_and_date_as_written(citation, text)
        yield from _day(dated)
        yield from _district(dated) if citation.kind is Kind.CASE else _volume_and_year(citation, dated)
    if citation.kind is Kind.STATUTE:
        yield from misnamed_act(citation, text)
    if citation.court == "scotus" and citation.year:
        for name in dict.fromkeys(_justices_named(citation, text)):
            yield from _justice(name, citation.year)


def unread_court(citation: Citation, text: str) -> str | None:
    dated = court_and_date(written) if (written := _court_and_date_as_written(citation, text)) else None
    words = _NO_COURT.sub("", dated.court).strip(" ,") if dated else ""
    return words if words and not court_written_as(words, False) else None


def _court_and_date_as_written(citation: Citation, text: str) -> str:
    unread = None if citation.key else _UNREAD_ADDRESS.match(text, citation.end)
    found = _PARENTHETICAL.finditer(text, citation.end, unread.end() if unread else citation.full_end or citation.end)
    written = (" ".join(each[1].split()) for each, _ in zip(found, range(2), strict=False))
    return next((words for words in written if court_and_date(words)), "")


def _day(written: str) -> Iterator[Observation]:
    if not (found := _DAY.search(written) or _DAY_IN_DIGITS.search(written)):
        return
    month = int(found["month"]) if found["month"].isdecimal() else _MONTHS.index(found["month"]) + 1
    if not 0 < int(found["day"]) <= monthrange(int(found["year"]), month)[1]:
        yield doubtful(
            phrase("There is no such day as {found}", found=found[0]),
            phrase("check the date against the original"),
            day=found[0],
        )


def _district(written: str) -> Iterator[Observation]:
    dated = court_and_date(written) if written else None
    found = (
        _DISTRICT.fullmatch(dated.court) if dated and (dated.year or _LAST_NEW_DISTRICT) >= _LAST_NEW_DISTRICT else None
    )
    if not found or not (state := states().get(squash(found["state"]))):
        return
    parts = _by_squashed_name("districts").get(squash(state), "")
    if found["part"] not in parts + _by_squashed_name("divisions").get(squash(state), ""):
        real = ", ".join(f"{part}.D." for part in parts)
        has = (
            phrase("the federal districts of {state} are {real}", state=state, real=real.rstrip("."))
            if parts
            else phrase("{state} is a single federal district", state=state)
        )
        yield doubtful(
            phrase("There is no court “{found}”: {has}", found=found[0], has=has),
            phrase("check the court"),
            court=found[0],
        )


@cache
def _by_squashed_name(table: str) -> dict[str, str]:
    return {squash(name): str(value) for name, value in own_table("consistency")[table].items()}


def _volume_and_year(citation: Citation, written: str) -> Iterator[Observation]:
    if not citation.year or not (address := split_reporter_key(citation.key or "")):
        return
    volume, series, _ = address
    if series == "Fed. Reg.":
        # What is signed in December can be printed in January.
        day, year = _DAY.search(written), volume + _FIRST_FEDERAL_REGISTER - 1
        astray = 0 if day and day["month"] not in ("Dec", "Jan") else 1
    elif (offset := _by_squashed_name("annual").get(squash(series))) and volume < _FIRST_FEDERAL_REGISTER:
        year, astray = volume + int(offset), _YEARS_ASTRAY
        if series == "Stat." and volume < _FIRST_ANNUAL_STATUTES:
            return
    else:
        return
    if abs(citation.year - year) > astray:
        when = phrase("of {year}", year=year) if series == "Fed. Reg." else phrase("of about {year}", year=year)
        fact = phrase(
            "Volume {volume} of {series} is {when}, not {year}",
            volume=volume,
            series=series,
            when=when,
            year=citation.year,
        )
        yield inconsistent(fact, phrase("check the volume and the year"), year=year)


def _justices_named(citation: Citation, text: str) -> Iterator[str]:
    for aside in citation.parentheticals:
        if signed := _SIGNED.match(aside):
            yield from re.findall(_SURNAME, signed["names"])
            for joining in _JOINED.finditer(aside):
                yield from re.findall(_SURNAME, joining["names"])
        elif spelt_out := _SPELT_OUT.match(aside):
            yield spelt_out["names"]
    start, end = (
        citation.start if citation.full_start is None else citation.full_start,
        citation.full_end or citation.end,
    )
    before = " ".join(text[max(0, start - _REACH) : start].split())
    found = _BEFORE.search(before) if "Justice" in before else None
    if not found and (before == "In" or before.endswith(". In")):
        found = _AFTER.match(re.sub(r"\s+", " ", text[end : end + _REACH]))
    if found and squash(found["names"]) in _justices():
        yield found["names"]


@cache
def _justices() -> dict[str, list[list[int]]]:
    return {squash(name): terms for name, terms in own_table("justices")["years"].items()}


def _justice(name: str, year: int) -> Iterator[Observation]:
    advice = phrase("check who wrote the opinion, and the year")
    if terms := _justices().get(squash(name)):
        if not any(term[0] <= year <= (term[1] if term[1:] else year) for term in terms):
            sat = joined(
                phrase(" and "),
                (
                    phrase("from {term} to {other_term}", term=term[0], other_term=term[1])
                    if term[1:]
                    else phrase("since {term}", term=term[0])
                    for term in terms
                ),
            )
            yield inconsistent(
                phrase(
                    "No Justice {name} was on the Supreme Court in {year}, but only {sat}",
                    name=name,
                    year=year,
                    sat=sat,
                ),
                advice,
                terms=terms,
            )
    elif year < own_table("justices")["as_of"] and not _is_a_misspelling(squash(name)):
        yield inconsistent(phrase("No Justice of the Supreme Court has been named {name}", name=name), advice)


def _is_a_misspelling(name: str) -> bool:
    from rapidfuzz.distance import OSA

    return any(OSA.distance(name, known) <= (1 if len(known) < 5 else 2) for known in _justices())
