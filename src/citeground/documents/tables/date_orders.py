"""Tell from the rest of a table whether its 6/1/2022 is in June or in January."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property

from citeground.documents.tables.columns import Columns
from citeground.model.errors import TableError

# 6/24/2022    24-06-2022    6/24/2022 0:00
EITHER_ORDER = re.compile(r"([0-9]{1,2})([/\u2010-\u2013-])([0-9]{1,2})[/\u2010-\u2013-]([0-9]{4})(?![0-9])")
_MONTHS, _MOST_DAYS = 12, 31
_LONGEST_DATE = 40

Cells = Iterable[tuple[str, object]]


class Order(Enum):
    MONTH_FIRST = auto()
    DAY_FIRST = auto()


class DateOrders:
    """`read_again` gives the cells of each row. It is called once at most, and only when a date is in doubt."""

    def __init__(self, read_again: Callable[[], Iterable[Cells]], columns: Columns) -> None:
        self._read_again, self._columns = read_again, columns

    def of(self, column: str, separator: str) -> Order | None:
        """None where the column's dates show both orders, or the table's show neither.

        A spreadsheet saves all of its dates alike, so a column that shows no order follows the others.
        """
        alike = self._shown[separator == "/"]
        orders = alike.get(column) or {order for shown in alike.values() for order in shown}
        return next(iter(orders)) if len(orders) == 1 else None

    @cached_property
    def _shown(self) -> dict[bool, dict[str, set[Order]]]:
        """The orders that each column shows, apart for dates with slashes and dates with dashes."""
        shown: dict[bool, dict[str, set[Order]]] = {True: defaultdict(set), False: defaultdict(set)}
        with suppress(TableError):  # The first reading reports the damage, when it gets there.
            for heading, cell in (pair for cells in self._read_again() for pair in cells):
                is_short = isinstance(cell, str) and len(cell) < _LONGEST_DATE
                written = EITHER_ORDER.match(str(cell).strip()) if is_short else None
                if written and (order := _only_order(written)) and (column := self._columns.named(heading)):
                    shown[written[2] == "/"][column].add(order)
        return shown


def _only_order(written: re.Match[str]) -> Order | None:
    first, second = int(written[1]), int(written[3])
    if not 0 < min(first, second) <= _MONTHS < max(first, second) <= _MOST_DAYS:
        return None
    return Order.MONTH_FIRST if first < second else Order.DAY_FIRST
