"""Download CourtListener's latest dump, without its opinions, and import it."""

import shutil
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.courtlistener.bucket import Listed, latest_dump
from citeground.corpus.sources.courtlistener.bulk.unpacking import DamagedFile
from citeground.corpus.sources.large_files import bytes_held, complete, place_for
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sync.fetching import Download
from citeground.corpus.sync.importing import IMPORTERS, import_files, room_to_import
from citeground.model.errors import CorpusError
from citeground.model.files import make_folder
from citeground.model.progress import Progress

_KIND = "courtlistener"
_DOWNLOADS = ".courtlistener-downloads"
# The join's tables and the store's log, for each byte downloaded. They take about 0.7 kB to a case, and a dump of
# some ten million cases is 8 GB; the rest is a margin for longer names.
_ROOM_TO_IMPORT = 1.5


def download(folder: CorpusFolder) -> Download:
    """Run it even if its size is 0: a killed run may have left only the import to do, or only the clearing up."""
    bucket = _bucket()
    files = latest_dump(bucket)
    day, held = files[0].day, _held_dump(folder)
    if held and held >= day:
        title = f"CourtListener's dump of {held} (already in the corpus)"
        return Download(title=title, size=0, is_estimate=False, run=lambda _: _clear(folder))
    return Download(
        title=f"CourtListener's dump of {day}",
        size=_bytes_missing(folder, files),
        is_estimate=False,
        run=partial(_run, bucket, files, folder),
    )


def newer_dump(folder: CorpusFolder) -> date | None:
    """The date of a dump later than the corpus's. If the corpus has none, nothing is asked and this is None."""
    if not (held := _held_dump(folder)):
        return None
    day = latest_dump(_bucket())[0].day
    return day if day > held else None


def _bucket() -> Publisher:
    return Publisher("CourtListener's bulk data", "COURTLISTENER_BULK", quota=Quota(5, 1))


def _held_dump(folder: CorpusFolder) -> date | None:
    """One that was imported without its dockets has no courts, and does not count."""
    store = folder.store(IMPORTERS[_KIND][1])
    return next((tally.source.as_of for tally in store.tallies() if tally.court), None) if store else None


def _local(folder: CorpusFolder, file: Listed) -> Path:
    return place_for(file, folder.path / _DOWNLOADS)


def _bytes_missing(folder: CorpusFolder, files: Sequence[Listed]) -> int:
    return sum(file.size - bytes_held(file, _local(folder, file)) for file in files)


def _clear(folder: CorpusFolder) -> None:
    shutil.rmtree(folder.path / _DOWNLOADS, ignore_errors=True)


def _run(bucket: Publisher, files: Sequence[Listed], folder: CorpusFolder, progress: Progress) -> None:
    paths = [_local(folder, file) for file in files]
    try:
        make_folder(folder.path)
        for stale in set((folder.path / _DOWNLOADS).glob("*")) - {path.parent for path in paths}:
            shutil.rmtree(stale, ignore_errors=True)
        _require_room(folder, files)
        progress.begin("downloading", _bytes_missing(folder, files))
        for file in files:
            complete(bucket, file, _local(folder, file), progress)
    except OSError as error:
        raise CorpusError(f"{folder.path}: {error.strerror or error}; the next fetch goes on from here") from error
    progress.begin("importing", size := sum(file.size for file in files))
    try:
        import_files(_KIND, paths, folder, reject=progress.reject, advance=progress.advance)
    except DamagedFile as error:
        error.path.unlink()  # Or every later run would stop at it.
        raise
    progress.advance(size)
    _clear(folder)


def _require_room(folder: CorpusFolder, files: Sequence[Listed]) -> None:
    needed = _bytes_missing(folder, files) + _ROOM_TO_IMPORT * sum(file.size for file in files)
    free = room_to_import(_KIND, folder)
    if free < needed:
        raise CorpusError(
            f"{folder.path}: downloading and importing need about {needed / 1e9:,.1f} GB, and its disk has "
            f"{free / 1e9:,.1f} GB free; make room, or name another folder with --corpus"
        )
