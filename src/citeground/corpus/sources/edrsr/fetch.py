"""Download the register's yearly dumps, and index each before the next is begun."""

import shutil
import tomllib
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.edrsr.importer import KIND, import_dumps
from citeground.corpus.sources.large_files import bytes_held, complete, place_for
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sync.fetching import Download
from citeground.jurisdictions.ua.rulings import register_of
from citeground.model.errors import CitegroundError, CorpusError, SourceError
from citeground.model.progress import Progress

_DUMPS = tomllib.loads(Path(__file__).with_name("dumps.toml").read_text(encoding="utf-8"))
_DOWNLOADS = ".edrsr-downloads"
_FIRST_YEAR_OF_THE_SUPREME_COURT = 2018
_FRESH_FOR = timedelta(days=7)


class _Archive(NamedTuple):
    name: str
    path: str
    size: int
    etag: str | None


def download(folder: CorpusFolder, since: date | None = None, *, all_courts: bool = False) -> Download:
    """A year that cannot be had is reported when the rest are fetched."""
    portal = Publisher("Ukraine's open data portal", "EDRSR_DUMPS", quota=Quota(2, 1))
    first = since.year if since else _FIRST_YEAR_OF_THE_SUPREME_COURT
    archives, failures = [], {}
    for year in range(date.today().year, max(first, int(min(_DUMPS))) - 1, -1):
        try:
            archives += [] if _is_held(folder, year, all_courts) else [_listed(portal, year)]
        except SourceError as error:
            failures[f"the register's dump of {year}"] = str(error)
    downloads = folder.path / _DOWNLOADS
    unlisted = f", without {len(failures)} whose size could not be had" if failures else ""
    return Download(
        title=f"{len(archives)} of the yearly dumps of Ukraine's register of court decisions{unlisted}",
        size=sum(each.size - bytes_held(each, place_for(each, downloads)) for each in archives),
        is_estimate=False,
        run=partial(_run, portal, archives, failures, folder, all_courts),
    )


def _is_held(folder: CorpusFolder, year: int, all_courts: bool) -> bool:
    store = folder.store(KIND)
    claims = store.coverages(register_of(year, all_courts=all_courts)) if store else ()
    wanted = min(date(year, 12, 31), date.today() - _FRESH_FOR)
    return any(claim.since == date(year, 1, 1) and claim.until and claim.until > wanted for claim in claims)


def _listed(portal: Publisher, year: int) -> _Archive:
    name = f"edrsr_data_{year}.zip"
    if str(year) not in _DUMPS:
        raise SourceError(f"its address is not known; download {name} from data.gov.ua, and import it")
    data_set, resource = _DUMPS[str(year)]
    path = f"/dataset/{data_set}/resource/{resource}/download/{name}"
    with portal.stream("GET", path, headers={"Accept-Encoding": "identity", "Range": "bytes=0-0"}) as answer:
        headers = answer.headers if answer else dict[str, str]()
        size = headers.get("Content-Range", "").rpartition("/")[2] or headers.get("Content-Length", "")
        if not size.isdecimal():
            raise SourceError(f"{portal.title}: {name} is not at its address; download it from there, and import it")
        return _Archive(name, path, int(size), headers.get("ETag"))


def _run(
    portal: Publisher,
    archives: Sequence[_Archive],
    failures: dict[str, str],
    folder: CorpusFolder,
    all_courts: bool,
    progress: Progress,
) -> None:
    downloads = folder.path / _DOWNLOADS
    for place, cause in failures.items():
        progress.reject(place, cause)
    if not failures:
        for stale in set(downloads.glob("*")) - {place_for(each, downloads).parent for each in archives}:
            shutil.rmtree(stale, ignore_errors=True)
    for archive in archives:
        path = place_for(archive, downloads)
        try:
            progress.begin(f"downloading {archive.name}", archive.size - bytes_held(archive, path))
            complete(portal, archive, path, progress)
        except SourceError as error:
            progress.reject(archive.name, str(error))
            continue
        except OSError as error:
            raise CorpusError(f"{folder.path}: {error.strerror or error}; the next fetch goes on from here") from error
        progress.begin(f"importing {archive.name}", archive.size)
        # To bring a year up to date must not drop the courts that it was imported with.
        store, year = folder.store(KIND), int(path.stem[-4:])
        had_all = bool(store and store.coverages(register_of(year, all_courts=True)))
        try:
            import_dumps([path], folder, progress, all_courts=all_courts or had_all)
        except CitegroundError as error:
            progress.reject(archive.name, str(error))
        shutil.rmtree(path.parent, ignore_errors=True)
