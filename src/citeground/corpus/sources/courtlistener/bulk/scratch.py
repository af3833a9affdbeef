"""A database to join a dump's tables in, as they are too large for memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_CACHE_KIB = 200_000


@contextmanager
def scratch_database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -{_CACHE_KIB}; BEGIN"
            )
            yield db
    finally:
        path.unlink(missing_ok=True)
