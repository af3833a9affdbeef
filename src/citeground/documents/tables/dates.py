"""Read a date as people type it, and never guess."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from citeground.documents.tables.date_orders import EITHER_ORDER, Order
from citeground.documents.tables.row import BadRow, Row
from citeground.model.dates import DATE, read_date

# T09:30:00Z    0:00    12:00:00 AM
_TIME = re.compile(r"(?:T|,? )[0-9]{1,2}:[0-9]{2}[0-9:.]*(?: ?[AP]M)?(?: ?(?:Z|UTC|[+-][0-9:]{2,5}))?$", re.IGNORECASE)
# 1973    1973-01
_YEAR = re.compile(r"([12][0-9]{3})(?:\.0|-0[1-9]|-1[0-2])?")
# 45365, which is 14 March 2024 in one of Excel's two calendars.
_SERIAL = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")
_DASH = re.compile("[\u2010-\u2013]")
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b")
_FORMS = ("%Y %m %d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%A %B %d %Y", "%A %d %B %Y")
_EARLIEST, _LATEST = 1000, 2200


class When(NamedTuple):
    day: date
    """The first of January, where only the year is given."""
    is_exact: bool


def date_in(row: Row, column: str) -> When | None:
    if not (written := row.value(column)):
        return None
    heading = row.heading(column)
    if _SERIAL.fullmatch(written):
        raise BadRow(f'"{written:.40}" under "{heading}" is a count of days; format the column as dates, YYYY-MM-DD')
    written = _DASH.sub("-", written)
    if year := _YEAR.fullmatch(written):
        days = {date(int(year[1]), 1, 1)}
    else:
        days = _readings(_TIME.sub("", written), heading.lower())
    numbers = EITHER_ORDER.match(written) if len(days) > 1 else None
    if numbers and row.orders and (order := row.orders.of(column, numbers[2])):
        month = int(numbers[1 if order is Order.MONTH_FIRST else 3])
        days = {day for day in days if day.month == month}
    if len(days) > 1:
        raise BadRow(
            f"{written} could be {' or '.join(map(str, sorted(days)))}, and no other row settles it; "
            f'write it so, or head the column "{heading} (MM/DD/YYYY)" or "{heading} (DD/MM/YYYY)"'
        )
    if not days or not _EARLIEST <= min(days).year <= _LATEST:
        raise BadRow(f'"{written:.40}" under "{heading}" is not a date with its whole year; write it as YYYY-MM-DD')
    return When(days.pop(), is_exact=not year)


def _readings(written: str, heading: str) -> set[date]:
    days = set()
    if numbers := EITHER_ORDER.fullmatch(written):
        one, other, year = map(int, numbers.group(1, 3, 4))
        for month, day, rival in ((one, other, "d[/-]m"), (other, one, "m[/-]d")):
            if not re.search(rival, heading):
                with suppress(ValueError):
                    days.add(date(year, month, day))
        return days
    # 12.03.2020 and "12 березня 2020 року": those who write a date with stops put the day first.
    if (dotted := re.fullmatch(DATE, written, re.VERBOSE)) and len(dotted["year"]) == 4:
        return set(filter(None, [read_date(dotted)]))
    words = " ".join(re.split(r"[\s,./-]+", _ORDINAL.sub("", written).replace("Sept.", "Sep").replace("Sept ", "Sep ")))
    with suppress(ValueError):
        return {date.fromisoformat(written)}
    for form in _FORMS:
        with suppress(ValueError):
            return {datetime.strptime(words.strip(), form).date()}
    return days
