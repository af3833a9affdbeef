"""Read a spreadsheet that was saved as text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from citeground.documents.decoding import decode
from citeground.documents.tables.columns import ROWS_TO_FIND_THE_HEADER_IN, Columns
from citeground.documents.tables.row import Line
from citeground.model.errors import DocumentError, TableError

# A tab comes first so that, in a table of one column, a citation's own commas need no quotes.
_DELIMITERS = "\t,;|"
_LONGEST_CELL = 2**31 - 1
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def csv_lines(data: bytes, source: str, columns: Columns) -> Iterator[Line]:
    try:
        text = decode(data, source)
    except DocumentError as error:
        raise TableError(f'{source}: {error.cause}. In Excel, save the sheet as "CSV UTF-8"') from error
    if not text.strip():
        return
    csv.field_size_limit(_LONGEST_CELL)
    delimiter, last_line, header = _header(text, source, columns)
    lines = islice(_lines(text), last_line, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"{source}, line {last_line + 1}"
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header) :]):
                yield Line(place, [], f"has more cells than the header; put quotes around one that holds {delimiter!r}")
            elif any(cells) and cells != header:
                yield Line(place, list(zip_longest(header, cells, fillvalue="")))
            place = f"{source}, line {last_line + reader.line_num + 1}"
    except csv.Error as error:
        # Where the next row starts is not known.
        raise TableError(f"{place}: a quotation mark is not closed, or not doubled inside a cell") from error


def _lines(text: str) -> Iterator[str]:
    """Files that were joined keep their byte order marks, and Windows' `copy` ends them with Ctrl-Z."""
    lines = _LINE.finditer(text, 0, len(text) - text.endswith("\x1a"))
    return (line.group().removeprefix("\ufeff") for line in lines)


def _header(text: str, source: str, columns: Columns) -> tuple[str, int, list[str]]:
    """The delimiter and the early row that name the most columns, with that row's last line."""
    candidates = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for cells in islice(reader, ROWS_TO_FIND_THE_HEADER_IN):
                if fit := columns.fit(cells):
                    candidates.append(((fit, len(cells)), (delimiter, reader.line_num, [c.strip() for c in cells])))
    if not candidates:
        raise TableError(f"{source}: {columns.missing}")
    return max(candidates, key=lambda candidate: candidate[0])[1]
