"""Read JSON Lines, as a stream."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from citeground.corpus.sources.own_tables.row import Line
from citeground.model.errors import CorpusError


def json_lines(file: IO[bytes], path: Path) -> Iterator[Line]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding, errors="surrogateescape") as lines:
            yield from (_line(number, line) for number, line in enumerate(lines, 1) if line.strip())
    except UnicodeError as error:
        raise CorpusError(f"{path}: is not valid text; save it in UTF-8") from error


def _line(number: int, line: str) -> Line:
    try:
        row = json.loads(line.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError) as error:
        cause = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        return Line(number, [], f"is not JSON{cause}; write one whole object on each line")
    if not isinstance(row, dict):
        return Line(number, [], "is not an object; write one {…} on each line")
    return Line(number, list(row.items()))
