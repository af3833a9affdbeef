"""Whose ruling a case number stands for, and of what day, by the words around it."""

import re
from datetime import date
from typing import NamedTuple

from citeground.jurisdictions.ua.patterns import pattern
from citeground.model.dates import DATE, read_date

SUPREME_COURT, GRAND_CHAMBER, FORMER_SUPREME_COURT = "ua-sc", "ua-sc-grand", "ua-scu"
HIGH_COURT, APPEAL_COURT, LOCAL_COURT = "ua-high", "ua-appeal", "ua-local"
HIGHEST = SUPREME_COURT, GRAND_CHAMBER, FORMER_SUPREME_COURT
LOWER = HIGH_COURT, APPEAL_COURT, LOCAL_COURT
SUPREME_COURT_BEGAN = date(2017, 12, 15)

_SUD = r"суд(?:у|ом|і|а|е)?\b"
_PLACE = r"(?:\s+(?:м\.\s?|міста\s+)[\w'’-]+(?:\s(?:Рогу|Розі))?)?(?:\s+[\w'’-]+\s+(?:області|округу))?"
_COURT = pattern(
    rf"""\b(?:
        (?P<grand> (?i: велик\w{{1,2}}\s+палат\w{{1,2}} | больш\w{{2}}\s+палат\w{{1,2}} )
            (?:\s+(?:(?i:верховного\s+суд[уа])|ВС\b))? | ВП[\s/-]?ВС\b | ВП\b(?!\s*№?\s*[0-9]{{5}}) )
      | (?P<former> (?i: верховн\w{{2,3}}\s+{_SUD}\s+укра[їи]н[иы] ) | ВСУ\b | ВС\s+України )
      | (?P<cassation> (?: (?i: касаційн\w{{2,3}}\s+\w+\s+{_SUD} ) | К[ГКЦ]С\b
            # "КАС" is also the Code of Administrative Procedure.
            | (?<![0-9]\s) КАС\b (?!\s+Укр) ) (?: \s+(?:у\s+складі\s+)?(?:Верховного\s+Суду|ВС\b) )? (?!\s+Укр) )
      | (?P<supreme> (?i: верховн\w{{2,3}}\s+{_SUD} ) | ВС\b )
      | (?P<other> (?i: (?:конституційн|європейськ)\w{{2,3}}\s+{_SUD} ) | КСУ\b | ЄСПЛ\b )
      | (?P<high> (?i: вищ\w{{2,3}}\s+(?:господарськ|адміністративн|спеціалізован)\w{{2,3}}\s+{_SUD} (?:\s+україни)?
            (?:\s+з\s+розгляду\s+цивільних\s+і\s+кримінальних\s+справ)? ) | В[АГС]СУ\b )
      | (?P<appeal> (?i: апеляційн\w{{2,3}}\s+(?:(?:господарськ|адміністративн)\w{{2,3}}\s+)?{_SUD} {_PLACE}
            | апеляційн\w{{1,2}}\s+палат\w{{1,2}}\s+(?:вакс|вищого\s+антикорупційного\s+суду)
            | {_SUD}\s+апеляційної\s+інстанції ) )
      | (?P<local> (?i: (?:районн|міськрайонн|міськ|місцев|господарськ|адміністративн|антикорупційн)\w{{2,3}}
            \s+{_SUD} {_PLACE} | {_SUD}\s+першої\s+інстанції | райсуд\w{{0,2}} {_PLACE} ) | ВАКС\b | ОАСК\b )
    )""",
    re.VERBOSE,
)
_IDS = {
    "grand": GRAND_CHAMBER,
    "former": FORMER_SUPREME_COURT,
    "cassation": SUPREME_COURT,
    "supreme": SUPREME_COURT,
    "high": HIGH_COURT,
    "appeal": APPEAL_COURT,
    "local": LOCAL_COURT,
}
ANOTHER_SYSTEM = "other"
"""What stands for the Constitutional Court and Strasbourg, whose cases have numbers of their own."""

