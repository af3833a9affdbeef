"""Change a store, all at once or not at all."""

import logging
import os
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from citeground.corpus.store import schema
from citeground.corpus.store.connection import require_a_store
from citeground.corpus.store.rows import TABLE_OF, PartRows, caption_words
from citeground.model.authority import Text, TextKind
from citeground.model.errors import CorpusError
from citeground.model.facts import Fact
from citeground.model.files import make_folder
from citeground.model.keys import split_key

_log = logging.getLogger("citeground")

_SECONDS_TO_WAIT_FOR_A_WRITER = 20
_SECONDS_TO_WAIT_FOR_A_READER = 2
_CACHE_KIB = 64_000
# Writing a store anew takes twice its size in free space.
_MOST_BYTES_TO_WRITE_ANEW = 1_000_000_000


@dataclass(frozen=True, slots=True)
class Part:
    """Facts that stand or fall together. Writing a part replaces the one of the same name."""

    name: str
    facts: Iterable[Fact]


def write_parts(
    path: Path, parts: Iterable[Part], written: datetime | None = None, *, leaves_no_trace: bool = False
) -> Counter[str]:
    """Write them in one transaction, while readers go on with the store as it was. Returns the rows, by table.

    What a part replaces is overwritten with zeros. `leaves_no_trace` also clears the stray copies that SQLite keeps,
    which takes a pass over the whole store.
    """
    has_replaced = False
    moment = (written or datetime.now(UTC)).isoformat(timespec="seconds")
    counts: dict[str, dict[str, int]] = {}
    with _opened(path) as db:
        db.execute("BEGIN IMMEDIATE")
        try:
            for part in parts:
                has_replaced |= _remove(db, part.name)
                counts[part.name] = _add(db, part, moment)
            db.execute("COMMIT")
        finally:
            # The log of a large import is as large as the store, and that of a failed one may have filled the disk.
            # A reader who holds it up only delays this.
            with suppress(sqlite3.OperationalError):
                db.rollback()
                db.execute("PRAGMA busy_timeout = 0")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if has_replaced and leaves_no_trace:
            _erase_traces(db, path)
    return sum(map(Counter, counts.values()), Counter())


def _erase_traces(db: sqlite3.Connection, path: Path) -> None:
    """The index of captions only marks a name as deleted, and a page that was split keeps copies of its rows."""
    try:
        db.execute(f"PRAGMA busy_timeout = {1000 * _SECONDS_TO_WAIT_FOR_A_READER}")
        db.execute("INSERT INTO caption (caption) VALUES ('optimize')")
        if path.stat().st_size <= _MOST_BYTES_TO_WRITE_ANEW:
            db.execute("VACUUM")
        is_held_up, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        cause = "another citeground is reading it" if is_held_up else None
    except sqlite3.OperationalError as error:
        cause = str(error)
    if cause:
        _log.warning("%s: what was replaced is not yet erased from the disk (%s); import again later", path, cause)


def compact(path: Path) -> None:
    """Make a store one small file, fit to be shipped and never changed."""
    with _opened(path) as db:
        db.execute("INSERT INTO caption (caption) VALUES ('optimize')")
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("VACUUM")


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        make_folder(path.parent)
    except OSError as error:
        raise CorpusError(f"{path.parent}: cannot be made ({error.strerror})") from error
    try:
        _make_if_absent(path)
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, isolation_level=None)) as db:
            require_a_store(db, path)
            _keep_a_log(db)
            db.executescript(f"PRAGMA cache_size = -{_CACHE_KIB}; PRAGMA secure_delete = ON")
            yield db
    except sqlite3.Error as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        cause = "another citeground is writing to it; try again later" if is_busy else error
        raise CorpusError(f"{path}: cannot be written ({cause}); it is unchanged") from error


def _make_if_absent(path: Path) -> None:
    """A store appears with its tables, so an empty file is always a fault. SQLite's own files take its permissions."""
    try:
        if path.exists():
            return
        descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
        try:
            os.close(descriptor)
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                db.executescript(
                    f"""PRAGMA journal_mode = MEMORY; BEGIN; {schema.TABLES}
                    PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {schema.FORMAT_VERSION};
                    COMMIT"""
                )
            # Unlike a move, a link cannot replace the store that another process has just made. FAT has no links.
            with suppress(OSError):
                os.link(draft, path)
            if not path.exists():
                Path(draft).rename(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise CorpusError(f"{path}: cannot be written ({error.strerror})") from error


def _keep_a_log(db: sqlite3.Connection) -> None:
    """Where two make the same store at once, SQLite refuses this to one of them without waiting."""
    for _ in range(50):
        with suppress(sqlite3.OperationalError):
            db.execute("PRAGMA journal_mode = WAL")
            return
        time.sleep(0.02)
    db.execute("PRAGMA journal_mode = WAL")


def _add(db: sqlite3.Connection, part: Part, moment: str) -> dict[str, int]:
    [first] = db.execute("SELECT coalesce(max(id), 0) + 1 FROM decision").fetchone()
    row = db.execute("INSERT INTO part VALUES (NULL, ?, ?, 0, ?, 0)", (part.name, moment, first)).lastrowid
    rows = PartRows(db, row or 0, first)
    counts = rows.write(_with_remarks(part.facts))
    totals = sum(counts.values()), rows.last_decision, row
    db.execute("UPDATE part SET facts = ?, last_decision = ? WHERE id = ?", totals)
    return counts


def _with_remarks(facts: Iterable[Fact]) -> Iterator[Fact]:
    """What an opinion says of other cases is in its own part, and so comes and goes with it."""
    for fact in facts:
        yield fact
        if isinstance(fact, Text) and fact.kind is not TextKind.PROVISION:
            from citeground.corpus.citator.remarks import remarks_in  # Slow to load, and most parts have no opinion.

            yield from remarks_in(fact)


def _remove(db: sqlite3.Connection, name: str) -> bool:
    """False if there is no such part."""
    held = db.execute("SELECT id, first_decision, last_decision FROM part WHERE name = ?", (name,)).fetchone()
    if not held:
        return False
    part, first, last = held
    tables = {table for (table,) in db.execute("SELECT kind FROM tally WHERE part = ?", (part,))}
    for table in (tables & set(TABLE_OF.values()) - {"decision"}) | {"tally"}:
        db.execute(f"DELETE FROM {table} WHERE part = ?", (part,))
    db.execute("DELETE FROM part WHERE id = ?", (part,))
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'decision_detail'").fetchone():
        db.execute("DELETE FROM decision_detail WHERE id BETWEEN ? AND ?", (first, last))
    if db.execute("SELECT 1 FROM decision WHERE id < ? OR id > ?", (first, last)).fetchone():
        _remove_decisions(db, first, last)
    else:  # A bulk import replaces millions, and is alone in its store.
        db.execute("INSERT INTO caption (caption) VALUES ('delete-all')")
        db.execute("DELETE FROM address")
        db.execute("DELETE FROM decision")
    return True


def _remove_decisions(db: sqlite3.Connection, first: int, last: int) -> None:
    at_address = "collection = (SELECT id FROM collection WHERE key = ?) AND number = ? AND decision = ?"
    for row, keys, names in db.execute("SELECT id, keys, names FROM decision WHERE id BETWEEN ? AND ?", (first, last)):
        db.execute("INSERT INTO caption (caption, rowid, names) VALUES ('delete', ?, ?)", (row, caption_words(names)))
        db.executemany(f"DELETE FROM address WHERE {at_address}", [(*split_key(key), row) for key in keys.split("\n")])
    db.execute("DELETE FROM decision WHERE id BETWEEN ? AND ?", (first, last))
