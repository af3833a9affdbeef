"""Open one store's file, and query it."""

import sqlite3
import threading
import weakref
from datetime import date
from pathlib import Path
from typing import Any

from citeground.corpus.store import schema
from citeground.model.authority import Provenance
from citeground.model.errors import CorpusError

IN_COLLECTION = "collection = (SELECT id FROM collection WHERE key = ?)"


def require_a_store(db: sqlite3.Connection, path: Path) -> None:
    """Raise if the file is not a store that this release can use. A new store has its tables when it appears."""
    facts = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = db.execute(facts).fetchone()
    if not tables:
        raise CorpusError(f"{path}: is empty, so what it held is lost; copy it again, or delete it and import again")
    if application != schema.APPLICATION_ID:
        raise CorpusError(f"{path}: is not a citeground corpus")
    if version > schema.FORMAT_VERSION:
        raise CorpusError(f"{path}: has format {version}, from a newer citeground; upgrade to read it")


class Connection:
    """One that `is_frozen` has no writer, and is safe to share between threads."""

    def __init__(self, path: Path, is_frozen: bool = False) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._sources: dict[int, Provenance] = {}
        self._is_frozen = is_frozen
        self._tables: set[str] | None = None
        self._is_empty: dict[str, bool] = {}
        try:
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable={is_frozen:d}"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False, isolation_level=None)
            weakref.finalize(self, self._db.close)
            require_a_store(self._db, path)
        except sqlite3.Error as error:
            raise CorpusError(f"{path}: cannot be opened as a corpus ({error})") from error

    def hold_still(self) -> int:
        """Show no later change until `let_go`. The number returned differs after each change."""
        self.rows("BEGIN")
        self.rows("SELECT 1 FROM part LIMIT 1")
        return int(self.rows("PRAGMA data_version")[0][0])

    def let_go(self) -> None:
        self._db.rollback()
        self._tables = None

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except UnicodeEncodeError:
            return []  # A key with a lone surrogate in it is in no store.
        except sqlite3.Error as error:
            raise CorpusError(f"{self.path}: cannot be read as a corpus ({error})") from error

    def source(self, row: int) -> Provenance:
        if row not in self._sources:
            [(_, slug, title, origin, day, accuses)] = self.rows("SELECT * FROM source WHERE id = ?", row)
            self._sources[row] = Provenance(
                id=slug, title=title, origin=origin, as_of=date.fromisoformat(day), may_accuse=bool(accuses)
            )
        return self._sources[row]

    def has(self, table: str) -> bool:
        if self._tables is None:
            tables = {name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
            # A writer may add one at any time, but not while the store is held still.
            self._tables = tables if self._is_frozen or self._db.in_transaction else None
            return table in tables
        return table in self._tables

    def lacks(self, table: str) -> bool:
        """Known only of a frozen store. Each built-in one fills few tables, and asking the rest costs as much."""
        if self._is_frozen and table not in self._is_empty:
            self._is_empty[table] = not (self.has(table) and self.rows(f"SELECT 1 FROM {table} LIMIT 1"))
        return self._is_empty.get(table, False)


def stored_day(stored: str | None) -> date | None:
    return date.fromisoformat(stored) if stored else None
