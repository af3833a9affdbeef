"""Where the database is, and how each kind is connected to."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from citeground.model.errors import DatabaseError
from citeground.model.extras import require

SQLITE = "sqlite"
_SECONDS_FOR_A_LOCK = 30
_as_json = partial(json.dumps, default=str, separators=(",", ":"))


def url_of(location: str) -> URL:
    try:
        url = make_url(location) if "://" in location else URL.create(SQLITE, database=location)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != SQLITE:
        raise DatabaseError("the database must be a file, or a URL such as postgresql://user@host/citeground")
    if url.database in (None, "", ":memory:"):
        raise DatabaseError("the database must be a file, which every worker and every command can open")
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def name_of(url: URL) -> str:
    """With no password."""
    if url.get_backend_name() == SQLITE:
        return url.database or ""
    return url.set(drivername="postgresql", query={}).render_as_string()


def engine_for(url: URL) -> Engine:
    return _sqlite(url) if url.get_backend_name() == SQLITE else _postgresql(url)


def _sqlite(url: URL) -> Engine:
    path = Path(url.database or "")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a file drops this process's locks on it, so one that exists is left to SQLite.
        if not path.exists():
            path.touch(mode=0o600)
    except (OSError, ValueError) as error:
        raise DatabaseError(f"{path}: the database cannot be made ({getattr(error, 'strerror', error)})") from error
    # The driver begins no transaction by itself: `Database` says how each one begins.
    options = {"timeout": _SECONDS_FOR_A_LOCK, "isolation_level": None}
    engine = create_engine(url, connect_args=options, json_serializer=_as_json)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _record: object) -> None:
        for pragma in "journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON":
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    require("postgres", "PostgreSQL", "psycopg")
    defaults = {"client_encoding": "utf8", "connect_timeout": "10"}
    return create_engine(url.set(query={**defaults, **url.query}), pool_pre_ping=True, json_serializer=_as_json)