_DAY = pattern(
    rf"""(?= [0-9во«"“] ) (?P<of> \b(?:в[іi]д|от) [\s*_]{{1,9}} )? (?<![0-9./-])
    (?: (?P<iso> [0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}} ) (?![0-9/-])
      | (?= \W?[0-9]{{1,2}}\W? (?: \.[0-9] | \s+ (?: с[іi]ч|лют|бер|кв[іi]|тра|чер|лип|сер|вер|жов|лис|гру
                                                  | янв|фев|мар|апр|мая|ию[нл]|авг|сен|окт|ноя|дек ) ) ) {DATE} )""",
    re.VERBOSE,
)
# What stands before a ruling's own date, unlike that of a contract or a law.
_BEFORE_ITS_DATE = pattern(
    r"""(?: (?: постанов | ухвал | рішенн | вирок | висновк | висновок | позиці | палат ) \w*
      | \b (?: та | і | й | також | зокрема | наприклад | судом | суду )
      | [,;:()|•–—-] | ^ \s* (?:[0-9]{1,3}\.)? ) [\s*_]* \Z""",
    re.VERBOSE | re.IGNORECASE,
)
# The words that can join a ruling's court, day and number without starting on another subject.
_JOINING = pattern(
    r"""(?> [\W_] | (?: (?: постанов | ухвал | ухвален | прийнят | рішенн | вирок | справ | провадженн | судов | правов
                        | позиці | висновок | висновк | викладен | сво[їє] | колегі | палат | об.єднан | касаційн | дат
                        | цивільн | господарськ | адміністративн | кримінальн | номер ) \w*
                      | [увз] | по | від | складі | суддів | суд | ОП | No? | дел[уео] ) \b )*""",
    re.VERBOSE | re.IGNORECASE,
)
# "…, від 01.02.2022 у справі № " gives its date to the number that follows.
_LEADS_ON = pattern(r"[\s*_]*(?:(?:[ув]|по)\s+справ\w+|\(\s*справа)?[\s*_]*(?:№|No?\.?)?[\s*_]*")
_DECISION_OF = pattern(r"(?:[Рр]ішенн|[Вв]исновк|[Вв]исновок)\w*\s+(?:КСУ|Конституційного\s+Суду(?:\s+України)?)\s+")
_ITS_TITLE = pattern(r"\s*\(?(?:[ув]\s+справі|справа|щодо|про)\b(?:(?!/[0-9]|[Рр]ішенн|\.\s+[А-ЯІЇЄ]\w\w)[^;\n])*")
_LONGEST_TITLE = 500


class Bench(NamedTuple):
    court: str | None = None
    year: int | None = None
    day: date | None = None
    """None beside a year means that the text gives a day which the calendar lacks."""
    end: int = 0
    """Where the words that were read after the number end."""


def courts_in(text: str, start: int, end: int, as_of: date) -> list[str]:
    return [_court_of(named, as_of) for named in _COURT.finditer(text, start, end)]


def _court_of(named: re.Match[str], as_of: date) -> str:
    if named.lastgroup == "supreme" and as_of < SUPREME_COURT_BEGAN:
        return FORMER_SUPREME_COURT
    return _IDS.get(named.lastgroup or "", ANOTHER_SYSTEM)


def _only_joins(text: str, start: int, end: int) -> bool:
    return bool(_JOINING.fullmatch(_DAY.sub(" ", _COURT.sub(" ", text[start:end]))))


def _dated(found: re.Match[str]) -> Bench:
    if not found["iso"]:
        day, year = read_date(found), int(found["year"])
        return Bench(year=day.year if day else year + 2000 * (year < 100), day=day)
    try:
        return Bench(year=int(found["iso"][:4]), day=date.fromisoformat(found["iso"]))
    except ValueError:
        return Bench(year=int(found["iso"][:4]))


