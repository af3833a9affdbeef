"""Hand a table to the reader of its format."""

from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import IO

from citeground.documents.formats import OLE
from citeground.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citeground.documents.tables.columns import Columns
from citeground.documents.tables.csv_lines import csv_lines
from citeground.documents.tables.date_orders import Cells, DateOrders
from citeground.documents.tables.json_lines import json_array, json_lines
from citeground.documents.tables.packed import first_bytes, unpacked, unpacking
from citeground.documents.tables.parquet import parquet_lines
from citeground.documents.tables.row import Line, Row
from citeground.documents.tables.workbooks import workbook_lines
from citeground.model.errors import TableError

JSON_LINES = (".jsonl", ".ndjson")
SHEETS = (".csv", ".tsv")


def read_rows(path: Path, columns: Columns, advance: Callable[[int], object] = lambda _: None) -> Iterator[Row]:
    orders = date_orders(lambda: path.open("rb"), str(path), columns)
    try:
        if path.is_dir():
            raise TableError(f"{path}: is a folder; name a file in it")
        with unpacked(path, advance) as file:
            yield from (Row(line, columns, orders) for line in table_lines(file, str(path), columns))
    except FileNotFoundError as error:
        raise TableError(f"{path}: no such file; check the path") from error
    except OSError as error:
        raise TableError(f"{path}: cannot be read ({error.strerror or error})") from error


def date_orders(opened: Callable[[], IO[bytes]], source: str, columns: Columns) -> DateOrders:
    def read_again() -> Iterator[Cells]:
        with opened() as packed, unpacking(packed, source) as file:
            yield from (line.cells for line in table_lines(file, source, columns))

    return DateOrders(read_again, columns)


def table_lines(file: IO[bytes], source: str, columns: Columns) -> Iterator[Line]:
    start = first_bytes(file)
    if start.startswith(b"PK\x03\x04"):
        return workbook_lines(file, source, columns)
    if start == OLE:
        raise TableError(f'{source}: is an Excel 97-2003 workbook, or has a password; save a copy as "CSV UTF-8"')
    if start.startswith(b"PAR1"):
        return parquet_lines(file, source, columns)
    if is_json_lines(start, source):
        return json_lines(file, source)
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TableError(f"{source}: CSV or a JSON array is limited to {MAX_FILE_BYTES // MEGABYTE} MB; use JSON Lines")
    return json_array(data, source) if _is_json_array(start) else csv_lines(data, source, columns)


def _is_json_array(start: bytes) -> bool:
    return start.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:2] in (b"[", b"[{", b"[]")


def is_json_lines(start: bytes, source: str) -> bool:
    return (b"{" in start[:4] or is_named_json_lines(source)) and not _is_json_array(start)


def is_named_json_lines(source: str) -> bool:
    return not set(JSON_LINES).isdisjoint(map(str.lower, PurePath(source).suffixes))
