"""Dates as legal texts give them."""

import re
from datetime import date

_MONTHS = (
    "січ", "лют", "бер", "кві", "тра", "чер", "лип", "сер", "вер", "жов", "лис", "гру",
    "янв", "фев", "мар", "апр", "мая", "июн", "июл", "авг", "сен", "окт", "ноя", "дек",
)  # fmt: skip

# The day comes first, and a month in words is Ukrainian or Russian: "21.12.00р.", "09 квітня 1992 року"
DATE = r"""
    [«"“]?(?P<day>[0-9]{1,2})[»"”]?
    (?: \.(?P<month>[0-9]{1,2})\. | \s{1,9}(?P<month_name>[а-яіi]{3,9})\s{1,9} )
    (?P<year>[0-9]{4}|[0-9]{2})(?![0-9])
    (?: \s{0,9}(?:року|года|[рг]\b\.?) )?
"""

_ENGLISH_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_ENGLISH_MONTH = rf"(?i: (?: {'|'.join(_ENGLISH_MONTHS)} ) [a-z]{{0,6}} ) \.?"
# Mar. 3, 2021    3 March 2021    03/03/21
ENGLISH_DAY = rf"""\b
    (?: (?: (?P<month_first> {_ENGLISH_MONTH} ) \s* (?P<day_second> [0-9]{{1,2}} ) (?: st | nd | rd | th )?
          | (?P<day_first> [0-9]{{1,2}} ) (?: st | nd | rd | th )? \s+ (?P<month_second> {_ENGLISH_MONTH} ) )
        [,\s]+ (?P<year> [12][0-9]{{3}} )
      | (?P<month_number> [0-9]{{1,2}} ) / (?P<day_number> [0-9]{{1,2}} )
        / (?P<short_year> (?: [0-9]{{2}} ){{1,2}} ) ) \b
"""


def within_a_year(one: int, other: int) -> bool:
    """Reports give the year of the court's term as often as that of the decision."""
    return abs(one - other) <= 1


def read_date(match: re.Match[str]) -> date | None:
    """The day in a match of `DATE`, if there is such a day."""
    try:
        month = int(match["month"] or _MONTHS.index(match["month_name"][:3].replace("i", "і")) % 12 + 1)
        return date(_year(match), month, int(match["day"]))
    except ValueError:
        return None


def year_without_the_day(match: re.Match[str]) -> int | None:
    """The year in a match of `DATE` that is plainly a date, but of a day that the calendar lacks."""
    has_a_month = match["month"] or match["month_name"][:3].replace("i", "і") in _MONTHS
    return _year(match) if has_a_month and not read_date(match) else None


def _year(match: re.Match[str]) -> int:
    year = int(match["year"])
    return year if year >= 100 else year + (1900 if year > 50 else 2000)


def english_day(match: re.Match[str]) -> date | None:
    """The day in a match of `ENGLISH_DAY`, if there is such a day. In digits, the month comes first."""
    year = int(match["year"] or match["short_year"])
    if year < 100:
        year += 1900 if year > 50 else 2000
    name = match["month_first"] or match["month_second"]
    month = _ENGLISH_MONTHS.index(name[:3].lower()) + 1 if name else int(match["month_number"])
    try:
        return date(year, month, int(match["day_second"] or match["day_first"] or match["day_number"]))
    except ValueError:
        return None
