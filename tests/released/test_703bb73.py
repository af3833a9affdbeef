"""What a user stored with the release opens whole. `make.py` made the archive, with the release's own code."""

import hashlib
import json
import sqlite3
import tarfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from citeground import Checker, Guard
from citeground.retrieval.index import Index
from tests.databases import rows_of

# A status is a message, and the other is the day of asking.
MAY_CHANGE = {"status", "as_of"}


@pytest.fixture
def told(tmp_path):
    """Unpack the stores, and give what the release said of them."""
    with tarfile.open(Path(__file__).with_name("703bb73.tar.xz")) as archive:
        for member in (each for each in archive if each.isfile()):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return json.loads((tmp_path / "told.json").read_bytes())


def as_far_as(old, new):
    """The new answer without the fields that were added since, and with the old values of those that may change."""
    if isinstance(old, dict):
        return {name: value if name in MAY_CHANGE else as_far_as(value, new[name]) for name, value in old.items()}
    return [as_far_as(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_the_corpus_keeps_its_cases_their_history_and_their_texts(told, tmp_path):
    text = (
        '"A buyer shall give notice of a defect within a generous time after it could have been found." '
        "Larkspur Holdings LLC v. Apex Widget Co., 612 F. Supp. 3d 901, 902 (S.D.N.Y. 2020)."
    )
    [citation] = Checker(corpus=tmp_path / "corpus").check(text).citations
    evidence = {finding.rule: finding.evidence for finding in citation.findings}
    assert citation.authority.name == "Larkspur Holdings LLC v. Apex Widget Co."
    assert evidence["overruled"]["treatment"] == "reversed"
    assert "within a reasonable time" in evidence["quote-altered"]["source_text"]


def test_the_search_indexes_are_read_as_they_lie(told, tmp_path):
    """A search could hide an unreadable index by making it again."""
    of_the_corpus, of_the_graph = map(Index, sorted((tmp_path / "corpus/search").glob("*.sqlite")))
    assert of_the_corpus.size + of_the_graph.size == told["questions"]["opinions"]["answer"]["indexed"]
    for index, question in (of_the_corpus, "opinions"), (of_the_graph, "decisions"):
        texts = [" ".join(index.entry(row).text.split()) for (row,) in index.rows("SELECT id FROM entry")]
        assert any(told["questions"][question]["answer"]["hits"][0]["passage"] in text for text in texts)


@pytest.mark.parametrize("question", ["opinions", "decisions", "most cited", "citing", "cited together"])
def test_the_graph_and_the_search_answer_as_they_did(told, run, question):
    pytest.importorskip("duckdb", reason="needs the graph extra")
    asked = told["questions"][question]
    ran = run(*asked["arguments"], "--format", "json")
    assert ran.status == 0, ran.err
    assert as_far_as(asked["answer"], json.loads(ran.out)) == asked["answer"]


@pytest.fixture
def released(told, tmp_path, unused):
    """The release's database, moved row by row into each kind of database at its revision, and then opened."""
    from alembic import command
    from sqlalchemy import MetaData

    from citeground.service.database.connection import Database, migrations
    from citeground.service.database.engines import engine_for, url_of

    if "://" in unused:
        old, new, config, tables = (
            engine_for(url_of(f"{tmp_path}/service.db")),
            engine_for(url_of(unused)),
            migrations(),
            MetaData(),
        )
        with old.begin() as source, new.begin() as target:
            config.attributes["connection"] = target
            command.upgrade(config, "0002")
            tables.reflect(target, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                for row in source.execute(table.select()):
                    target.execute(table.insert(), {k: v for k, v in row._asdict().items() if v is not None})
        old.dispose()
        new.dispose()
    else:
        Path(unused).parent.mkdir()
        Path(unused).write_bytes((tmp_path / "service.db").read_bytes())
    with closing(Database(unused)) as database:
        yield database


def test_the_database_keeps_every_row_and_its_log_and_certificate_verify(released, told, tmp_path):
    from citeground.service.accounts.keys import use_key
    from citeground.service.accounts.users import active_user
    from citeground.service.review.export import export
    from citeground.service.review.integrity import inspect_all

    rows = rows_of(released)
    with closing(sqlite3.connect(tmp_path / "service.db")) as old:
        assert old.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]
        names = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        for name in set(names) - {"alembic_version"}:
            assert len(rows[name]) == old.execute(f"SELECT count(*) FROM {name}").fetchone()[0], name
    with released.reading() as connection:
        assert inspect_all(connection).faults == []
        attorney = active_user(connection, "attorney")
    assert sum(bool(section["signer"]) for section in rows["sections"]) == 3
    assert use_key(released, told["key"], datetime.now(UTC)).owner == "attorney"
    paper = export(released, attorney, told["reviewed"], 1, "html")
    assert paper.name.startswith("REVIEWED")
    assert all(f"Reason {number}." in paper.content.decode() for number in (1, 2, 3))


@pytest.mark.parametrize("step", ["check", "edit"])
@pytest.mark.parametrize(("name", "last"), [("reviewed", "confirmed"), ("half decided", None)])
def test_the_stored_decisions_are_carried_into_the_next_check(released, told, name, last, step):
    from citeground.service.accounts.users import active_user
    from citeground.service.review.access import items_of, open_memo
    from citeground.service.review.decisions import Seen
    from citeground.service.review.editing import check_again, edit
    from citeground.service.review.integrity import inspect_all
    from citeground.service.review.workers import Workers

    def latest():
        with released.reading() as connection:
            user = active_user(connection, "attorney")
            _, version = open_memo(connection, user, told[name])
            decided = [(i.decision, i.reason, i.decider, i.decided) for i in items_of(connection, version)]
            assert inspect_all(connection).faults == []
            return user, version, decided

    attorney, first, before = latest()
    assert [decision for decision, *_ in before] == ["overridden", "confirmed", last]
    seen = Seen(first.memo, 1, first.revision)
    if step == "check":
        check_again(released, attorney, seen, is_sure=True)
    else:
        edit(released, attorney, seen, f"* * *\n\n{first.text}")
    assert Workers(released, Guard()).do_one()
    _, second, after = latest()
    assert (second.number, second.state, after) == (2, "draft", before)


def test_an_upload_that_was_waiting_to_be_read_is_read_and_kept(told, tmp_path):
    pytest.importorskip("argon2", reason="needs the server extra")
    from citeground.service.database.connection import Database
    from citeground.service.review.workers import Workers

    memo, data = told["half decided"], b"A port must inspect."
    with closing(sqlite3.connect(tmp_path / "service.db")) as old, old:
        for table in "items", "sections":
            old.execute(f"DELETE FROM {table} WHERE memo = ?", [memo])
        waiting = "origin = 'uploaded', state = 'checking', text = NULL, layout = NULL, file_hash = ?"
        old.execute(f"UPDATE versions SET {waiting} WHERE memo = ?", [hashlib.sha256(data).hexdigest(), memo])
        old.execute("INSERT INTO uploads VALUES (?, 'note.txt', ?)", [memo, data])
        job = "(memo, due, starts, stage, done, total) VALUES (?, '2020-01-01 00:00:00.000000', 0, 'Waiting', 0, 0)"
        old.execute(f"INSERT INTO jobs {job}", [memo])
    with closing(Database(tmp_path / "service.db")) as database:
        assert Workers(database, Guard()).do_one()
        rows = rows_of(database)
    [version] = (row for row in rows["versions"] if row["memo"] == memo)
    assert (version["state"], version["text"], version["file"]["name"]) == ("draft", data.decode(), "note.txt")
    assert [row["data"] for row in rows["uploads"]] == [data]
