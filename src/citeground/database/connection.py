"""Open the database, and bring its tables up to date."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from citeground.corpus import settings
from citeground.model.errors import DatabaseError

_SECONDS_FOR_A_LOCK = 30


class Database:
    """`location` is a file or a URL (default: $CITEGROUND_DATABASE, or a file in the user's data folder).

    Safe to share between threads.
    """

    def __init__(self, location: str | os.PathLike[str] | None = None) -> None:
        url = _url(os.fspath(location or settings.database_location()))
        self._is_sqlite = url.get_backend_name() == "sqlite"
        self.name = (url.database or "") if self._is_sqlite else url.set(query={}).render_as_string()
        """With no password."""
        self._engine = _sqlite_engine(url) if self._is_sqlite else _server_engine(url)
        # SQLite's own wait for a lock is a series of sleeps, in which a busy process's threads starve.
        self._turn = threading.Lock() if self._is_sqlite else nullcontext()
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is committed unless it raises."""
        with self._turn, self.reading() as connection, connection.begin():
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        with self.writing() as connection:
            held = MigrationContext.configure(connection).get_current_revision()
            if held and held not in known:
                raise DatabaseError(f"{self.name}: is of a newer citeground, or of another program; upgrade to open it")
            if not held and inspect(connection).get_table_names():
                raise DatabaseError(f"{self.name}: holds other tables; give the service a database of its own")
            if held != known[0]:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """SQLAlchemy's own message would repeat the statement's values."""
        try:
            yield
        except (DBAPIError, PoolTimeout) as error:
            cause = str(getattr(error, "orig", "it is too busy")).strip().partition("\n")[0]
            raise DatabaseError(f"{self.name}: the database cannot be used ({cause})") from error


def _url(location: str) -> URL:
    try:
        url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    except (ArgumentError, ValueError):
        raise DatabaseError("the database must be a file, or a URL such as sqlite:///service.sqlite") from None
    if url.get_backend_name() != "sqlite":
        return url
    if url.database in (None, "", ":memory:"):
        raise DatabaseError("the database must be a file, which every worker and the keys command can open")
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def _sqlite_engine(url: URL) -> Engine:
    path = Path(url.database or "")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a file drops this process's locks on it, so one that exists is left to SQLite.
        if not path.exists():
            path.touch(mode=0o600)
    except (OSError, ValueError) as error:
        raise DatabaseError(f"{path}: the database cannot be made ({getattr(error, 'strerror', error)})") from error
    engine = create_engine(url, connect_args={"timeout": _SECONDS_FOR_A_LOCK})

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _record: object) -> None:
        for pragma in "journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON":
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _server_engine(url: URL) -> Engine:
    try:
        return create_engine(url, pool_pre_ping=True)
    except (ArgumentError, ImportError) as error:
        raise DatabaseError(f"no driver for {url.drivername} databases is installed ({error})") from error
