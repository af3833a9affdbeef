"""What a command writes is private and whole, replaces no input, and cannot command a terminal."""

import json
import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

BRIEF = "See Smith v. Jones, 347 U.S. 483 (1954)."
SOUND = "See Brown v. Board of Education, 347 U.S. 483 (1954)."
REPORTS = ["report.txt", "report.md", "report.html", "report.json", "report.csv"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def command(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "citeground", *arguments], **{"stderr": subprocess.PIPE, **options})


@posix
def test_a_report_is_private_even_where_the_one_before_was_not(run):
    run("check", "brief.txt", "-o", "new.html", files={"brief.txt": BRIEF, "old.html": "x"})
    Path("old.html").chmod(0o644)
    run("check", "brief.txt", "-o", "old.html")
    assert [stat.S_IMODE(Path(name).stat().st_mode) for name in ("new.html", "old.html")] == [0o600, 0o600]


@posix
def test_a_report_that_does_not_fit_leaves_the_earlier_one(run, tmp_path):
    import resource

    run("check", "brief.txt", "-o", "report.html", files={"brief.txt": SOUND})
    earlier = Path("report.html").read_bytes()
    Path("brief.txt").write_text(BRIEF)
    done = command(
        *("check", "brief.txt", "-o", "report.html"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, done.stderr) == (2, b"citeground: report.html: cannot be written (File too large)\n")
    assert Path("report.html").read_bytes() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["brief.txt", "report.html"]


@full
@pytest.mark.parametrize("arguments", [["check", "-"], ["check", "-", "-o", "/dev/full"], ["--help"]])
def test_output_with_no_room_is_one_line_and_exit_2(arguments):
    with Path("/dev/full").open("wb") as nowhere:
        done = command(*arguments, input=SOUND.encode(), stdout=nowhere)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space left" in done.stderr) == (2, 1, True)


@posix
@pytest.mark.parametrize(("text", "status"), [(SOUND, 0), (BRIEF, 1)])
def test_a_reader_that_has_gone_does_not_change_the_exit_status(text, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = command("check", "-", input=text.encode(), stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize("name", REPORTS)
def test_a_folder_can_hold_its_own_report_and_be_checked_again(run, name):
    first = run("check", "filings", "-o", f"filings/{name}", files={"filings/brief.txt": BRIEF})
    written = Path("filings", name).read_bytes()
    assert run("check", "filings", "-o", f"filings/{name}") == first
    assert (first.status, Path("filings", name).read_bytes()) == (1, written)


@pytest.mark.parametrize("given", ["filings", "filings/brief.html"])
def test_a_report_never_replaces_a_document(run, given):
    status, _, err = run("check", given, "-o", "filings/brief.html", files={"filings/brief.html": f"<p>{BRIEF}</p>"})
    assert (status, "is one of the inputs" in err) == (2, True)
    assert Path("filings/brief.html").read_text() == f"<p>{BRIEF}</p>"


@posix
def test_an_input_is_known_under_another_name(run):
    run("check", "brief.txt", files={"brief.txt": BRIEF})
    Path("report.txt").symlink_to("brief.txt")
    assert run("check", "brief.txt", "-o", "report.txt").status == 2
    assert Path("brief.txt").read_text() == BRIEF


@pytest.mark.parametrize("output", ["held.db", "held.db-wal"])
@pytest.mark.parametrize("arguments", [["check", "brief.txt", "-o"], ["audit", "export", "-o"], ["backup"]])
def test_no_output_replaces_a_database(run, tmp_path, arguments, output):
    with closing(sqlite3.connect(tmp_path / "held.db")) as database:
        database.execute("create table memos (text)")
    before = (tmp_path / "held.db").read_bytes()
    status, _, err = run(*arguments, output, files={"brief.txt": BRIEF})
    assert (status, "not overwritten" in err) == (2, True)
    assert ((tmp_path / "held.db").read_bytes(), (tmp_path / "held.db-wal").exists()) == (before, False)


def test_no_report_replaces_a_file_of_the_graph(run):
    files = {"brief.txt": BRIEF, "cited/graph.json": "{}"}
    status, _, err = run("check", "brief.txt", "--graph", "cited", "-o", "cited/graph.json", files=files)
    assert (status, "is one of the inputs" in err, Path("cited/graph.json").read_text()) == (2, True, "{}")


def test_responses_are_not_added_to_the_questions(run):
    files = {"asked.jsonl": '{"query": "What is a tort?"}\n'}
    status, _, err = run("eval", "run", "asked.jsonl", "-o", "asked.jsonl", files=files)
    assert (status, "is one of the inputs" in err) == (2, True)


def test_corrections_do_not_replace_collected_responses(run):
    status, _, err = run("corrections", "-o", "work", files={"work/responses.jsonl": "paid for"})
    assert (status, "would be replaced" in err, Path("work/responses.jsonl").read_text()) == (2, True, "paid for")


@pytest.mark.parametrize("format", ["text", "csv", "html", "json"])
def test_no_format_passes_on_a_documents_escape_codes(run, format):
    brief = f"Plain words come first. \x1b]0;title\x07\x1b[2J\x9b31m {BRIEF}"
    out = run("check", "brief.txt", "--format", format, files={"brief.txt": brief}).out
    assert "347 U.S. 483" in out
    assert not set(out) & set("\x1b\x07\x9b")


def test_json_still_holds_a_control_character(run):
    name = "brief\x9b.txt"
    out = run("check", name, "--format", "json", files={name: BRIEF}).out
    assert ("\x9b" in out, json.loads(out)["documents"][0]["source"]) == (False, name)
