"""Index a year's dump by case number, court and day."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import IO

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.edrsr.tables import COURTS, DOCUMENTS, day_of, rows, table_in
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in, import_files
from citeground.documents.tables.packed import reporting_damage, unpacking
from citeground.jurisdictions.ua import benches
from citeground.jurisdictions.ua.decisions import CASE, case_key
from citeground.jurisdictions.ua.rulings import register_of
from citeground.model.authority import Case, Completeness, Coverage, Provenance
from citeground.model.errors import CorpusError
from citeground.model.facts import Fact
from citeground.model.progress import Progress

KIND = "edrsr"
_HIGHEST = {
    **dict.fromkeys(("9901", "9911", "9921", "9931", "9941"), benches.SUPREME_COURT),
    "9951": benches.GRAND_CHAMBER,
    "9999": benches.FORMER_SUPREME_COURT,
}
_INSTANCES = {"1": benches.HIGH_COURT, "2": benches.APPEAL_COURT, "3": benches.LOCAL_COURT}
_COLUMNS = "doc_id", "court_code", "cause_num", "adjudication_date"
_PUBLISHED_AS = re.compile(r"edrsr_data_(20[0-9]{2})\b")
_ROWS_TO_A_REPORT = 1000


def import_dumps(
    paths: Sequence[Path],
    folder: CorpusFolder,
    progress: Progress,
    *,
    as_of: date | None = None,
    all_courts: bool = False,
) -> Counter[str]:
    """Each dump is kept as soon as it is read, so a run that was stopped goes on from the year that it was in."""
    dumps = [_Dump(path, as_of) for path in files_in(paths, "*.zip", "documents*.csv", "documents*.csv.*")]
    for part, count in Counter(dump.part for dump in dumps).items():
        if count > 1:
            raise CorpusError(f"{count} of the files are the dump of {part}; give just the latest")
    counts: Counter[str] = Counter()
    for dump in dumps:
        if not dump.is_in(folder, all_courts):
            reject, advance = progress.reject, progress.advance
            counts += import_files(
                KIND, [dump.path], folder, reject=reject, as_of=as_of, advance=advance, all_courts=all_courts
            )
    return counts


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    for dump in (_Dump(path, run.as_of) for path in paths):
        yield Part(dump.part, dump.facts(run))


class _Dump:
    def __init__(self, path: Path, as_of: date | None) -> None:
        self.path = path
        with self._table(DOCUMENTS) as (file, _, entry):
            _, first = next(rows(file), (0, dict[str, str]()))
        if not all(column in first for column in _COLUMNS):
            raise CorpusError(
                f"{path}: is no dump of the register, whose {DOCUMENTS} is in UTF-8 and opens with "
                f"the columns {', '.join(_COLUMNS)}"
            )
        named, received = _PUBLISHED_AS.match(path.name), _received(first)
        if not named and not received:
            raise CorpusError(f"{path}: its year cannot be told; name it as it was published, edrsr_data_YYYY.zip")
        self.year = int(named[1]) if named else (received or date.min).year
        self._is_whole = bool(named and entry)
        """It is the archive as published, and not some rows of one."""
        self._is_an_extract = not entry and path.name.lower() not in (DOCUMENTS, f"{DOCUMENTS}{path.suffix.lower()}")
        """It was saved under another name, as the rows of one court or one kind of case would be."""
        self.part = str(self.year) if self._is_whole or path.name == DOCUMENTS else f"{self.year} in {path.name}"
        made = as_of or (entry and day_of("{}-{:02}-{:02}".format(*entry.date_time)))
        # An archive that was packed with no date says 1980.
        made = made if made and made.year >= self.year else date.fromtimestamp(path.stat().st_mtime)
        self.source = Provenance(
            id=KIND,
            title="Ukraine's register of court decisions",
            origin=f"https://data.gov.ua, {path.name}" + (f" (CRC {entry.CRC:08x})" if entry else ""),
            as_of=min(made, date(self.year, 12, 31), date.today()),
            may_accuse=True,
        )

    def is_in(self, folder: CorpusFolder, all_courts: bool) -> bool:
        store = folder.store(KIND) if self._is_whole else None
        claims = store.coverages(register_of(self.year, all_courts=all_courts)) if store else ()
        return any(claim.source == self.source for claim in claims)

    @contextmanager
    def _table(self, name: str) -> Iterator[tuple[IO[bytes] | None, IO[bytes], zipfile.ZipInfo | None]]:
        """A table if the dump has it, the file on disk, and the table's entry if that file is an archive."""
        with reporting_damage(str(self.path)), self.path.open("rb") as packed:
            is_an_archive = packed.read(2) == b"PK"
            packed.seek(0)
            if is_an_archive:
                archive = zipfile.ZipFile(packed)
                entry = table_in(archive, name)
                yield archive.open(entry) if entry else None, packed, entry
            elif name == DOCUMENTS:
                with unpacking(packed, str(self.path)) as file:
                    yield file, packed, None
            elif (beside := self.path.with_name(name)).is_file():
                with beside.open("rb") as file:
                    yield file, packed, None
            else:
                yield None, packed, None

    def _courts(self) -> dict[str, str | None]:
        with self._table(COURTS) as (file, _, _entry):
            listed = {row.get("court_code", "").lstrip("0"): row.get("instance_code", "") for _, row in rows(file)}
        return {code: _INSTANCES.get(instance) for code, instance in listed.items()} | _HIGHEST

    def facts(self, run: ImportRun) -> Iterator[Fact]:
        courts = self._courts() if run.all_courts else _HIGHEST
        received: set[date | None] = set()
        has_the_highest, position = False, 0
        with self._table(DOCUMENTS) as (file, packed, entry):
            for count, (line, row) in enumerate(rows(file, None if run.all_courts else _HIGHEST), 1):
                if count % _ROWS_TO_A_REPORT == 0:
                    run.advance(packed.tell() - position)
                    position = packed.tell()
                if not row.get("doc_id", "").isdecimal() or "adjudication_date" not in row:
                    run.reject(f"{self.path}, line {line}", "is not a whole row of the register's dump")
                    continue
                code, key = row["court_code"].lstrip("0"), case_key(row["cause_num"])
                day = day_of(written := row["adjudication_date"])
                if written and not day:
                    run.reject(f"{self.path}, line {line}", f'"{written[:30]}" is no date of the form YYYY-MM-DD')
                elif "\ufffd" in row["cause_num"] and not entry:
                    raise CorpusError(f"{self.path}, line {line}: is not in UTF-8; import the dump as it was published")
                # The register itself has rows with no number or no day, which no citation could reach.
                if day and key != CASE and (run.all_courts or code in _HIGHEST):
                    received.add(_received(row))
                    has_the_highest = has_the_highest or code in _HIGHEST
                    yield Case(
                        keys=(key,),
                        names=(f"справа № {key.removeprefix(CASE)}",),
                        source=self.source,
                        court=courts.get(code),
                        year=day.year,
                        decided=day,
                        record=f"{KIND}:{row['doc_id']}",
                    )
        days = [day for day in received if day and day.year == self.year]
        if not days or self._is_an_extract:
            return
        first, last = (date(self.year, 1, 1), self.source.as_of) if self._is_whole else (min(days), max(days))
        for all_courts in (False,) * has_the_highest + (True,) * run.all_courts:
            yield Coverage(
                collection=register_of(self.year, all_courts=all_courts),
                completeness=Completeness.NEAR_COMPLETE,
                source=self.source,
                since=first,
                until=last + timedelta(days=1),
            )


def _received(row: dict[str, str]) -> date | None:
    return day_of(row.get("receipt_date") or row["adjudication_date"])
