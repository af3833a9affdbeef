"""One row of a table, whatever its file's format."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from citeground.corpus.sources.own_tables.vocabulary import is_blank, meaning

# "Date (MM/DD/YYYY)", "Citation(s)", "Parallel cite 2"
_ASIDE = re.compile(r"\([^()]*\)|[0-9]+\s*$")
# The padding of fixed-width exports, soft hyphens, and what a copy from a web page brings.
_INVISIBLE = re.compile("[\x00\u00ad\u200b\ufeff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class BadRow(Exception):
    """Its message is the cause, and the fix."""


class Line(NamedTuple):
    """A row as its file has it."""

    number: int
    cells: list[tuple[str, object]]
    """Each value with its heading."""
    fault: str | None = None


def column(heading: str) -> str | None:
    """The column that a heading names, if any."""
    return meaning("columns", _ASIDE.sub("", heading))


class Row:
    def __init__(self, cells: Iterable[tuple[str, object]]) -> None:
        self.unknown: list[str] = []
        """The headings of the cells that hold something, and are not read."""
        self._cells: defaultdict[str, list[tuple[str, object]]] = defaultdict(list)
        for heading, cell in cells:
            for value in cell if isinstance(cell, list) else [cell]:
                if value is None or (isinstance(value, str) and is_blank(value.strip())):
                    continue
                if known := column(heading):
                    self._cells[known].append((heading, value))
                else:
                    self.unknown.append(heading)

    def raw(self, name: str) -> list[object]:
        return [value for _, value in self._cells[name]]

    def values(self, name: str) -> list[str]:
        return list(dict.fromkeys(as_words(value, heading) for heading, value in self._cells[name]))

    def value(self, name: str) -> str:
        """On one line, and "" where the row has none."""
        values = self.values(name)
        if len(values) > 1:
            headings = " and ".join(dict.fromkeys(f'"{heading}"' for heading, _ in self._cells[name]))
            raise BadRow(f"has more than one {name.replace('_', ' ')}, under {headings}; keep one")
        return " ".join(values[0].split()) if values else ""

    def heading(self, name: str) -> str:
        return self._cells[name][0][0]


def as_words(value: object, heading: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadRow(f'"{heading}" must be text or a number')
    words = f"{value:.0f}" if isinstance(value, float) and value.is_integer() else str(value)
    if _HALF_A_CHARACTER.search(words):
        raise BadRow(f'"{heading}" is not valid text; save the file in UTF-8')
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", words)).strip()
