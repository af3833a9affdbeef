"""Decide which parts of the corpus a dump's files replace."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

from citeground.corpus.sources.courtlistener.bulk.cases import cases
from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile, Table, recognise
from citeground.corpus.sources.courtlistener.bulk.opinions import references, stage_opinions, texts
from citeground.corpus.sources.courtlistener.bulk.reading import scratch_database
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.model.errors import CorpusError

_log = logging.getLogger("citeground")

CASE_TABLES = Table.CITATIONS, Table.CLUSTERS, Table.DOCKETS, Table.COURTS
_NEEDS = {
    Table.CITATIONS: Table.CLUSTERS,
    Table.CLUSTERS: Table.CITATIONS,
    Table.DOCKETS: Table.CLUSTERS,
    Table.COURTS: Table.CLUSTERS,
    Table.CITATION_MAP: Table.OPINIONS,
}
_PARTS = {Table.CLUSTERS: "cases", Table.OPINIONS: "opinions", Table.CITATION_MAP: "references"}
# A dump takes hours to make, and in early ones each file is named for the day on which it was begun.
_DAYS_OF_ONE_DUMP = 3


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    """The cases, the opinions and the citation map are a part each, so that each is replaced only by its like."""
    files = recognise(files_in(paths, "*.csv", "*.bz2"), run.as_of)
    _require_one_dump(files)
    held = {table: day for table, part in _PARTS.items() if (day := run.date_held(part))}
    for table, day in held.items():
        if table in files and files[table].day < day:
            raise CorpusError(
                f"{files[table].path}: the corpus has the {_PARTS[table]} of a later dump, of {day}; "
                "import an older one into another --corpus"
            )
    if Table.CLUSTERS in files:
        # Reading is about half of the work.
        halved = replace(run, advance=lambda size: run.advance(size // 2))
        size = sum(files[table].path.stat().st_size for table in CASE_TABLES if table in files)
        with closing(cases(files, halved, size)) as joined:
            yield Part(_PARTS[Table.CLUSTERS], joined)
    if Table.OPINIONS in files:
        with scratch_database(run.scratch / "opinions") as db:
            stage_opinions(db, files[Table.OPINIONS], run)
            yield Part(_PARTS[Table.OPINIONS], texts(db, files[Table.OPINIONS]))
            if Table.CITATION_MAP in files:
                yield Part(_PARTS[Table.CITATION_MAP], references(db, files[Table.CITATION_MAP], run))
    _say_what_is_lacking(files, held)


def _require_one_dump(files: Mapping[Table, BulkFile]) -> None:
    for table, file in files.items():
        if not (needed := _NEEDS.get(table)):
            continue
        if needed not in files:
            raise CorpusError(f"{file.path}: needs the dump's {needed} file in the same import; nothing was imported")
        if abs((file.day - files[needed].day).days) > _DAYS_OF_ONE_DUMP:
            raise CorpusError(f"{file.path} and {files[needed].path} are of different dumps; nothing was imported")


def _say_what_is_lacking(files: Mapping[Table, BulkFile], held: Mapping[Table, date]) -> None:
    if Table.CLUSTERS in files and Table.DOCKETS not in files:
        _log.warning("without the dockets file, the cases have no court and no docket number")
    for table, day in held.items():
        if table not in files:
            _log.warning("the %s from the dump of %s stay in the corpus", _PARTS[table], day)
    if Table.CLUSTERS not in files and Table.CLUSTERS not in held:
        _log.warning("no citation leads to these opinions until the citations and opinion-clusters files are imported")
