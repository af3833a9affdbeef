import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.writer import Part, write_parts
from citeground.corpus.sync.importing import import_files, room_to_import
from citeground.model.errors import CorpusError
from tests.bulk_files import contents, many_cases, write_dump

CASES = 5000
# With a small cache, an import of this size writes to disk as a large one does, long before it commits.
SMALL_CACHE = "import sys; from citeground.corpus.store import writer; writer._CACHE_KIB = 50\n"
# Stops before the nth statement that starts with the given words, says so, and goes on at the end of its input.
PAUSING = f"""{SMALL_CACHE}
import sqlite3
from citeground.cli import main

words, left, connect = sys.argv[1], int(sys.argv[2]), sqlite3.connect

def watch(statement):
    global left
    if statement.startswith(words) and not (left := left - 1):
        print("there", flush=True)
        sys.stdin.read()

def traced(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(watch)
    return db

sqlite3.connect = traced
main(sys.argv[3:])
"""
LIMITED = f"""{SMALL_CACHE}
import resource
from citeground.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
main(sys.argv[2:])
"""
MOMENTS = [("DELETE FROM decision", 1), ("INSERT INTO cluster", 100), ("REPLACE INTO decision", 4500), ("COMMIT", 1)]


def load(files, corpus):
    folder = CorpusFolder(corpus, will_be_written=True)
    import_files("courtlistener", [files], folder, reject=lambda *why: pytest.fail(str(why)))
    return contents(corpus)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The files of an old dump and a new one, and the corpus of each."""
    made = tmp_path_factory.mktemp("made")
    load(write_dump(made / "old-files", many_cases(50, "Quill"), "2025-03-31"), made / "old")
    load(write_dump(made / "new-files", many_cases(CASES, "Wren")), made / "new")
    return made


@pytest.fixture
def corpus(made, tmp_path):
    return shutil.copytree(made / "old", tmp_path / "it's a corpus")


def arguments(made, corpus):
    return ["corpus", "import", "courtlistener", made / "new-files", "--corpus", corpus]


@contextmanager
def paused_import(made, corpus, words, nth):
    command = [sys.executable, "-c", PAUSING, words, str(nth), *arguments(made, corpus)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"there"
        yield child


def plaintiff_known_to(checker):
    [citation] = checker.check("900 F.3d 1 (9th Cir. 2019)").documents[0].citations
    return citation.authority and citation.authority.name.split()[0]


def log_size(corpus):
    return sum(file.stat().st_size for file in corpus.glob("*-wal"))


@pytest.mark.parametrize(("words", "nth"), MOMENTS)
def test_a_killed_import_leaves_the_corpus_as_it_was_and_can_be_run_again(made, corpus, words, nth):
    with paused_import(made, corpus, words, nth) as child:
        child.kill()
    assert plaintiff_known_to(Checker(corpus=corpus)) == "Quill"
    assert contents(corpus) == contents(made / "old")
    assert load(made / "new-files", corpus) == contents(made / "new")
    assert (log_size(corpus), list(corpus.glob(".*"))) == (0, [])


def test_what_a_killed_import_left_counts_as_room_for_the_next(made, corpus, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=7))
    assert room_to_import("courtlistener", CorpusFolder(corpus)) == 7
    with paused_import(made, corpus, "REPLACE INTO decision", 4500) as child:
        child.kill()
    assert room_to_import("courtlistener", CorpusFolder(corpus)) > 100_000


def test_an_import_killed_just_after_it_commits_is_whole(made, corpus):
    with paused_import(made, corpus, "PRAGMA wal_checkpoint", 1) as child:
        child.kill()
    assert contents(corpus) == contents(made / "new")


@pytest.mark.parametrize(("words", "nth"), [("BEGIN IMMEDIATE", 1), ("REPLACE INTO decision", 4500)])
def test_a_killed_first_import_claims_nothing(made, tmp_path, words, nth):
    with paused_import(made, tmp_path, words, nth) as child:
        child.kill()
    assert plaintiff_known_to(Checker(corpus=tmp_path)) is None
    assert not any(store.tallies() for store in CorpusFolder(tmp_path).stores())
    assert load(made / "new-files", tmp_path) == contents(made / "new")


def test_readers_go_on_with_the_old_corpus_until_the_import_ends(made, corpus):
    earlier = Checker(corpus=corpus)
    assert plaintiff_known_to(earlier) == "Quill"
    with paused_import(made, corpus, "COMMIT", 1) as child:
        assert log_size(corpus) > 100_000
        later = Checker(corpus=corpus)
        assert plaintiff_known_to(earlier) == plaintiff_known_to(later) == "Quill"
        with CorpusFolder(corpus).snapshot() as held:
            child.communicate()
            assert held.cases("us:900 F.3d 1")[0].name.startswith("Quill")
    assert child.returncode == 0
    assert plaintiff_known_to(earlier) == plaintiff_known_to(later) == "Wren"


def test_a_second_import_is_refused_and_does_not_harm_the_first(made, corpus, monkeypatch):
    monkeypatch.setattr("citeground.corpus.store.writer._SECONDS_TO_WAIT_FOR_A_WRITER", 0)
    with paused_import(made, corpus, "INSERT INTO cluster", 100) as child:
        with pytest.raises(CorpusError, match="another citeground is writing"):
            load(made / "old-files", corpus)
        child.communicate()
    assert contents(corpus) == contents(made / "new")


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("limit", [1000, 40_000, 300_000, 600_000])
def test_a_full_disk_gets_one_line_and_leaves_the_corpus_as_it_was(made, corpus, limit):
    command = [sys.executable, "-c", LIMITED, str(limit), *arguments(made, corpus)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    [message] = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (2, "")
    assert "disk" in message
    assert "unchanged" in message
    assert contents(corpus) == contents(made / "old")
    assert not list(corpus.glob(".*"))


def test_a_failed_import_gives_its_room_back_though_a_reader_has_the_store_open(made, corpus, monkeypatch):
    monkeypatch.setattr("citeground.corpus.store.writer._CACHE_KIB", 50)
    reader = CorpusFolder(corpus).store("courtlistener-bulk")

    def cases():
        yield from CorpusFolder(made / "new").store("courtlistener-bulk").cases_in("us:900 F.3d")
        assert log_size(corpus) > 100_000
        raise CorpusError("cut short")

    with pytest.raises(CorpusError, match="cut short"):
        write_parts(reader.path, [Part("cases", cases())])
    assert log_size(corpus) == 0


def test_repeating_an_import_gives_the_same_corpus_in_the_same_room(made, corpus):
    assert load(made / "new-files", corpus) == contents(made / "new")
    size = (corpus / "courtlistener-bulk.sqlite").stat().st_size
    assert load(made / "new-files", corpus) == contents(made / "new")
    assert (corpus / "courtlistener-bulk.sqlite").stat().st_size <= size * 1.05
