"""The log as JSON Lines, which can be verified, or as a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Any

from citeground.documents.tables.json_lines import json_lines
from citeground.model.errors import CitegroundError
from citeground.reports.as_csv import as_cell
from citeground.service.audit.log import FORMAT_VERSION, Entry


def as_json_lines(entries: Iterable[Entry]) -> str:
    return "".join(f"{json.dumps({'format': FORMAT_VERSION, **asdict(entry)})}\n" for entry in entries)


def as_csv(entries: Iterable[Entry]) -> str:
    writer = csv.writer(output := io.StringIO())
    writer.writerow(field.name for field in fields(Entry))
    writer.writerows(map(as_cell, astuple(entry)) for entry in entries)
    return f"\ufeff{output.getvalue()}"


def read_export(path: Path) -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            yield from (_entry(dict(line.cells), line.place) for line in json_lines(file, str(path)))
    except OSError as error:
        raise CitegroundError(f"{path}: cannot be read ({error.strerror})") from error


def _entry(written: dict[str, Any], place: str) -> Entry:
    if written.pop("format", FORMAT_VERSION) != FORMAT_VERSION:
        raise CitegroundError(f"{place}: this citeground reads logs of format {FORMAT_VERSION}; upgrade to read it")
    is_whole = written.keys() == {field.name for field in fields(Entry)}
    if not (is_whole and isinstance(written["number"], int) and isinstance(written["hash"], str)):
        raise CitegroundError(f"{place}: is not an entry as `citeground audit export` writes it in JSON Lines")
    return Entry(**written)
