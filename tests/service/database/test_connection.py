import sqlite3
from contextlib import closing, suppress
from datetime import UTC, date, datetime

import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from citeground import CitegroundError
from tests.databases import empty_location, rows_of
from tests.firm import new_firm  # noqa: F401


def test_the_migrations_make_the_tables_as_they_are_declared(database):
    from alembic.autogenerate import compare_metadata
    from alembic.runtime.migration import MigrationContext

    from citeground.service.database.tables import metadata

    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_revision_that_needs_no_upgrade_is_the_latest(database):
    from alembic.script import ScriptDirectory

    from citeground.service.database.connection import REVISION, migrations

    assert ScriptDirectory.from_config(migrations()).get_heads() == [REVISION]


def test_a_single_count_is_seen_at_once_and_a_failed_transaction_is_undone(database, location):
    from sqlalchemy import select

    from citeground.service.accounts.keys import create_key
    from citeground.service.database.tables.access import api_keys

    create_key(database, "bot", 0)
    adding = api_keys.update().values(uses=api_keys.c.uses + 1).returning(api_keys.c.uses)
    assert database.count(adding, {}) == [(1,)]
    for transaction in database.counting, database.writing:
        with suppress(KeyError), transaction() as connection:
            connection.execute(adding).all()
            raise KeyError
    with closing(type(database)(location)) as other, other.reading() as connection:
        assert connection.scalar(select(api_keys.c.uses)) == 1


def test_a_newer_database_is_refused(database, location):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CitegroundError, match="newer citeground"):
        type(database)(location)


def test_another_program_s_file_is_left_whole(database, tmp_path):
    (tmp_path / "brief.txt").write_text("Not a database. " * 50)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE clients (name)")
    for name, words in ("brief.txt", "not a database"), ("other.db", "holds other tables"):
        with pytest.raises(CitegroundError, match=words):
            type(database)(tmp_path / name)
    assert (tmp_path / "brief.txt").read_text() == "Not a database. " * 50


@pytest.mark.parametrize("url", ["sqlite://", "owl://ann:hunter2@localhost/db", "://hunter2"])
def test_a_bad_url_is_explained_without_its_password(database, url):
    with pytest.raises(CitegroundError) as error:
        type(database)(url)
    assert "hunter2" not in str(error.value)


def test_a_server_that_is_not_there_is_explained_without_its_password(database, tmp_path):
    pytest.importorskip("psycopg", reason="needs the postgres extra")
    with pytest.raises(CitegroundError, match="cannot be used") as error:
        type(database)(f"postgres://ann:hunter2@/db?host={tmp_path}&password=hunter2")
    assert "hunter2" not in str(error.value)


def test_a_command_makes_no_database_out_of_a_slip(run, database, tmp_path):
    ran = run("audit", "verify", "--database", "slip.db")
    assert (ran.status, "no such database" in ran.err, (tmp_path / "slip.db").exists()) == (2, True, False)


def test_a_database_of_revision_0001_keeps_its_keys_and_its_events_reach_the_charts(unused):
    from alembic import command

    from citeground.service.accounts.keys import use_key
    from citeground.service.database.connection import Database, migrations
    from citeground.service.database.engines import engine_for, url_of
    from citeground.service.database.tokens import digest
    from citeground.service.monitoring.rates import Counts, daily

    engine, config = engine_for(url_of(unused)), migrations()
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.exec_driver_sql(
            f"INSERT INTO api_keys VALUES ('cg1', 'bot', '{digest('secret')}', '2026-08-01 09:00:00', NULL, 0, NULL, 0)"
        )
        for id, (confidence, refused) in enumerate(
            [("NULL", False), (0.2, True), (0.7, False), (0.9, False), (1, False)]
        ):
            connection.exec_driver_sql(
                f"INSERT INTO events VALUES ('{id}', '2026-08-01 23:59:59.500000', 'strict', NULL, 'tax', 1, 2, 3, 4, "
                f"'{{}}', true, false, {refused}, {confidence}, 0, NULL, NULL)"
            )
    engine.dispose()
    with closing(Database(unused)) as upgraded, upgraded.reading() as connection:
        found = daily(connection, [day := date(2026, 8, 1)], "coverage")
        assert use_key(upgraded, "secret", datetime.now(UTC)).owner is None
    assert {band: own[day].answers for band, own in found.items()} == {
        "not measured": 1,
        "low": 1,
        "medium": 1,
        "high": 2,
    }
    assert found["low"][day] == Counts(answers=1, refused=1, blocked=1, wrong=1, suspect=2, unchecked=3, verified=4)


def test_a_database_of_revision_0002_opens_whole_and_its_people_stay_signed_in(new_firm, kind_of_database, tmp_path):  # noqa: F811
    from alembic import command
    from sqlalchemy import MetaData, select

    from citeground.service.accounts.sessions import signed_in
    from citeground.service.database.connection import Database, migrations
    from citeground.service.database.engines import engine_for, url_of
    from citeground.service.review.integrity import inspect_all

    new_firm.attorney.review(new_firm.memo())
    with empty_location(kind_of_database, tmp_path / "old") as location:
        engine, config, old = engine_for(url_of(location)), migrations(), MetaData()
        with engine.begin() as target, new_firm.database.reading() as source:
            config.attributes["connection"] = target
            command.upgrade(config, "0002")
            old.reflect(target, only=lambda name, _: name != "alembic_version")
            for table in old.sorted_tables:
                dropped = {"fingerprint": "0" * 64} if table.name == "items" else {}
                for row in source.execute(select(*(column for column in table.c if column.name not in dropped))):
                    target.execute(table.insert(), {k: v for k, v in row._asdict().items() if v is not None} | dropped)
        engine.dispose()
        expected = rows_of(new_firm.database)
        expected["sessions"] = [row | {"token_digest": None} for row in expected["sessions"]]
        with closing(Database(location)) as upgraded, upgraded.reading() as connection:
            assert (rows_of(upgraded), inspect_all(connection).faults) == (expected, [])
            assert signed_in(upgraded, new_firm.author.client.cookies["citeground"], datetime.now(UTC)).name == "author"
