"""Decisions in tables: JSON Lines, Parquet and spreadsheets."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from citeground.corpus.sources.own_tables.citing import citations_in, us_court
from citeground.corpus.sources.own_tables.texts import without_page_marks
from citeground.corpus.sources.own_tables.vocabulary import headings
from citeground.documents.tables.columns import Columns
from citeground.documents.tables.date_orders import DateOrders
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.json_lines import json_line
from citeground.documents.tables.packed import first_bytes, unpacking
from citeground.documents.tables.parquet import parquet_lines, row_groups
from citeground.documents.tables.reading import date_orders, is_json_lines, table_lines
from citeground.documents.tables.row import BadRow, Line, Row
from citeground.graph.building.entries import Entry, Shard, Skip
from citeground.graph.places import Place
from citeground.jurisdictions.us.reporters import reporter_key
from citeground.model.citation import Kind
from citeground.model.errors import TableError
from citeground.model.keys import is_docket

SHARD_BYTES = 8_000_000
SHARD_ROWS = 5000
# A row group cannot be cut, and a worker holds the whole of a shard.
_LARGEST_GROUP = 8 * SHARD_BYTES
_BARE_CITATION = re.compile(r"([0-9]{1,4}) ([^,;()]{1,30}) ([0-9]{1,6})")
_MORE_HEADINGS = {"id": ["doc id", "decision id"], "date": ["adjudication date", "date filed"], "text": ["plain text"]}


@cache
def _columns() -> Columns:
    known = headings()
    read = ("id", "name", "court", "date", "year", "citation", "text", "opinions")
    return Columns({name: known[name] + _MORE_HEADINGS.get(name, []) for name in read}, needed=("text", "opinions"))


class TableFile(NamedTuple):
    place: Place
    stamp: str


@lru_cache(maxsize=8)
def _date_orders(table: TableFile) -> DateOrders:
    """Kept, so that a worker reads a table through for its dates once, and not for each shard."""
    return date_orders(table.place.open, str(table.place), _columns())


@dataclass(frozen=True, slots=True)
class Lines:
    """Rows that came from a stream, where a worker cannot start in the middle."""

    table: TableFile
    lines: Sequence[Line]

    def entries(self) -> Iterator[Entry | Skip]:
        return (_entry(line, self.table) for line in self.lines)


@dataclass(frozen=True, slots=True)
class Range:
    """The JSON lines that start within these bytes."""

    table: TableFile
    start: int
    end: int

    def entries(self) -> Iterator[Entry | Skip]:
        with self.table.place.open() as file:
            file.seek(max(self.start - 1, 0))
            offset = self.start - 1 + len(file.readline()) if self.start else 0
            data = file.read(max(self.end - offset, 0))
            data += file.readline() if data and not data.endswith(b"\n") else b""
        for number, line in enumerate(data.splitlines(keepends=True), 1):
            # Only the first range knows how many lines are before it.
            place = f"{self.table.place}, " + (f"the line at byte {offset}" if self.start else f"line {number}")
            offset += len(line)
            if line.strip(b" \t\r\n\xef\xbb\xbf"):
                yield _entry(json_line(place, line.decode(errors="surrogateescape")), self.table)


@dataclass(frozen=True, slots=True)
class RowGroups:
    table: TableFile
    groups: Sequence[int]
    first_row: int

    def entries(self) -> Iterator[Entry | Skip]:
        with self.table.place.open() as file:
            for line in parquet_lines(file, str(self.table.place), _columns(), self.groups, self.first_row):
                yield _entry(line, self.table)


def table_shards(place: Place, stamp: str, size: int) -> Iterator[Shard]:
    shards = _shards(place, stamp, size)
    if not (first := next(shards, None)):
        raise TableError(f"{place}: has no rows")
    yield first
    yield from shards


def _shards(place: Place, stamp: str, size: int) -> Iterator[Shard]:
    source, table = str(place), TableFile(place, stamp)
    with place.open() as packed, unpacking(packed, source) as file:
        start = first_bytes(file)
        groups = row_groups(file, source, _columns()) if file is packed and start.startswith(b"PAR1") else []
        file.seek(0)
        if groups and all(rows <= SHARD_ROWS and weight <= _LARGEST_GROUP for rows, weight in groups):
            yield from _by_row_group(place, stamp, size, groups)
        elif file is packed and is_json_lines(start, source) and json.detect_encoding(start).startswith("utf-8"):
            for offset in range(0, size, SHARD_BYTES):
                end = min(offset + SHARD_BYTES, size)
                yield Shard(f"{stamp} {offset}-{end}", source, Range(table, offset, end), end - offset)
        else:
            done = 0
            for lines in _bundles(table_lines(file, source, _columns())):
                before, done = done, size if packed.closed else max(done, packed.tell())
                first = lines[0].place
                yield Shard(f"{stamp} {first} {len(lines)}", first, Lines(table, lines), done - before)


def _by_row_group(place: Place, stamp: str, size: int, groups: Sequence[tuple[int, int]]) -> Iterator[Shard]:
    first_group, first_row, rows, weight = 0, 1, 0, 0
    for end, (its_rows, its_weight) in enumerate(groups, 1):
        rows, weight = rows + its_rows, weight + its_weight
        if weight >= SHARD_BYTES or rows >= SHARD_ROWS or end == len(groups):
            content = RowGroups(TableFile(place, stamp), range(first_group, end), first_row)
            yield Shard(f"{stamp} {content.groups}", str(place), content, size * len(content.groups) // len(groups))
            first_group, first_row, rows, weight = end, first_row + rows, 0, 0


def _bundles(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The rows before a break in the file are given before its error."""
    bundle: list[Line] = []
    weight = 0
    try:
        for line in lines:
            bundle.append(line)
            weight += sum(len(cell if isinstance(cell, str) else str(cell)) for _, cell in line.cells)
            if 2 * weight >= SHARD_BYTES or len(bundle) >= SHARD_ROWS:
                yield bundle
                bundle, weight = [], 0
    except Exception:
        yield from filter(None, [bundle])
        raise
    yield from filter(None, [bundle])


