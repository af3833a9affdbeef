"""Each test that uses the service's database runs on SQLite and on PostgreSQL."""

import atexit
import os
import shutil
import uuid
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest

KINDS = ["sqlite", "postgresql"]


@contextmanager
def empty_location(kind, folder, template="template1"):
    pytest.importorskip("argon2", reason="needs the server extra")
    if kind == "sqlite":
        yield str(folder / "служба 100%" / "service.db")
        return
    if not (server := os.environ.get("CITEGROUND_TEST_POSTGRES")):
        pytest.skip("set CITEGROUND_TEST_POSTGRES to the URL of a server on which databases may be made")
    psycopg = pytest.importorskip("psycopg", reason="needs the postgres extra")
    from sqlalchemy import make_url

    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {(name := f'test_{uuid.uuid4().hex}')} TEMPLATE {template}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_location(kind, folder):
    """A database with today's tables and nothing in them. To copy one is much quicker than to migrate."""
    model = _migrated(kind)
    with empty_location(kind, folder, urlsplit(model).path[1:]) as location:
        if kind == "sqlite":
            Path(location).parent.mkdir(mode=0o700, parents=True)
            shutil.copy(model, location)
        yield location


@cache
def _migrated(kind):
    atexit.register((kept := ExitStack()).close)
    location = kept.enter_context(empty_location(kind, Path(kept.enter_context(TemporaryDirectory()))))
    from citeground.service.database.connection import Database

    Database(location).close()
    return location


@pytest.fixture(scope="session", params=KINDS)
def kind_of_database(request):
    return request.param


@pytest.fixture
def location(kind_of_database, tmp_path):
    with new_location(kind_of_database, tmp_path) as location:
        yield location


@pytest.fixture
def unused(kind_of_database, tmp_path):
    """A location with no tables."""
    with empty_location(kind_of_database, tmp_path) as location:
        yield location


@pytest.fixture
def database(location):
    from citeground.service.database.connection import Database

    with closing(Database(location)) as opened:
        yield opened


def rows_of(database):
    from citeground.service.database.tables import metadata

    with database.reading() as connection:
        return {
            table.name: [row._asdict() for row in connection.execute(table.select().order_by(*table.primary_key))]
            for table in metadata.sorted_tables
        }


def everything_in(database):
    """Every row and, of SQLite, every byte on the disk."""
    files = Path(database.name).parent.iterdir() if "://" not in database.name else ()
    return repr(rows_of(database)) + "".join(path.read_bytes().decode(errors="replace") for path in files)


def tamper(database, *statements):
    """As the database's owner could, past its triggers."""
    with database.writing() as connection:
        triggers = ["audit_log_no_update", "audit_log_no_delete"]
        for trigger in triggers if connection.dialect.name == "sqlite" else ["audit_log_append_only ON audit_log"]:
            connection.exec_driver_sql(f"DROP TRIGGER IF EXISTS {trigger}")
        for statement in statements:
            connection.exec_driver_sql(statement)
