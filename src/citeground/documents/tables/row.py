"""One row of a table, whatever its file's format."""

import re
import unicodedata
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.date_orders import DateOrders

# The padding of fixed-width exports, soft hyphens, and what a copy from a web page brings.
_INVISIBLE = re.compile("[\x00\u00ad\u200b\ufeff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_NOTHING_TO_SAY = frozenset({"", "n/a", "#n/a", "na", "none", "null", "nan", "unknown", "-", "–", "—", "?", "немає"})
_LONGEST_BLANK = 40
# #NAME?    #DIV/0!    #ЗНАЧ!    Err:509    ########
_SPREADSHEET_ERROR = re.compile(r"#[A-ZА-ЯІЇЄ'’/0]{3,12}[?!]|Err:[57][0-9]{2}|#{7,255}")
# 1.23457E+11, which is how Excel saves a number of twelve digits or more.
_ROUNDED_NUMBER = re.compile(r"[1-9](?:[.,][0-9]{1,5})?E\+[0-9]{2}")
_FAILED_LOOKUPS = ("#N/A", "#Н/Д")


class BadRow(Exception):
    """Its message is the cause, and the fix."""


class Line(NamedTuple):
    """A row as its file has it."""

    place: str
    cells: list[tuple[str, object]]
    """Each value with its heading."""
    fault: str | None = None


class Row:
    """Whatever is asked of a line with a fault raises `BadRow`."""

    def __init__(self, line: Line, columns: Columns, orders: DateOrders | None = None) -> None:
        self.place, self._fault = line.place, line.fault
        self.orders = orders
        """None for a row that is in no table."""
        self.unknown: list[str] = []
        """The headings of the cells that hold something, and are not read."""
        self._cells: defaultdict[str | None, list[tuple[str, object]]] = defaultdict(list)
        for heading, cell in line.cells:
            name = columns.named(heading)
            for value in cell if isinstance(cell, list) else [cell]:
                self._cells[name].append((heading, value))
                if not name and not _is_blank(value):
                    self.unknown.append(heading)

    def _filled(self, name: str) -> list[tuple[str, object]]:
        if self._fault:
            raise BadRow(self._fault)
        for heading, value in self._cells[name]:
            if isinstance(value, str) and (_SPREADSHEET_ERROR.fullmatch(value) or _ROUNDED_NUMBER.fullmatch(value)):
                raise _lost(value, heading)
        return [cell for cell in self._cells[name] if not _is_blank(cell[1])]

    def raw(self, name: str) -> list[object]:
        return [value for _, value in self._filled(name)]

    def values(self, name: str) -> list[str]:
        return list(dict.fromkeys(as_words(value, heading) for heading, value in self._filled(name)))

    def value(self, name: str) -> str:
        """On one line, and "" where the row has none."""
        return " ".join(self._only(name).split())

    def text(self, name: str) -> str | None:
        """With its line breaks. None where the row lacks the column, or has null in it; "" where the cell is empty."""
        written = [value for _, value in self._cells[name] if value is not None and value == value]
        text = self._only(name) or (str(written[0]).strip() if written else None)
        if text in _FAILED_LOOKUPS:
            raise _lost(str(text), self._cells[name][0][0])
        return text

    def _only(self, name: str) -> str:
        values = self.values(name)
        if len(values) > 1:
            headings = " and ".join(dict.fromkeys(f'"{heading}"' for heading, _ in self._filled(name)))
            raise BadRow(f"has more than one {name.replace('_', ' ')}, under {headings}; keep one")
        return values[0] if values else ""

    def heading(self, name: str) -> str:
        return self._filled(name)[0][0]


def _lost(value: str, heading: str) -> BadRow:
    return BadRow(
        f'a spreadsheet has put "{value:.20}" in place of the value under "{heading}"; '
        "format the column as text, and enter the value again"
    )


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.isspace() or (len(value) < _LONGEST_BLANK and value.strip().lower() in _NOTHING_TO_SAY)
    return value is None or value != value  # pandas writes NaN for an empty cell.


def as_words(value: object, heading: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise BadRow(f'"{heading}" must be text or a number')
    words = f"{value:.0f}" if isinstance(value, float) and value.is_integer() else str(value)
    if _HALF_A_CHARACTER.search(words):
        raise BadRow(f'"{heading}" is not valid text; save the file in UTF-8')
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", words)).strip()
