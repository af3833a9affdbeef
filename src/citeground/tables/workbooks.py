"""Read an Excel workbook: every visible sheet that has a row of headings."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from typing import IO

from citeground.documents.limits import MAX_UNZIPPED_BYTES, MEGABYTE
from citeground.model.errors import TableError
from citeground.model.extras import require
from citeground.tables.columns import ROWS_TO_FIND_THE_HEADER_IN, Columns
from citeground.tables.row import Line

_Rows = list[list[object]]


def workbook_lines(file: IO[bytes], source: str, columns: Columns) -> Iterator[Line]:
    has_headings = False
    for title, rows in _sheets(file, source).items():
        early = [[str(cell or "").strip() for cell in row] for row in rows[:ROWS_TO_FIND_THE_HEADER_IN]]
        if not columns.fit(header := max(early, key=columns.fit, default=[])):
            continue
        has_headings = True
        first = early.index(header) + 1
        for number, cells in enumerate(rows[first:], first + 1):
            if any(str(cell).strip() for cell in cells) and cells != rows[first - 1]:
                yield Line(f'{source}, sheet "{title}", row {number}', list(zip_longest(header, cells, fillvalue="")))
    if not has_headings:
        raise TableError(f"{source}: {columns.missing}")


def _sheets(file: IO[bytes], source: str) -> dict[str, _Rows]:
    require("eval", "an xlsx file", "openpyxl")
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNZIPPED_BYTES:
        raise TableError(f"{source}: unpacks to over {MAX_UNZIPPED_BYTES // MEGABYTE} MB; save it as CSV")
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some programs state one cell, whatever they wrote.
                sheets[sheet.title] = [
                    [unescape(cell) if isinstance(cell, str) else "" if cell is None else cell for cell in row]
                    for row in (sheet.iter_rows(values_only=True) if sheet.sheet_state == "visible" else ())
                ]
    except Exception as error:  # Each of the XML parts fails in its own way.
        raise TableError(f'{source}: is not an xlsx workbook, or is damaged; save it as "CSV UTF-8"') from error
    return sheets
