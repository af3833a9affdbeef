"""Read an Excel workbook: every visible sheet that has a row of headings."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from citeground.documents.limits import MAX_UNZIPPED_BYTES, MEGABYTE
from citeground.documents.tables.columns import ROWS_TO_FIND_THE_HEADER_IN, Columns
from citeground.documents.tables.row import Line
from citeground.model.errors import TableError
from citeground.model.extras import require

_FULL_CELL = 32_767
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})""")
# A script cannot work a formula out: openpyxl leaves its value empty, and XlsxWriter writes 0.
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="[0-9]+")?><f[^<>]*>[^<]*</f>(?:<v ?/>|<v>(0?)</v>)?</c>'
)
_NEVER_CALCULATED = b'fullCalcOnLoad="1"'
_UNWORKED = object()


class _Sheet(NamedTuple):
    title: str
    header: list[str]
    rows: dict[int, list[object]]
    """By number: those under the header that hold something."""


def workbook_lines(file: IO[bytes], source: str, columns: Columns) -> Iterator[Line]:
    if not (sheets := _sheets(file, source, columns)):
        raise TableError(f"{source}: {columns.missing}")
    for title, header, rows in sheets:
        for number, values in rows.items():
            cells = list(zip(header, values, strict=True))
            yield Line(f'{source}, sheet "{title}", row {number}', cells, _loss(cells, columns))


def _loss(cells: Iterable[tuple[str, object]], columns: Columns) -> str | None:
    for heading, cell in cells:
        if cell is _UNWORKED:
            return (
                f'"{heading}" is a formula with no saved value, as a script makes of a text that starts with "="; '
                "use JSON Lines, or for a true formula save the workbook from a spreadsheet"
            )
        if isinstance(cell, str) and len(cell) == _FULL_CELL and columns.named(heading):
            return f'"{heading}" is cut off at the {_FULL_CELL:,} characters that a cell holds; use JSON Lines'
    return None


def _sheets(file: IO[bytes], source: str, columns: Columns) -> list[_Sheet]:
    damaged = TableError(f'{source}: is not an xlsx workbook, or is damaged; save it as "CSV UTF-8"')
    # Installing the extra would not help with such a file.
    if not zipfile.is_zipfile(file):
        raise damaged
    require("eval", "an xlsx file", "openpyxl")
    from openpyxl.reader.excel import ExcelReader

    try:
        parts = zipfile.ZipFile(file)
        if sum(member.file_size for member in parts.infolist()) <= MAX_UNZIPPED_BYTES:
            by_script = "xl/workbook.xml" in parts.namelist() and _NEVER_CALCULATED in parts.read("xl/workbook.xml")
            with warnings.catch_warnings(action="ignore"):  # They are about styles.
                reader = ExcelReader(file, read_only=True, data_only=True)
                reader.read()
                paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
                visible = (sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible")
                tables = (
                    _table_in(sheet, zipfile.Path(parts, paths[sheet.title]), columns, by_script) for sheet in visible
                )
                return [table for table in tables if table]
    except Exception as error:  # Each of the XML parts fails in its own way.
        raise damaged from error
    raise TableError(f"{source}: unpacks to over {MAX_UNZIPPED_BYTES // MEGABYTE} MB; save it as CSV")


def _table_in(sheet: Any, part: zipfile.Path, columns: Columns, by_script: bool) -> _Sheet | None:
    sheet.reset_dimensions()  # Some programs state one cell, whatever they wrote.
    early = [_words(_values(row)) for row in sheet.iter_rows(max_row=ROWS_TO_FIND_THE_HEADER_IN, values_only=True)]
    if not columns.fit(found := max(early, key=columns.fit, default=[])):
        return None
    # Formatting alone can take a row out to the 16,384th column.
    width = max(column for row in early for column, cell in enumerate(row, 1) if cell)
    header, first = (found + [""] * width)[:width], early.index(found) + 2
    rows = {}
    for number, row in enumerate(sheet.iter_rows(min_row=first, max_col=width, values_only=True), first):
        if row.count(None) < width and any(words := _words(values := _values(row))) and words != header:
            rows[number] = values
    # openpyxl tells of merged cells, and of both a formula and its value, only at the cost of a second reading.
    markup = part.read_bytes()
    for number, column in _unworked_formulas(markup, by_script):
        if number >= first and column < width and columns.named(header[column]):
            rows.setdefault(number, [""] * width)[column] = _UNWORKED
    _fill_merged(markup, rows, width)
    return _Sheet(sheet.title, header, dict(sorted(rows.items())))


def _values(row: Iterable[object]) -> list[object]:
    from openpyxl.utils.escape import unescape

    return [unescape(cell) if isinstance(cell, str) else "" if cell is None else cell for cell in row]


def _words(values: Iterable[object]) -> list[str]:
    return [str(value).strip() for value in values]


def _index(letters: bytes) -> int:
    from openpyxl.utils import column_index_from_string

    return int(column_index_from_string(letters.decode())) - 1


def _unworked_formulas(markup: bytes, by_script: bool) -> Iterator[tuple[int, int]]:
    """The row's number and the column of each. A 0 that a spreadsheet has saved is a true value."""
    for letters, number, zero in _FORMULA_WITHOUT_VALUE.findall(markup):
        if by_script or not zero:
            yield int(number), _index(letters)


def _fill_merged(markup: bytes, rows: dict[int, list[object]], width: int) -> None:
    """A cell that is merged down over several rows belongs to each, though only the first holds its value."""
    last = max(rows, default=0)
    for letters, top, bottom in _MERGED.findall(markup):
        column = _index(letters)
        if column < width and (first := rows.get(int(top))):
            for row in filter(None, map(rows.get, range(int(top) + 1, min(int(bottom), last) + 1))):
                row[column] = first[column]
