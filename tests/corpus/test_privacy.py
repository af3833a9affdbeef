"""Who may read a corpus, what one who may not is told, and what is left of a text that was replaced."""

import json
import os
import tempfile
from pathlib import Path

import pytest

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.writer import Part, write_parts
from citeground.corpus.sync.importing import import_files
from citeground.graph.location import open_graph
from citeground.model.errors import CitegroundError, CorpusError
from citeground.retrieval.library import Library
from tests.disk import files_with, forbidden, open_to_others
from tests.held_texts import lark


def opinions(party, **fields):
    rows = [{"name": f"Ash v. Elm {n}", "citation": f"7 F.4th {n + 1}", "text": f"Barge {n} sank."} for n in range(200)]
    rows[90] = {"name": f"{party} v. Harbor Co.", "text": f"{party} fell from a wet ladder."} | fields
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize("fields", [{"citation": "9 F.4th 1"}, {"id": "a"}, {}], ids=str)
def test_an_opinion_that_is_imported_again_leaves_no_trace_of_its_old_words(run, fields):
    def imports(party):
        files = {"o.jsonl": opinions(party, **fields)}
        assert run("corpus", "import", "jsonl", "o.jsonl", "--corpus", "c", files=files).status == 0

    imports("Zebulonsk")
    assert run("search", "Zebulonsk", "--corpus", "c").status == 0
    assert {Path(name).parent.name for name in files_with("Zebulonsk", "c")} == {"c", "search"}
    imports("Doe")
    assert files_with("Zebulonsk", "c") == []
    assert run("search", "Zebulonsk", "--corpus", "c").status == 1
    assert "Doe fell" in run("search", "ladder", "--corpus", "c").out


def test_a_corpus_and_its_index_are_for_their_owner_alone(run):
    before = os.umask(0)
    try:
        run("corpus", "import", "jsonl", "o.jsonl", "--corpus", "new/c", files={"o.jsonl": opinions("Doe")})
        assert run("corpus", "index", "--corpus", "new/c").status == 0
        with CorpusFolder("new/c").snapshot():
            assert Path("new/c/own.sqlite-shm").exists()
            assert open_to_others("new") == []
    finally:
        os.umask(before)


@pytest.fixture
def open_corpus():
    """One that any user can reach, which pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as name:
        corpus = Path(name, "firm", "corpus")
        write_parts(corpus / "publisher.sqlite", [Part("all", lark())])
        assert Library(CorpusFolder(corpus)).of_corpus().size
        (corpus / "graph").mkdir()
        for path in (Path(name), *Path(name).rglob("*")):
            path.chmod(0o777)
        yield corpus


@pytest.mark.parametrize("part", ["..", ".", "publisher.sqlite", "graph", "search", "search/corpus.sqlite"])
def test_what_may_not_be_read_is_named_and_not_taken_for_empty(open_corpus, part):
    def read():
        folder = CorpusFolder(open_corpus)
        return open_graph(None, folder), Library(folder).of_corpus()

    read()
    path = (open_corpus / part).resolve()
    with forbidden(path), pytest.raises(CitegroundError, match=r"cannot be (read|opened)") as refusal:
        read()
    assert str(refusal.value).startswith(str(path))


def test_the_usual_corpus_is_not_taken_for_empty_either(open_corpus, monkeypatch):
    monkeypatch.delenv("CITEGROUND_CORPUS")
    monkeypatch.setattr("citeground.settings.default_corpus_folder", lambda: open_corpus)
    with forbidden(open_corpus), pytest.raises(CorpusError, match="Permission denied"):
        CorpusFolder().stores()


def test_an_import_does_not_pass_over_a_folder_that_may_not_be_read(open_corpus):
    (inner := open_corpus.parent / "tables/inner").mkdir(parents=True)
    inner.parent.chmod(0o755)
    (inner.parent / "a.csv").write_text("Citation\n1 F.4th 1\n")

    def imports():
        import_files("csv", [inner.parent], CorpusFolder(open_corpus), reject=pytest.fail)

    imports()
    (open_corpus / "own.sqlite").chmod(0o666)
    with forbidden(inner), pytest.raises(CorpusError, match="inner: Permission denied"):
        imports()
