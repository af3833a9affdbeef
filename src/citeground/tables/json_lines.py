"""Read JSON Lines as a stream, or one JSON array whole."""

import io
import json
from collections.abc import Iterator
from typing import IO

from citeground.model.errors import TableError
from citeground.tables.row import Line


def json_lines(file: IO[bytes], source: str) -> Iterator[Line]:
    for number, line in enumerate(text_lines(file, source), 1):
        if not line.isspace():
            yield json_line(f"{source}, line {number}", line)


def json_array(data: bytes, source: str) -> Iterator[Line]:
    try:
        rows = json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        cause = f" ({error.msg}, at line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise TableError(f"{source}: is not JSON{cause}; write one array, or one object on each line") from error
    for number, row in enumerate(rows, 1):
        place = f"{source}, item {number}"
        yield Line(place, list(row.items())) if isinstance(row, dict) else Line(place, [], "is not an object")


def text_lines(file: IO[bytes], source: str) -> Iterator[str]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding, errors="surrogateescape") as lines:
            yield from lines
    except UnicodeError as error:
        raise TableError(f"{source}: is not valid text; save it in UTF-8") from error


def json_line(place: str, line: str) -> Line:
    try:
        row = json.loads(line.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError) as error:
        cause = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        return Line(place, [], f"is not JSON{cause}; write one whole object on each line")
    if not isinstance(row, dict):
        return Line(place, [], "is not an object; write one {…} on each line")
    return Line(place, list(row.items()))
