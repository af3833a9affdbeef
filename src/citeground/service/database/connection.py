"""Open the database, bring its tables up to date, and begin transactions."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Executable, Row, Table, inspect
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from citeground import settings
from citeground.model.errors import DatabaseError
from citeground.service.database.engines import SQLITE, engine_for, name_of, url_of

if TYPE_CHECKING:
    from alembic.config import Config

REVISION = "0008"
"""The latest in `migrations/`. Knowing it spares each process Alembic's 8 MB, unless there is work for that."""

# For each kind of transaction, what begins it in SQLite and in PostgreSQL.
_READING = ("BEGIN",), ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",)
_WRITING = (
    ("PRAGMA synchronous = FULL", "BEGIN IMMEDIATE"),
    ("SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "SELECT pg_advisory_xact_lock(1667855461)"),
)
_COUNTING = (
    ("PRAGMA synchronous = NORMAL", "BEGIN IMMEDIATE"),
    ("SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "SET LOCAL synchronous_commit = off"),
)
_COUNTING_ONCE = ("PRAGMA synchronous = NORMAL",), _COUNTING[1]


class Database:
    """`location` is a file or a URL (default: $CITEGROUND_DATABASE, or a file in the user's data folder).

    Safe to share between threads. Unless it `may_be_new`, a slip in its name is refused, and makes nothing.
    """

    def __init__(self, location: str | os.PathLike[str] | None = None, *, may_be_new: bool = True) -> None:
        url = url_of(os.fspath(location or settings.database_location()))
        self._is_sqlite, self.name = url.get_backend_name() == SQLITE, name_of(url)
        if self._is_sqlite and not may_be_new and not Path(self.name).is_file():
            raise DatabaseError(f"{self.name}: no such database; citeground serve makes one")
        self._engine = engine_for(url)
        # SQLite's own wait for a lock is a series of sleeps, in which a busy process's threads starve.
        self._turn = threading.Lock()
        try:
            self._migrate(may_be_new)
        except DatabaseError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """The database as it is at one moment."""
        return self._transaction(_READING, in_turn=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """One at a time over all workers, so what it has read stays true. It is on the disk when this ends."""
        return self._transaction(_WRITING, in_turn=True)

    def counting(self) -> AbstractContextManager[Connection]:
        """For the sums that each request adds to. It survives a crash of the service, but may not a power cut."""
        return self._transaction(_COUNTING, in_turn=self._is_sqlite)

    def count(self, statement: Executable, values: Mapping[str, object]) -> Sequence[Row[Any]]:
        """As `counting`, for one statement. SQLite commits it at once, and holds no lock while Python is busy."""
        with self._transaction(_COUNTING_ONCE, in_turn=self._is_sqlite) as connection:
            return connection.execute(statement, values).all()

    def forget_deleted(self) -> None:
        """SQLite overwrites what is deleted, but its log keeps older copies of the pages."""
        if self._is_sqlite:
            with self._turn, self._explained(), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, openings: tuple[tuple[str, ...], ...], *, in_turn: bool) -> Iterator[Connection]:
        with self._turn if in_turn else nullcontext(), self._explained(), self._engine.begin() as connection:
            for statement in openings[not self._is_sqlite]:
                connection.exec_driver_sql(statement)
            yield connection

    def _migrate(self, may_be_new: bool) -> None:
        with self.writing() as connection:
            if _is_up_to_date(connection):
                return
            from alembic import command
            from alembic.runtime.migration import MigrationContext
            from alembic.script import ScriptDirectory

            config = migrations()
            known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
            held = MigrationContext.configure(connection).get_current_revision()
            if held and held not in known:
                raise DatabaseError(f"{self.name}: is of a newer citeground, or of another program; upgrade to open it")
            if not held and inspect(connection).get_table_names():
                raise DatabaseError(f"{self.name}: holds other tables; give the service a database of its own")
            if not (held or may_be_new):
                raise DatabaseError(f"{self.name}: is empty; citeground serve makes its tables")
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


def _is_up_to_date(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars().all() == [REVISION]


def migrations() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict."""
    return upsert_in(connection.dialect.name, table)


def upsert_in(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == SQLITE else postgresql.insert(table)
