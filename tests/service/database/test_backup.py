import shlex
from contextlib import closing

import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from citeground.service.database.connection import Database
from tests.databases import KINDS, empty_location, rows_of, tamper
from tests.firm import PASSWORD, new_firm  # noqa: F401
from tests.service.word_brief import word_brief
from tests.test_docs import blocks


@pytest.fixture
def firm(new_firm, monkeypatch):  # noqa: F811
    monkeypatch.setenv("CITEGROUND_DATABASE", new_firm.location)
    new_firm.attorney.review(new_firm.memo(files={"authorities": ("read.txt", "An order.")}))
    new_firm.author.post("/memos/new", files={"file": ("kept.docx", word_brief())})
    new_firm.work()
    new_firm.author.post("/memos/new", files=dict.fromkeys(("file", "authorities"), ("waiting.md", "Позов\0".encode())))
    return new_firm


@pytest.mark.parametrize("kind", KINDS)
def test_a_restore_to_either_kind_has_every_row_but_the_sessions(firm, run, tmp_path, kind):
    assert run("backup", "копія.db").status == 0
    before = (tmp_path / "копія.db").read_bytes()
    with empty_location(kind, tmp_path / "new") as location:
        assert run("restore", "копія.db", "--database", location).status == 0
        with closing(Database(location)) as restored:
            assert rows_of(restored) == rows_of(firm.database) | {"sessions": []}
        assert run("users", "reset", "attorney", "--database", location).status == 0
        assert run("audit", "verify", "--database", location).status == 0
    assert ((tmp_path / "копія.db").read_bytes(), PASSWORD.encode() in before) == (before, False)


def test_the_manual_s_commands_run(firm, run):
    scripts = blocks("docs/deployment.md", "sh") + blocks("docs/review.md", "sh")
    commands = [shlex.split(line)[1:] for script in scripts for line in script.splitlines() if line.startswith("citeg")]
    commands = [
        [each.replace("partner", "senior") for each in command] for command in commands if command[0] != "serve"
    ]
    assert [run(*command).status for command in commands] == [0] * 9


def test_nothing_is_overwritten(firm, run):
    run("backup", "one.db")
    before = rows_of(firm.database)
    assert [("not overwritten" in run(command, "one.db").err) for command in ("backup", "restore")] == [True, True]
    assert rows_of(firm.database) == before


@pytest.mark.parametrize("content", [b"", b"Not a database. " * 99, "cut short"])
def test_a_bad_backup_is_refused_by_its_name(firm, run, tmp_path, content):
    run("backup", "one.db")
    content = (tmp_path / "one.db").read_bytes()[:100_000] if content == "cut short" else content
    ran = run("restore", "bad.db", "--database", "new.db", files={"bad.db": content})
    assert (ran.status, ran.err.startswith("citeground: bad.db: ")) == (2, True), ran.err


def test_a_backup_that_was_tampered_with_is_found(firm, run):
    tamper(firm.database, "UPDATE audit_log SET actor = 'x' WHERE number = 2")
    run("backup", "one.db")
    ran = run("restore", "one.db", "--database", "new.db")
    assert (ran.status, "entry 2 has been altered" in ran.err) == (1, True)
