"""Make one part of each file."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from citeground.corpus.sources.own_tables.rejected import RejectedRows
from citeground.corpus.sources.own_tables.table import Table
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.documents.tables.packed import patterns
from citeground.documents.tables.reading import JSON_LINES, SHEETS, read_rows
from citeground.documents.tables.row import BadRow
from citeground.model.authority import OWN_TABLES, YOUR_TABLE, Provenance
from citeground.model.errors import CorpusError
from citeground.model.facts import Fact

_log = logging.getLogger("citeground")

_MOST_MENTIONED = 20


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    """A file is known by its whole path, since two matters can each have an "authorities.csv"."""
    for path in files_in(paths, *patterns(*JSON_LINES, *SHEETS)):
        name = path.resolve().as_uri()
        yield Part(name, _facts(path, name, run))


def _facts(path: Path, part: str, run: ImportRun) -> Iterator[Fact]:
    source = Provenance(
        id=OWN_TABLES,
        title=f"{YOUR_TABLE}{path.name.encode(errors='replace').decode()}",
        origin=part,
        as_of=run.as_of or min(date.fromtimestamp(path.stat().st_mtime), date.today()),
        may_accuse=False,
    )
    table = Table(source, tag=hashlib.sha256(part.encode()).hexdigest()[:10])
    unknown: dict[str, None] = {}
    rejected = RejectedRows(source.as_of)
    good = partly_read = 0
    for row in read_rows(path, columns(), run.advance):
        unknown |= dict.fromkeys(row.unknown)
        try:
            facts, unread = table.read(row)
        except BadRow as error:
            rejected.add(row)
            run.reject(row.place, str(error))
            continue
        good, partly_read = good + 1, partly_read + bool(unread)
        if unread and partly_read <= _MOST_MENTIONED:
            _log.warning("%s: kept without the citation %.80r, which cannot be read", row.place, unread[0])
        rejected.note_accepted(facts)
        yield from facts
    is_anything_kept = False
    for held in rejected.kept_of(run.store.facts_in(part)) if good and rejected.count and run.store else ():
        is_anything_kept = True
        yield from table.keep(held)
    if is_anything_kept:
        _log.warning("%s: until its rejected rows are corrected, what they may stand for is kept as it was", path)
    yield from table.closing_facts()
    if partly_read > _MOST_MENTIONED:
        _log.warning("%s: %d more rows have a citation that cannot be read", path, partly_read - _MOST_MENTIONED)
    if unknown:
        headings = ", ".join(
            f'"{heading:.40}"' if heading else "one with no heading" for heading in list(unknown)[:_MOST_MENTIONED]
        )
        _log.warning("%s: these columns are not known, and were left out: %s", path, headings)
    if not good and (rejected.count or not run.date_held(part)):
        raise CorpusError(f"{path}: has no row that can be read; nothing was imported")
    if not good:
        _log.warning("%s: has no rows now, so its earlier ones are removed", path)
