import sqlite3
from contextlib import closing
from datetime import date

import pytest

from citeground.corpus.layers import open_corpus
from citeground.corpus.store import Store
from citeground.corpus.writer import write_store
from citeground.model.authority import (
    Act,
    Case,
    Completeness,
    Coverage,
    Period,
    Provenance,
    Provision,
    Treatment,
    TreatmentKind,
    VolumeYears,
)
from citeground.model.errors import CorpusError

SOURCE = Provenance(id="s", title="A source", origin="A test", as_of=date(2025, 1, 2), may_accuse=True)
PERIOD = Period(start=date(2001, 1, 1), end=date(2010, 1, 1), started_by="Law 1", ended_by="removed by Law 2")
CASE = Case(
    keys=("us:50 F.4th 100", "us:2022 WL 7"),
    names=("O'Quill v. Harbor Line", "The Harbor Case"),
    source=SOURCE,
    court="ca9",
    year=2022,
    decided=date(2022, 3, 4),
)
ACT = Act(key="ua:1к/99-вр", title="Про приклад", source=SOURCE, period=PERIOD)
PROVISION = Provision(key="ua:1к/99-вр/5-1", source=SOURCE, periods=(PERIOD, Period(start=date(2015, 1, 1))))
COVERAGE = Coverage(
    collection=ACT.key, completeness=Completeness.COMPLETE, source=SOURCE, since=date(2017, 12, 15), ceiling=9
)
TREATMENT = Treatment(
    key=CASE.keys[0], kind=TreatmentKind.OVERRULED, by_name="A v. B", by_key=None, on=date(2024, 1, 1), source=SOURCE
)
YEARS = VolumeYears(collection="us:50 F.4th", first=2020, last=2024, source=SOURCE)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "мій корпус #1" / "own.sqlite"
    path.parent.mkdir()
    write_store(path, [CASE, ACT, PROVISION, COVERAGE, TREATMENT, YEARS])
    return path


def test_every_kind_of_fact_comes_back_as_it_was_written(path):
    store = Store(path)
    assert store.cases("us:2022 WL 7") == store.cases_named(["oquill", "harbor"]) == [CASE]
    assert (store.act(ACT.key), store.acts("ua"), store.acts("us")) == (ACT, [ACT], [])
    assert (store.provision(PROVISION.key), store.numbers(ACT.key)) == (PROVISION, {"5-1"})
    assert (store.coverage(ACT.key), store.volume_years("us:50 F.4th")) == (COVERAGE, YEARS)
    assert store.treatments(CASE.keys[0]) == [TREATMENT]


def test_a_name_is_never_read_as_a_query(path):
    assert Store(path).cases_named(['" OR harbor', "NEAR", "*"]) == []


def test_a_failed_write_leaves_the_old_store(path):
    def facts():
        yield YEARS
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        write_store(path, facts())
    assert Store(path).cases(CASE.keys[0]) == [CASE]
    assert list(path.parent.iterdir()) == [path]


def test_a_store_from_a_newer_release_is_refused(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(CorpusError, match="format 99, from a newer citeground"):
        Store(path)


@pytest.mark.parametrize("content", [b"", b"not a database, though long enough to be taken for one" * 9])
def test_another_file_is_refused_by_name(tmp_path, content):
    (tmp_path / "other.sqlite").write_bytes(content)
    with pytest.raises(CorpusError, match=r"other\.sqlite"):
        open_corpus(tmp_path)


def test_the_environment_names_a_corpus_to_layer_over_the_index(path, monkeypatch):
    monkeypatch.setenv("CITEGROUND_CORPUS", str(path.parent))
    corpus = open_corpus()
    assert corpus.cases(CASE.keys[0]) == [CASE]
    assert corpus.cases("us:380 U.S. 460")


def test_a_missing_folder_is_an_error_and_not_an_empty_corpus(tmp_path):
    with pytest.raises(CorpusError, match="no such corpus folder"):
        open_corpus(tmp_path / "typo")
