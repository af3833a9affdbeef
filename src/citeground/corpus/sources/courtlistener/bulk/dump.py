"""Tell which table of which dump each file is."""

import logging
import re
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path

from citeground.corpus.sources.courtlistener.bulk.unpacking import chunks
from citeground.model.errors import CorpusError

_log = logging.getLogger("citeground")


class Table(StrEnum):
    """Each as its file's name starts."""

    CITATIONS = "citations"
    CLUSTERS = "opinion-clusters"
    DOCKETS = "dockets"
    COURTS = "courts"
    OPINIONS = "opinions"
    CITATION_MAP = "citation-map"


# No other table of a dump has all the columns of one of these.
_TELLING_COLUMNS = {
    Table.CITATIONS: {"volume", "reporter", "page", "cluster_id"},
    Table.CLUSTERS: {"id", "case_name", "date_filed", "docket_id"},
    Table.DOCKETS: {"id", "docket_number", "court_id"},
    Table.COURTS: {"id", "citation_string", "jurisdiction"},
    Table.OPINIONS: {"id", "type", "plain_text", "cluster_id"},
    Table.CITATION_MAP: {"depth", "cited_opinion_id", "citing_opinion_id"},
}
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SAMPLE = 800_000
_FIRST_DAY_OF_BACKSLASHES = date(2025, 1, 23)
_ESCAPED = re.compile(r'\\[\\"]')
_DOUBLED_OR_BARE_BACKSLASH = re.compile(r'[^,\n]""|\\.', re.DOTALL)


@dataclass(frozen=True, slots=True, kw_only=True)
class BulkFile:
    path: Path
    table: Table
    day: date
    columns: tuple[str, ...]
    quote: str
    escape: str | None
    """None where a quotation mark inside a value is doubled instead."""

    def place(self, line: int) -> str:
        return f"{self.path}, line {line}"


def recognise(paths: Sequence[Path], as_of: date | None) -> dict[Table, BulkFile]:
    """The latest file of each table. A date in a file's name comes before `as_of`."""
    found = {path: file for path in paths if (file := _recognised(path, as_of))}
    if not found:
        raise CorpusError(f"{paths[0]}: is none of CourtListener's bulk files of {', '.join(Table)}")
    latest: dict[Table, BulkFile] = {}
    for file in sorted(found.values(), key=lambda file: file.day, reverse=True):
        kept = latest.setdefault(file.table, file)
        if kept.day == file.day and str(kept.path).removesuffix(".bz2") != str(file.path).removesuffix(".bz2"):
            raise CorpusError(f"{kept.path} and {file.path} both hold the {file.table} of {file.day}; name only one")
    used = {file.path for file in latest.values()}
    if unused := [path.name for path in paths if path not in used]:
        _log.warning("not read, being other tables or other copies: %s", ", ".join(unused))
    return latest


def _recognised(path: Path, as_of: date | None) -> BulkFile | None:
    header, _, sample = _opening(path).partition("\n")
    columns = tuple(column.strip('"`\r') for column in header.split(","))
    table = next((table for table, telling in _TELLING_COLUMNS.items() if telling <= set(columns)), None)
    if not table:
        for named, telling in _TELLING_COLUMNS.items():
            if re.match(rf"{named}(?:-[0-9]|\.csv)", path.name):
                lacking = ", ".join(sorted(telling - set(columns)))
                raise CorpusError(f"{path}: its first line lacks the columns {lacking}; nothing was imported")
        return None
    if not (day := _day_in(path.name) or as_of):
        raise CorpusError(f"{path}: its name has no date; give the date of the dump with --as-of")
    if day > date.fromordinal(date.today().toordinal() + 1):
        raise CorpusError(f"{path}: the date in its name is in the future")
    quote, escape = _quoting(sample, day)
    return BulkFile(path=path, table=table, day=day, columns=columns, quote=quote, escape=escape)


def _opening(path: Path) -> str:
    opening = b""
    with closing(chunks(path)) as pieces:
        for piece, _ in pieces:
            opening += piece
            if len(opening) > _SAMPLE:
                break
    return opening[:_SAMPLE].decode("utf-8-sig", errors="replace")


def _day_in(name: str) -> date | None:
    for written in _DAY.findall(name):
        with suppress(ValueError):
            return date.fromisoformat(written)
    return None


def _quoting(sample: str, day: date) -> tuple[str, str | None]:
    """Dumps have had "a ""b"" c", then `a "b" c`, and now "a \\"b\\" c". The date decides only if the rows do not."""
    if sample.startswith("`"):
        return "`", None
    rest, escapes = _ESCAPED.subn("_", sample)
    against = len(_DOUBLED_OR_BARE_BACKSLASH.findall(rest))
    has_backslashes = escapes > against if escapes or against else day >= _FIRST_DAY_OF_BACKSLASHES
    return '"', "\\" if has_backslashes else None
