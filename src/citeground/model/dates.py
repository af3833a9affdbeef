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


def within_a_year(one: int, other: int) -> bool:
    """Reports give the year of the court's term as often as that of the decision."""
    return abs(one - other) <= 1


def read_date(match: re.Match[str]) -> date | None:
    """The day in a match of `DATE`, if there is such a day."""
    year = int(match["year"])
    if year < 100:
        year += 1900 if year > 50 else 2000
    try:
        month = int(match["month"] or _MONTHS.index(match["month_name"][:3].replace("i", "і")) % 12 + 1)
        return date(year, month, int(match["day"]))
    except ValueError:
        return None
