import sqlite3
from contextlib import closing

import pytest

from citeground import CitegroundError, Guard


def test_the_migrations_make_the_tables_as_they_are_declared(database):
    from alembic.autogenerate import compare_metadata
    from alembic.runtime.migration import MigrationContext

    from citeground.database.tables import metadata

    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_database_is_refused(database):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CitegroundError, match="newer citeground"):
        type(database)(database.name)


def test_another_program_s_file_is_left_whole(database, tmp_path):
    (tmp_path / "brief.txt").write_text("Not a database. " * 50)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE clients (name)")
    for name, words in ("brief.txt", "not a database"), ("other.db", "holds other tables"):
        with pytest.raises(CitegroundError, match=words):
            type(database)(tmp_path / name)
    assert (tmp_path / "brief.txt").read_text() == "Not a database. " * 50


@pytest.mark.parametrize("location", ["sqlite://", "owl://ann:hunter2@localhost/db", "://hunter2"])
def test_a_bad_url_is_explained_without_its_password(database, location):
    with pytest.raises(CitegroundError) as error:
        type(database)(location)
    assert "hunter2" not in str(error.value)


def test_an_event_is_kept_whatever_its_text(database):
    from citeground.database.events import store_event
    from citeground.database.tables import events

    kept = []
    Guard(sink=kept.append).check_output("See 347 U.S. 483.", model="m\0\ud800" + "x" * 300)
    store_event(database, kept[0])
    with database.reading() as connection:
        [row] = connection.execute(events.select())
    assert (row.time, row.verified, row.model[:4], row.answer) == (kept[0].time, 1, "m??x", None)
