import sqlite3
from contextlib import closing

import pytest

from citeground.corpus.layers import BUILTIN_FOLDER, builtin_corpus
from index_build.__main__ import PARTS, build

TABLES = ("source", "collection", "coverage", "volume_years", "decision", "address", "treatment", "act", "provision")


def rows(path, table):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


@pytest.mark.parametrize("part", PARTS)
def test_the_shipped_index_is_what_the_script_builds(data, tmp_path, part):
    build(part, data, tmp_path)
    store, manifest = f"{part}.sqlite", f"{part}.manifest.json"
    assert [table for table in TABLES if rows(tmp_path / store, table) != rows(BUILTIN_FOLDER / store, table)] == []
    assert (tmp_path / manifest).read_text(encoding="utf-8") == (BUILTIN_FOLDER / manifest).read_text(encoding="utf-8")
    assert "eval/" not in (tmp_path / manifest).read_text(encoding="utf-8")


def test_unconfirmed_overrulings_are_left_out():
    assert builtin_corpus().treatments("us:295 U.S. 602") == []


def test_a_concurrences_page_is_moved_to_its_case():
    corpus = builtin_corpus()
    assert corpus.treatments("us:406 U.S. 366") == []
    assert [treatment.by_name for treatment in corpus.treatments("us:406 U.S. 356")] == ["Ramos v. Louisiana"]
