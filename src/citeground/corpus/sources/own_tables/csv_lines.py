"""Read a spreadsheet as it was saved."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from citeground.corpus.sources.own_tables.row import Line, column
from citeground.documents.decoding import decode
from citeground.model.errors import CorpusError, DocumentError

# A tab comes first so that, in a table of one column, a citation's own commas need no quotes.
_DELIMITERS = "\t,;|"
_ROWS_TO_FIND_THE_HEADER_IN = 30
_ENOUGH_FOR_A_ROW = {"citation", "text", "docket"}
_LONGEST_CELL = 2**31 - 1
_LONGEST_HEADING = 80


def csv_lines(data: bytes, path: Path) -> Iterator[Line]:
    try:
        text = decode(data, str(path))
    except DocumentError as error:
        raise CorpusError(f'{path}: is not text; save the sheet as "CSV UTF-8"') from error
    if not text.strip():
        return
    csv.field_size_limit(_LONGEST_CELL)
    delimiter, last_line, header = _header(text, path)
    lines = islice(io.StringIO(text, newline=""), last_line, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = last_line + 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header) :]):
                yield Line(
                    number, [], f"has more cells than the header; put quotes around one that holds {delimiter!r}"
                )
            elif any(cells) and cells != header:
                yield Line(number, list(zip_longest(header, cells, fillvalue="")))
            number = last_line + reader.line_num + 1
    except csv.Error as error:
        # Where the next row starts is not known.
        raise CorpusError(
            f"{path}, line {number}: a quotation mark is not closed, or not doubled inside a cell; nothing was imported"
        ) from error


def _header(text: str, path: Path) -> tuple[str, int, list[str]]:
    """The delimiter and the early row that name the most columns, with that row's last line."""
    candidates = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for cells in islice(reader, _ROWS_TO_FIND_THE_HEADER_IN):
                named = [column(cell) for cell in cells if len(cell) < _LONGEST_HEADING]
                if _ENOUGH_FOR_A_ROW.intersection(named):
                    score = sum(map(bool, named)), len(cells)
                    candidates.append((score, (delimiter, reader.line_num, [cell.strip() for cell in cells])))
    if not candidates:
        raise CorpusError(f'{path}: no column is headed "Citation", "Docket" or "Text"; add a row of headings')
    return max(candidates, key=lambda candidate: candidate[0])[1]
