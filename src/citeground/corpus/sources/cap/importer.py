"""Import volumes: the publisher's zips, their unzipped folders, or tables of cases alone."""

import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any, cast

from citeground.corpus.sources.cap.texts import case_texts
from citeground.corpus.sources.cap.volumes import collection_of, split_record, volume_facts
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.model.authority import Case
from citeground.model.errors import CorpusError
from citeground.model.facts import Fact

_TABLE = "CasesMetadata.json"
# 148-2.zip/metadata/CasesMetadata.json    148-2/CasesMetadata.json
_SECOND_FOLDER = re.compile(r"[/\\][0-9]+-[2-9](?:\.zip)?(?:[/\\]metadata)?[/\\][^/\\]+$", re.IGNORECASE)
_LARGEST_FILE = 200_000_000

_File = Path | zipfile.Path


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    names = _PartNames(run)
    for path in files_in(paths, "*.zip", "casesmetadata*.json", "casesmetadata*.json.gz"):
        try:
            if zipfile.is_zipfile(path):
                yield from _zipped(path, run, names)
            else:
                yield from _volume(path.absolute(), run, names)
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
            raise CorpusError(f"{path}: cannot be unpacked ({error}); nothing was imported") from error
        run.advance(path.stat().st_size)


class _PartNames:
    """Some volumes are in two folders, "148" and "148-2", and nothing in either says so."""

    def __init__(self, run: ImportRun) -> None:
        self._store = run.store
        self._held: dict[str, set[str]] = {}

    def choose(self, collection: str, facts: Sequence[Fact]) -> str:
        """The first under which these facts would replace no case that they lack."""
        cases = _addresses(facts)
        names = (f"{collection}, folder {number}" if number > 1 else collection for number in count(1))
        name = next(name for name in names if self._cases_of(name) <= cases)
        self._held[name] = cases
        return name

    def _cases_of(self, name: str) -> set[str]:
        if name in self._held or not self._store:
            return self._held.get(name, set())
        return _addresses(takewhile(lambda fact: isinstance(fact, Case), self._store.facts_in(name)))


def _addresses(facts: Iterable[Fact]) -> set[str]:
    return {fact.keys[0] for fact in facts if isinstance(fact, Case)}


def _zipped(path: Path, run: ImportRun, names: _PartNames) -> Iterator[Part]:
    with zipfile.ZipFile(path) as archive:
        tables = [name for name in archive.namelist() if name.rpartition("/")[2] == _TABLE]
        if not tables:
            raise CorpusError(f"{path}: has no {_TABLE}, so is no volume of the Caselaw Access Project")
        for name in tables:
            yield from _volume(zipfile.Path(archive, name), run, names)


def _volume(table: _File, run: ImportRun, names: _PartNames) -> Iterator[Part]:
    rows = _json(table)
    if not isinstance(rows, list) or not (collection := collection_of(rows)):
        raise CorpusError(f"{table}: is no table of cases in a known reporter; nothing was imported")
    beside = _parent(table)
    about = beside / "VolumeMetadata.json"
    volume = _json(about) if about.is_file() else {}
    # A thick volume was bound, and scanned, in two parts.
    sequel = volume.get("id") if isinstance(volume, dict) and volume.get("second_part_of_id") else None
    is_whole = not sequel and not _SECOND_FOLDER.search(str(table))
    facts = volume_facts(
        collection, rows, lambda number, cause: run.reject(f"{table}, case {number}", cause), is_whole=is_whole
    )
    if facts:
        yield Part(f"{collection} ({sequel})" if sequel else names.choose(collection, facts), facts)
    folder = (_parent(beside) if beside.name == "metadata" else beside) / "html"
    for record in (fact.record for fact in facts if isinstance(fact, Case) and fact.record and folder.is_dir()):
        page = folder / f"{split_record(record)[1]}.html"
        try:
            yield Part(record, case_texts(record, _bytes(page) if page.is_file() else b""))
        except ValueError as error:
            run.reject(str(page), str(error) if page.is_file() else "it is missing")


def _parent(file: _File) -> _File:
    return cast(_File, file.parent)


def _bytes(file: _File) -> bytes:
    with file.open("rb") as packed, gzip.open(packed) if file.name.endswith(".gz") else packed as stream:
        data = stream.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise CorpusError(f"{file}: is over {_LARGEST_FILE // 10**6} MB; nothing was imported")
    return data


def _json(file: _File) -> Any:
    data = _bytes(file)
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        cause = "is a zip that was cut short" if data.startswith(b"PK") else f"is not JSON ({error})"
        raise CorpusError(f"{file}: {cause}; nothing was imported") from error
