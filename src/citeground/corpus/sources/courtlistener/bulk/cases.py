"""Join clusters to their citations, dockets and courts."""

import logging
import sqlite3
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile, Table
from citeground.corpus.sources.courtlistener.bulk.reading import rows, scratch_database
from citeground.corpus.sources.courtlistener.records import cluster_case, provenance
from citeground.corpus.sync.importing import ImportRun
from citeground.jurisdictions.us.courts import court_by_id, court_written_as
from citeground.jurisdictions.us.reporters import reporter_key
from citeground.model.authority import Case
from citeground.model.errors import CorpusError

_log = logging.getLogger("citeground")

_DOCKET_BITS = 1 << 28
_MOST_REPORTERS_NAMED = 200
_CLUSTERS_TO_A_STEP = 10_000
_CLUSTERS = """
SELECT cluster.id, line, name, full_name, short_name, filed, is_approximate, court, number
FROM cluster LEFT JOIN docket ON docket.id = cluster.docket ORDER BY cluster.id, line
"""
# CourtListener numbers its kinds of citation with the official reporters first.
_CITATIONS = "SELECT cluster, line, volume, reporter, page FROM citation ORDER BY 1, reporter != 'U.S.', kind, line"
_DEEPEST = 5


def cases(files: Mapping[Table, BulkFile], run: ImportRun, steps: int) -> Generator[Case, None, None]:
    """In the order of their ids. `steps` of progress are spread over the join."""
    with scratch_database(run.scratch / "cases") as db:
        _stage(db, files, run)
        courts = cited_courts(files[Table.COURTS], run) if Table.COURTS in files else {}
        [total] = db.execute("SELECT count(*) FROM cluster").fetchone()
        count = 0
        for count, case in enumerate(_joined(db, files, courts, run), 1):
            if count % _CLUSTERS_TO_A_STEP == 0:
                run.advance(steps * _CLUSTERS_TO_A_STEP // total)
            yield case
        if not count:
            raise CorpusError(f"{files[Table.CLUSTERS].path}: no case in it can be used; nothing was imported")


def _stage(db: sqlite3.Connection, files: Mapping[Table, BulkFile], run: ImportRun) -> None:
    """Rows come in no order, so they are piled up as they come and sorted once."""
    db.execute("CREATE TABLE citation (line, cluster, volume, reporter, page, kind)")
    db.execute("CREATE TABLE cluster (line, id, docket, name, full_name, short_name, filed, is_approximate)")
    db.execute("CREATE TABLE unsorted_docket (line, id, court, number)")
    db.execute("CREATE TABLE docket (id INTEGER PRIMARY KEY, court, number)")
    db.executemany("INSERT INTO citation VALUES (?, ?, ?, ?, ?, ?)", _citations(files[Table.CITATIONS], run))
    if not db.execute("SELECT 1 FROM citation").fetchone():
        raise CorpusError(f"{files[Table.CITATIONS].path}: no citation in it can be used; nothing was imported")
    # Most dockets have no opinion. Two ids that share a bit only keep a row that is not needed.
    wanted = bytearray(_DOCKET_BITS // 8)

    def clusters() -> Iterator[list[Any]]:
        texts = "case_name case_name_full case_name_short date_filed date_filed_is_approximate"
        for row in rows(files[Table.CLUSTERS], run, "id docket_id", texts):
            wanted[row[2] % _DOCKET_BITS >> 3] |= 1 << (row[2] & 7)
            yield row

    db.executemany("INSERT INTO cluster VALUES (?, ?, ?, ?, ?, ?, ?, ?)", clusters())
    if Table.DOCKETS in files:
        dockets = rows(files[Table.DOCKETS], run, "id", "court_id docket_number")
        needed = (row for row in dockets if wanted[row[1] % _DOCKET_BITS >> 3] >> (row[1] & 7) & 1)
        db.executemany("INSERT INTO unsorted_docket VALUES (?, ?, ?, ?)", needed)
        db.execute("INSERT OR IGNORE INTO docket SELECT id, court, number FROM unsorted_docket ORDER BY id")


def _citations(file: BulkFile, run: ImportRun) -> Iterator[list[Any]]:
    """Those that have a key. The others are rejected once for each reporter, as one can have thousands."""
    unusable: dict[str | None, list[Any]] = {}
    for row in rows(file, run, "cluster_id", "volume reporter page type"):
        line, _, volume, reporter, page, _ = row
        if reporter_key(volume, reporter, page):
            yield row
        else:
            is_named = reporter in unusable or len(unusable) < _MOST_REPORTERS_NAMED
            unusable.setdefault(reporter if is_named else None, [line, f"{volume} {reporter} {page}"[:80], 0])[2] += 1
    for reporter, (line, citation, count) in unusable.items():
        others = f", nor are {count - 1:,} more in {'other reporters' if reporter is None else 'that reporter'}"
        run.reject(file.place(line), f"{citation!r} is not an address in a known reporter{others * (count > 1)}")


def _joined(
    db: sqlite3.Connection, files: Mapping[Table, BulkFile], courts: Mapping[str, str], run: ImportRun
) -> Iterator[Case]:
    file, source = files[Table.CLUSTERS], provenance(files[Table.CLUSTERS].day)
    citations = _Citations(db.execute(_CITATIONS), files[Table.CITATIONS], run)
    previous, without_docket, without_address = None, 0, 0
    for cluster, line, name, full_name, short_name, filed, is_approximate, court, docket in db.execute(_CLUSTERS):
        if cluster == previous:
            run.reject(file.place(line), f"cluster {cluster} is in the file twice")
            continue
        previous, cited = cluster, citations.of(cluster)
        names = (name, full_name) if name or full_name else (short_name,)
        try:
            case = cluster_case(
                cluster,
                names=names,
                filed=filed,
                source=source,
                citations=cited,
                is_approximate=is_approximate == "t",
                court=courts.get(court, court),
                docket=docket,
            )
        except ValueError:
            run.reject(file.place(line), f"its date_filed is {filed[:40]!r}, not a date")
            continue
        if case:
            without_docket += court is None
            yield case
        elif "".join(names).strip():
            without_address += 1
        else:
            run.reject(file.place(line), f"cluster {cluster} has no name")
    citations.of(None)
    if without_address:
        _log.warning("clusters left out for having no citation and no docket number: %s", f"{without_address:,}")
    if without_docket and Table.DOCKETS in files:
        _log.warning("cases with no court, as their dockets are not in the dump: %s", f"{without_docket:,}")


class _Citations:
    """Citations in the order of their clusters, walked in step with the clusters."""

    def __init__(self, sorted_rows: Iterable[Any], file: BulkFile, run: ImportRun) -> None:
        self._rows, self._file, self._run = iter(sorted_rows), file, run
        self._row: Any = next(self._rows, None)

    def of(self, cluster: int | None) -> list[tuple[str, str, str]]:
        """Rejects those passed over on the way; None is past the last cluster."""
        found, row = [], self._row
        while row and (cluster is None or row[0] <= cluster):
            if row[0] == cluster:
                found.append(row[2:])
            else:
                self._run.reject(self._file.place(row[1]), f"its cluster, {row[0]}, is not in the dump")
            row = next(self._rows, None)
        self._row = row
        return found


def cited_courts(file: BulkFile, run: ImportRun) -> dict[str, str]:
    """Most keep their own. A district of an appellate court, such as "calctapp2d", is cited as the whole court."""
    courts = {row[1]: row[2:] for row in rows(file, run, "", "id citation_string jurisdiction parent_court_id")}

    def cited(own: str) -> str:
        court = own
        for _ in range(_DEEPEST):
            abbreviation, level, parent = courts[court]
            if (known := court_by_id(court)) and known.abbreviation:
                return court
            if not known and abbreviation and (meant := court_written_as(abbreviation)):
                return meant
            if parent not in courts or courts[parent][1] != level:
                break
            court = parent
        return own

    return {court: cited(court) for court in courts}