def read_before(text: str, start: int, end: int, as_of: date) -> tuple[Bench, bool]:
    """What the words up to a number say, and whether they name any court."""
    named = list(_COURT.finditer(text, start, end))
    court = _court_of(named[-1], as_of) if named else None
    # In "апеляційний суд врахував постанову від … у справі № …", the ruling is not that court's.
    if court not in (None, *HIGHEST) and not _only_joins(text, named[-1].end(), end):
        court = None
    for found in reversed(list(_DAY.finditer(text, start, end))):
        earlier = [each for each in named if each.end() <= found.start()]
        if earlier and _court_of(earlier[-1], as_of) != _court_of(named[-1], as_of):
            break
        is_the_courts = earlier and _only_joins(text, earlier[-1].end(), found.start())
        is_a_rulings = is_the_courts or _BEFORE_ITS_DATE.search(text[max(start, found.start() - 30) : found.start()])
        if is_a_rulings and (found["of"] or is_the_courts or _only_joins(text, found.end(), end)):
            return _dated(found)._replace(court=court), bool(named)
    return Bench(court), bool(named)


def read_after(text: str, start: int, end: int, as_of: date, *, meets_a_number: bool) -> Bench:
    """What the words that follow a number say, short of those that belong to the next number."""
    found, named = _DAY.search(text, start, end), _COURT.search(text, start, end)
    if meets_a_number and found and _LEADS_ON.fullmatch(text, found.end(), end):
        return Bench()
    if named and not _only_joins(text, start, named.start()):
        named = None
    is_its_day = found and _only_joins(text, start, found.start())
    if meets_a_number and named and not is_its_day and _only_joins(text, named.end(), end):
        named = None
    court = _court_of(named, as_of) if named else None
    return _dated(found)._replace(court=court, end=found.end()) if found and is_its_day else Bench(court)


def read_row(text: str, start: int, end: int, as_of: date) -> Bench:
    """The cells of a table's row that hold nothing but a court or a day."""
    court, dated = None, Bench()
    for cell in text[start:end].split("|"):
        if _only_joins(cell, 0, len(cell)):
            court = court or next(iter(courts_in(cell, 0, len(cell), as_of)), None)
            dated = _dated(found) if not dated.year and (found := _DAY.search(cell)) else dated
    return dated._replace(court=court)


def day_beside(text: str, start: int, end: int) -> Bench:
    """The day that stands just before a decision's own number, or else just after it."""
    before = list(_DAY.finditer(text, max(0, start - 80), start))
    after = _DAY.search(text, end, end + 50)
    gap = r"[\s*_]*(?:[ув]\s+справі\s*)?(?:№|No?\.?)?[\s*_]*"
    is_before = before and re.fullmatch(rf",?\s*\(?{gap}", text[before[-1].end() : start])
    # In "№ 1-рп/99 від 09.02.1999, № 2-рп/99 від 02.03.1999", the first date is not the second number's.
    is_taken = is_before and re.search(r"/[0-9]{2,4}[\s*_(]*\Z", text[max(0, start - 120) : before[-1].start()])
    if is_before and not is_taken:
        return _dated(before[-1])
    if after and re.fullmatch(r"[ \u00a0*_(,]*", text[end : after.start()]):
        leads_on = "," in text[end : after.start()] and re.match(r"\s*[№N]", text[after.end() : after.end() + 5])
        if not leads_on:
            return _dated(after)
    # "Рішення КСУ від … у справі за конституційним поданням … № 7-рп/2013"
    opening = list(_DECISION_OF.finditer(text, max(0, start - _LONGEST_TITLE), start))
    dated = _DAY.match(text, opening[-1].end()) if opening else None
    is_its_title = dated and _ITS_TITLE.fullmatch(text, dated.end(), start)
    return _dated(dated) if dated and is_its_title else Bench()
