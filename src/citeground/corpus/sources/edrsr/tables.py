"""Read the tables of a dump."""

import csv
import io
import posixpath
import zipfile
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from typing import IO

DOCUMENTS, COURTS = "documents.csv", "courts.csv"
_LONGEST_LINE = 1_000_000


def table_in(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo | None:
    return next((each for each in archive.infolist() if posixpath.basename(each.filename).lower() == name), None)


def rows(file: IO[bytes] | None, courts: Container[str] | None = None) -> Iterator[tuple[int, dict[str, str]]]:
    """Line by line, so that a stray quotation mark in a judge's name costs one row and not the rest.

    With `courts`, the rows of other courts' codes are passed over unread, which is many times quicker.
    """
    lines = io.TextIOWrapper(file or io.BytesIO(), "utf-8-sig", errors="replace")
    first = lines.readline(_LONGEST_LINE)
    # The register writes tabs. A part of it that was saved again may have either of the others.
    delimiter = max("\t,;", key=first.count)
    header = _cells(first.lower(), delimiter)
    column = header.index("court_code") if courts and delimiter == "\t" and "court_code" in header else None
    for number, line in enumerate(iter(partial(lines.readline, _LONGEST_LINE), ""), 2):
        if len(line) == _LONGEST_LINE:
            # It is reported as damage, with the file's name.
            raise EOFError(f"line {number} has over {_LONGEST_LINE:,} characters")
        if column is not None:
            start = line.split("\t", column + 1)
            if len(start) > column + 1 and start[column].isdecimal() and start[column] not in (courts or ()):
                continue
        if any(cells := _cells(line, delimiter)):
            yield number, dict(zip(header, cells, strict=False))


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter != "\t":
        with suppress(csv.Error):
            return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
    return [cell.strip().removeprefix('"').removesuffix('"').replace('""', '"') for cell in line.split(delimiter)]


def day_of(timestamp: str) -> date | None:
    """ "2019-12-17 00:00:00+02" is that day in Kyiv, though it is the day before in UTC."""
    try:
        return date.fromisoformat(timestamp[:10])
    except ValueError:
        return None