def _entry(line: Line, table: TableFile) -> Entry | Skip:
    row = Row(line, _columns(), _date_orders(table))
    try:
        text, when, court = _text(row), date_in(row, "date") or date_in(row, "year"), row.value("court")
        keys = (key for written in row.values("citation") for key in _own_keys(written))
        return Entry(
            text=text,
            source=row.place,
            id=row.value("id") or None,
            name=next((" ".join(name.split()) for name in row.values("name")), None),
            court=(court.isascii() and court and us_court(court)) or court or None,
            day=when.day if when and when.is_exact else None,
            year=when.day.year if when else None,
            keys=tuple(dict.fromkeys(keys)),
        )
    except BadRow as error:
        return Skip(row.place, str(error))


def _own_keys(written: str) -> list[str]:
    """A docket is no decision's own: a case has many."""
    if (bare := _BARE_CITATION.fullmatch(written)) and (key := reporter_key(*bare.groups())):
        return [key]
    cases = [cited for cited in citations_in(written, date.today()) if cited.kind is Kind.CASE and not cited.history]
    keys = (key for case in cases if case.jurisdiction != "ua" for key in (case.key, *case.parallel))
    return [key for key in keys if key and not is_docket(key)]


def _text(row: Row) -> str:
    opinions = (opinion.get("text") if isinstance(opinion, dict) else opinion for opinion in row.raw("opinions"))
    texts = [text for text in (*row.raw("text"), *opinions) if text]
    if not all(isinstance(text, str) for text in texts):
        raise BadRow('"text" must be text')
    if not (text := "\n\n".join(dict.fromkeys(map(str, texts)))):
        raise BadRow('has no "text"')
    return without_page_marks(text)
