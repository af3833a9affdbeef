"""The format of a search index: one SQLite file, which can always be made again from its origin."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citeground.model.errors import CorpusError

APPLICATION_ID = int.from_bytes(b"CGSX")
FORMAT_VERSION = 1
_SECONDS_TO_WAIT = 60

# No id is used twice, so one that another process still holds can never mean another entry.
TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE fact (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE part (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, state TEXT NOT NULL, entries INTEGER NOT NULL
);
-- `keys` and `cites` are JSON lists. `digest` is of the indexed words.
CREATE TABLE entry (
    id INTEGER PRIMARY KEY AUTOINCREMENT, part INTEGER NOT NULL, digest TEXT NOT NULL, ref TEXT NOT NULL,
    kind TEXT NOT NULL, record TEXT NOT NULL, source TEXT NOT NULL, role TEXT NOT NULL, keys TEXT NOT NULL, name TEXT,
    jurisdiction TEXT, court TEXT, first TEXT, last TEXT, UNIQUE (part, ref)
);
CREATE INDEX entry_record ON entry (record);
CREATE INDEX entry_court ON entry (court, jurisdiction);
-- Apart, so that a filter reads few pages. `text` is UTF-8, deflated by zlib.
CREATE TABLE body (id INTEGER PRIMARY KEY, cites TEXT NOT NULL, text BLOB NOT NULL);
CREATE VIRTUAL TABLE words USING fts5(stems, content='', tokenize='porter unicode61 remove_diacritics 2');
-- By digest, so that a text which is indexed again is not embedded again.
CREATE TABLE vector (digest TEXT PRIMARY KEY, floats BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def connect(path: Path, to_write: bool = False) -> sqlite3.Connection:
    if to_write:
        make_private(path)
    # SQLite cannot make its lock files in a folder that is only for reading.
    is_frozen = not to_write and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    uri = f"{path.resolve().as_uri()}?mode={'rwc' if to_write else 'ro'}&immutable={is_frozen:d}"
    return sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT, check_same_thread=False, isolation_level=None)


def make_private(path: Path) -> None:
    """SQLite would make the file readable by all. One that exists is not opened: closing it drops SQLite's locks."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def is_of_this_format(db: sqlite3.Connection, path: Path) -> bool:
    """False for a blank or an older one. Raises for one that this release must leave alone."""
    application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application == APPLICATION_ID:
        refuse_a_newer(version, path)
    return bool(application == APPLICATION_ID and version == FORMAT_VERSION)


def refuse_a_newer(version: int, path: Path) -> None:
    if version > FORMAT_VERSION:
        raise CorpusError(
            f"{path}: has format {version}, from a newer citeground; upgrade, or run citeground corpus index --rebuild"
        )


def delete(path: Path) -> None:
    delete_links(path)
    for file in (Path(f"{path}-wal"), Path(f"{path}-shm"), path):
        file.unlink(missing_ok=True)


def delete_links(path: Path) -> None:
    """The approximate index of its vectors, which holds a copy of each."""
    for suffix in (".usearch", ".draft"):
        path.with_suffix(suffix).unlink(missing_ok=True)


@contextmanager
def explained(path: Path, done: str = "written") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        is_outside = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        if isinstance(error, OSError) or is_outside:
            cause = getattr(error, "strerror", None) or error
            raise CorpusError(f"{path}: the search index cannot be {done} ({cause})") from error
        raise damaged(path, error) from error


def damaged(path: Path, cause: object) -> CorpusError:
    return CorpusError(f"{path}: the search index cannot be used ({cause}); run citeground corpus index --rebuild")
