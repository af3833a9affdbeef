"""Import a publisher's files into the corpus."""

import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from importlib import import_module
from pathlib import Path

from citeground.corpus.ages import DUMP
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.reader import Store
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import OWN_FILES, OWN_TABLES
from citeground.model.errors import CorpusError, TableError
from citeground.model.files import make_folder

IMPORTERS = {
    "cap": ("cap.importer", "cap"),
    "courtlistener": ("courtlistener.bulk", DUMP),
    "rada": ("rada.importer", "rada"),
    "edrsr": ("edrsr.importer", "edrsr"),
    "uslm": ("uslm", "us-code"),
    "ecfr": ("ecfr", "ecfr"),
    "jsonl": ("own_tables", OWN_TABLES),
    "documents": ("own_files", OWN_FILES),
    "csv": ("own_tables", OWN_TABLES),
}
"""For each kind of file, the module under `sources` whose `parts(paths, run)` reads it, and the store it fills."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportRun:
    """What an importer is given besides its files."""

    reject: Callable[[str, str], object]
    """Report a bad row by its place ("cases.csv, line 12") and cause. The import goes on without it."""
    scratch: Path
    """An empty folder for working files, on the corpus's disk."""
    as_of: date | None = None
    """The date of files that do not state their own."""
    advance: Callable[[int], object] = field(default=lambda _: None)
    """Report that so many more bytes of the files have been read."""
    date_held: Callable[[str], date | None] = field(default=lambda _: None)
    """The date of the facts that the part of this name held when the import began."""
    store: Store | None = None
    """The store as it was then, for an importer that merges its files with what is held."""
    all_courts: bool = False
    """Take every court of a register, and not only the highest."""


def files_in(paths: Sequence[Path], *patterns: str) -> list[Path]:
    """The paths, with each folder replaced by the files under it whose names match a pattern."""
    files = []
    for path in paths:
        if path.is_dir():
            # `rglob` would pass over a folder that it may not read.
            below = (Path(folder, name) for folder, _, names in os.walk(path, onerror=_raise) for name in names)
            visible = (file for file in sorted(below) if not file.name.startswith((".", "~$")))
            found = [file for file in visible if file.is_file() and any(map(Path(file.name.lower()).match, patterns))]
            if not found:
                raise CorpusError(f"{path}: this folder has no {' or '.join(patterns)}")
            files += found
        elif path.exists():
            files.append(path)
        else:
            raise CorpusError(f"{path}: no such file")
    return list(dict.fromkeys(files))


def _raise(error: OSError) -> None:
    raise error


def import_files(
    kind: str,
    paths: Sequence[Path],
    folder: CorpusFolder,
    *,
    reject: Callable[[str, str], object],
    as_of: date | None = None,
    advance: Callable[[int], object] = lambda _: None,
    all_courts: bool = False,
) -> Counter[str]:
    """All of the files or, if one cannot be read at all, none. Returns the rows written, by table."""
    module, store = IMPORTERS[kind]
    read: Callable[[Sequence[Path], ImportRun], Iterator[Part]] = import_module(
        f"citeground.corpus.sources.{module}"
    ).parts
    scratch = _scratch(folder, store)

    def date_held(part: str) -> date | None:
        return Store(folder.store_path(store)).date_of(part)

    def parts() -> Generator[Part, None, None]:
        # This runs under the store's lock, so whatever is in the folder was left by an import that was killed.
        shutil.rmtree(scratch, ignore_errors=True)
        make_folder(scratch)
        try:
            _sort_in(scratch)
            run = ImportRun(reject=reject, scratch=scratch, as_of=as_of, advance=advance, date_held=date_held)
            yield from read(paths, replace(run, all_courts=all_courts, store=Store(folder.store_path(store))))
        finally:
            _sort_in(None)
            shutil.rmtree(scratch, ignore_errors=True)

    try:
        with closing(parts()) as read_parts:
            return write_parts(folder.store_path(store), read_parts, leaves_no_trace=True)
    except TableError as error:
        raise CorpusError(f"{error}; nothing was imported") from error
    except OSError as error:
        place = error.filename or folder.path
        raise CorpusError(f"{place}: {error.strerror or error}; nothing was imported") from error


def room_to_import(kind: str, folder: CorpusFolder) -> int:
    """The free bytes on the corpus's disk, with those that a killed import left and the next one takes back."""
    store = IMPORTERS[kind][1]
    left = [*_scratch(folder, store).glob("*"), Path(f"{folder.store_path(store)}-wal")]
    return shutil.disk_usage(folder.path).free + sum(file.stat().st_size for file in left if file.is_file())


def _scratch(folder: CorpusFolder, store: str) -> Path:
    return folder.path / f".{store}.scratch"


def _sort_in(folder: Path | None) -> None:
    """SQLite would sort gigabytes in the system's temporary folder, which can be small. This is for the process."""
    # It is only a preference: SQLite goes back to its own places if the folder cannot be named or is gone.
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.Error, UnicodeError):
        quoted = str(folder.absolute() if folder else "").replace("'", "''")
        db.execute(f"PRAGMA temp_store_directory = '{quoted}'")
