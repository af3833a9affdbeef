import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.reader import Store
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import (
    Act,
    Case,
    Completeness,
    Coverage,
    Miss,
    Period,
    Provenance,
    Provision,
    Text,
    TextKind,
    VolumeYears,
)
from citeground.model.errors import CorpusError
from citeground.model.history import Treatment, TreatmentKind

SOURCE = Provenance(id="s", title="A source", origin="A test", as_of=date(2025, 1, 2), may_accuse=True)
PERIOD = Period(start=date(2001, 1, 1), end=date(2010, 1, 1), started_by="Law 1", ended_by="removed by Law 2")
CASE = Case(
    keys=("us:50 F.4th 100", "us:2022 WL 7"),
    names=("O'Quill v. Harbor Line", "The Harbor Case"),
    source=SOURCE,
    court="ca9",
    year=2022,
    decided=date(2022, 3, 4),
    last_page=120,
    record="test:1",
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
TEXT = Text(of="test:1", kind=TextKind.DISSENT, body="Ні.\nNo.", source=SOURCE, author="Q", pages=((0, "9"), (4, "")))
MISS = Miss(key="us:50 F.4th 101", source=SOURCE, nearest=CASE.keys[0])
FACTS = [CASE, ACT, PROVISION, COVERAGE, TREATMENT, YEARS, TEXT, MISS]
OTHER = Case(keys=("us:50 F.4th 200",), names=("Lark v. Harbor Line",), source=SOURCE)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "мій корпус #1" / "own.sqlite"
    write_parts(path, [Part("all", FACTS)])
    return path


def test_every_kind_of_fact_comes_back_as_it_was_written(path):
    store = Store(path)
    assert store.cases("us:2022 WL 7") == store.cases_named(["oquill", "harbor"]) == [CASE]
    assert (store.act(ACT.key), store.acts("ua"), store.acts("us")) == (ACT, [ACT], [])
    assert (store.provisions(PROVISION.key), store.numbers(ACT.key)) == ([PROVISION], {"5-1"})
    assert (store.coverages(ACT.key), store.volume_years("us:50 F.4th")) == ([COVERAGE], YEARS)
    assert (store.treatments(CASE.keys[0]), store.cases_in("us:50 F.4th")) == ([TREATMENT], [CASE])
    assert (store.texts("test:1"), store.misses(MISS.key)) == ([TEXT], [MISS])


@pytest.mark.parametrize("others", [[], [OTHER]])
def test_writing_a_part_again_leaves_nothing_of_the_old_one(path, others):
    write_parts(path, [Part("other", others), Part("all", [])])
    store = Store(path)
    assert store.cases_in("us:50 F.4th") == store.cases_named(["harbor"]) == others
    assert sum(tally.count for tally in store.tallies()) == len(others)
    assert not any([store.acts("ua"), store.numbers(ACT.key), store.coverages(ACT.key), store.texts("test:1")])
    assert not any([store.misses(MISS.key), store.treatments(CASE.keys[0]), store.volume_years("us:50 F.4th")])


def test_a_snapshot_shows_no_part_of_a_later_write_and_the_next_shows_it_all(path):
    folder = CorpusFolder(path.parent)
    with folder.snapshot() as corpus:
        write_parts(path, [Part("all", [OTHER])])
        assert (corpus.cases_in("us:50 F.4th")[0], corpus.cases(OTHER.keys[0])) == (CASE, [])
    with folder.snapshot() as corpus:
        assert (corpus.cases(OTHER.keys[0]), corpus.act(ACT.key)) == ([OTHER], None)


def test_a_name_is_never_read_as_a_query(path):
    assert Store(path).cases_named(['" OR harbor', "NEAR", "*"]) == []


def test_a_failed_write_leaves_the_old_store(path):
    def facts():
        yield OTHER
        raise OSError("unplugged")

    with pytest.raises(OSError, match="unplugged"):
        write_parts(path, [Part("first", [OTHER]), Part("all", facts())])
    assert Store(path).cases_in("us:50 F.4th") == [CASE]


def test_a_store_from_a_newer_release_is_refused(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(CorpusError, match="format 99, from a newer citeground"):
        Store(path)
    with pytest.raises(CorpusError, match="format 99, from a newer citeground"):
        write_parts(path, [])


def test_another_programs_database_is_never_written_to(tmp_path):
    with closing(sqlite3.connect(tmp_path / "own.sqlite")) as db:
        db.execute("CREATE TABLE clients (name)")
    before = (tmp_path / "own.sqlite").read_bytes()
    with pytest.raises(CorpusError, match="is not a citeground corpus"):
        write_parts(tmp_path / "own.sqlite", [Part("all", FACTS)])
    assert (tmp_path / "own.sqlite").read_bytes() == before


def test_an_empty_file_is_a_lost_store_to_a_reader_and_to_a_writer(tmp_path):
    (tmp_path / "own.sqlite").touch()
    with pytest.raises(CorpusError, match=r"own\.sqlite: is empty"):
        CorpusFolder(tmp_path).stores()
    with pytest.raises(CorpusError, match=r"own\.sqlite: is empty"):
        write_parts(tmp_path / "own.sqlite", [Part("all", FACTS)])


def test_a_store_is_made_on_a_disk_that_has_no_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr("os.link", refuse)
    write_parts(tmp_path / "own.sqlite", [Part("all", FACTS)])
    assert [path.name for path in tmp_path.iterdir()] == ["own.sqlite"]
    assert CorpusFolder(tmp_path).store("own").cases(CASE.keys[0]) == [CASE]


def test_a_folder_that_goes_away_is_not_taken_for_an_empty_corpus(tmp_path):
    (gone := tmp_path / "share").mkdir()
    folder = CorpusFolder(gone)
    gone.rmdir()
    with pytest.raises(CorpusError, match="no such corpus folder"):
        folder.stores()


def test_another_file_is_refused_by_name(tmp_path):
    (tmp_path / "other.sqlite").write_bytes(b"not a database, though long enough to be taken for one" * 9)
    with pytest.raises(CorpusError, match=r"other\.sqlite"):
        CorpusFolder(tmp_path).stores()


def test_the_environment_names_a_corpus_to_layer_over_the_index(path, monkeypatch):
    monkeypatch.setenv("CITEGROUND_CORPUS", str(path.parent))
    with CorpusFolder().snapshot() as corpus:
        assert corpus.cases(CASE.keys[0]) == [CASE]
        assert corpus.cases("us:380 U.S. 460")


def test_a_missing_folder_is_an_error_and_not_an_empty_corpus(tmp_path):
    with pytest.raises(CorpusError, match="no such corpus folder"):
        CorpusFolder(tmp_path / "typo")


def test_a_cases_state_and_dockets_are_kept_and_go_with_its_part(tmp_path):
    path, detailed = tmp_path / "store.sqlite", replace(CASE, state="Ohio", has_every_caption=True)
    write_parts(path, [Part("one", [detailed])])
    assert Store(path).cases(CASE.keys[0]) == [detailed]
    write_parts(path, [Part("one", [CASE])])
    assert Store(path).cases(CASE.keys[0]) == [CASE]
