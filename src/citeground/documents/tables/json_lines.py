"""Read JSON Lines as a stream, or one JSON array whole."""

import io
import json
from collections.abc import Iterator
from typing import IO

from citeground.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citeground.documents.tables.row import Line
from citeground.model.errors import TableError

_NOT_UTF_8 = "is not valid text; save the file in UTF-8"


def json_lines(file: IO[bytes], source: str) -> Iterator[Line]:
    for number, line in enumerate(text_lines(file, source), 1):
        if not line.isspace():
            yield json_line(f"{source}, line {number}", line)


def json_array(data: bytes, source: str) -> Iterator[Line]:
    try:
        rows = json.loads(data, strict=False)
    except UnicodeError as error:
        raise TableError(f"{source}: {_NOT_UTF_8}") from error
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
            while line := lines.readline(MAX_FILE_BYTES + 1):
                if len(line) > MAX_FILE_BYTES:
                    limit = f"a line is limited to {MAX_FILE_BYTES // MEGABYTE} MB"
                    raise TableError(f"{source}: {limit}; write one object on each line")
                yield line
    except UnicodeError as error:
        raise TableError(f"{source}: {_NOT_UTF_8}") from error


def json_line(place: str, line: str) -> Line:
    try:
        line.encode()  # Fails on the escapes that stand for bytes of another encoding.
        row = json.loads(line.lstrip("\ufeff"), strict=False)
    except UnicodeError:
        return Line(place, [], _NOT_UTF_8)
    except (ValueError, RecursionError) as error:
        cause = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        return Line(place, [], f"is not JSON{cause}; write one whole object on each line")
    if not isinstance(row, dict):
        return Line(place, [], "is not an object; write one {…} on each line")
    return Line(place, list(row.items()))
