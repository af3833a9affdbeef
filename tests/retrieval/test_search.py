import gc
import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from citeground import Case
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Text, TextKind
from tests.disk import open_to_others
from tests.evaluation.graphs import build
from tests.held_texts import PUBLISHER, lark, provision

REFORM = date(2020, 1, 1)


def ruling(key, name, year, body, court="scotus"):
    case = Case(keys=(key,), names=(name,), source=PUBLISHER, court=court, year=year, record=key)
    return [case, Text(of=key, kind=TextKind.MAJORITY, body=body, source=PUBLISHER)]


FACTS = [
    *lark(),
    *ruling("us:163 U.S. 537", "Plessy v. Ferguson", 1896, "A railway may seat each passenger in separate coaches."),
    *provision(
        "ua:435-15/625",
        ("Боржник за прострочення сплачує два проценти річних.", None, REFORM),
        ("Боржник за прострочення сплачує три проценти річних.", REFORM, None),
    ),
    *provision("ua:2947-14/180", "Батьки утримують дитину і сплачують аліменти."),
]


@pytest.fixture
def corpus(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    write_parts(folder / "publisher.sqlite", [Part("all", FACTS)])
    return folder


@pytest.fixture
def search(run, corpus):
    def search(*arguments):
        ran = run("search", *arguments, "--corpus", corpus, "--format", "json")
        hits = json.loads(ran.out)["hits"]
        assert ran.status == (0 if hits else 1)
        return hits

    return search


def keys(hits):
    return [hit["key"] for hit in hits]


def test_a_word_is_found_in_another_form(search):
    assert keys(search("аліментів на дітей")) == ["ua:2947-14/180"]
    assert keys(search("ferries warned of hazards")) == ["us:30 F.4th 100"]


def test_a_case_is_one_hit_with_its_best_passage_and_says_whose_words_they_are(search):
    [hit] = search("ticket notice when the weather turns, said the boatman")
    assert hit["passage"].startswith("Notice printed on the back")
    assert (hit["opinion"], hit["year"], hit["court"]) == ("majority", 2022, "Court of Appeals for the Second Circuit")
    assert search("insurer of the careless")[0]["opinion"] == "dissent"


def test_the_score_falls_with_the_words_that_a_text_lacks(search):
    whole, part = (search(words)[0]["score"] for words in ("wet ladder", "wet ladder bankruptcy trustee"))
    assert 1 > whole > 1.5 * part > 0


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("", {"us:30 F.4th 100", "us:163 U.S. 537", "ua:2947-14/180"}),
        ("--jurisdiction ua", {"ua:2947-14/180"}),
        ("--kind opinion", {"us:30 F.4th 100", "us:163 U.S. 537"}),
        ("--court ca2", {"us:30 F.4th 100"}),
        ("--court supreme", {"us:163 U.S. 537"}),
        ("--since 1900-01-01 --kind opinion", {"us:30 F.4th 100"}),
        ("--until 1900-01-01 --kind opinion", {"us:163 U.S. 537"}),
        ("--in-force", {"us:30 F.4th 100", "ua:2947-14/180"}),
        ("--in-force --as-of 1950-01-01", {"us:163 U.S. 537"}),
    ],
)
def test_each_filter_narrows(search, filters, expected):
    assert set(keys(search("passenger аліменти", *filters.split()))) == expected


def test_an_overruled_case_is_marked(run, corpus):
    out = run("search", "separate coaches", "--corpus", corpus).out
    assert "NOT IN FORCE" in out
    assert "Brown" in out


def test_a_provision_comes_in_its_wording_of_the_date(search):
    [then], [now] = (search("проценти", "--as-of", day) for day in ("2019-06-01", "2021-06-01"))
    assert ("два" in then["passage"], "три" in now["passage"]) == (True, True)


@pytest.mark.parametrize("query", ['"ladder', "ladder AND NOT (", "stems: ladder*", "NEAR(ladder, 2) ^ -"])
def test_a_query_is_only_words(search, query):
    assert keys(search(query)) == ["us:30 F.4th 100"]


def test_the_index_follows_the_corpus(search, corpus):
    assert search("ladder")
    write_parts(corpus / "publisher.sqlite", [Part("all", provision("us:28 U.S.C. § 1333", "Admiralty suits."))])
    assert (keys(search("admiralty")), search("ladder")) == (["us:28 U.S.C. § 1333"], [])


def test_an_index_that_was_emptied_is_made_again(search, corpus):
    assert search("ladder")
    gc.collect()
    (corpus / "search/corpus.sqlite").write_bytes(b"")
    assert search("ladder")


def test_the_graphs_decisions_are_searched_and_a_large_graph_by_a_sample(run, search, corpus, capsys):
    build(corpus, [f"Спір про оренду гаража {n}." for n in range(64)])
    capsys.readouterr()
    assert len(search("гаражі", "-n", 100, "--kind", "decision")) == 64
    assert "1 in 4" in run("corpus", "index", "--corpus", corpus, "--most-decisions", 16).out
    assert 6 < len(search("гаражі", "-n", 100)) < 28
    assert "a random 1 in 4" in run("search", "гараж", "--corpus", corpus).err


def test_bad_requests_name_their_cause(run, corpus, tmp_path):
    (tmp_path / "empty").mkdir()
    for arguments, cause in [
        (("ladder", "--corpus", "empty"), "no text to search"),
        (("ladder", "--corpus", corpus, "--court", "Star Chamber"), "no indexed decision is of a court like"),
        (("x" * 20_001, "--corpus", corpus), "from 1 to 20,000 characters"),
        (("ladder", "--since", "2021-01-01", "--until", "2020-01-01"), "is after --until"),
    ]:
        ran = run("search", *arguments)
        assert (ran.status, cause in ran.err) == (2, True)


def test_a_damaged_or_newer_index_is_refused_until_it_is_rebuilt(run, search, corpus):
    def damage(path):
        path.write_bytes(b"not a database" * 100)

    def upgrade(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")

    for spoil in damage, upgrade:
        assert search("ladder")
        spoil(corpus / "search/corpus.sqlite")
        assert "corpus index --rebuild" in run("search", "ladder", "--corpus", corpus).err
        assert run("corpus", "index", "--rebuild", "--corpus", corpus).status == 0


def test_a_model_finds_by_meaning_across_languages_and_within_the_filters(run, search, corpus):
    pytest.importorskip("sentence_transformers", reason="needs the ml extra")
    question = "must a father maintain his kid"
    assert search(question) == []
    assert run("corpus", "index", "--corpus", corpus, "--model").status == 0
    best = search(question)[0]
    assert (best["key"], best["score"], best["similarity"] > 0.4) == ("ua:2947-14/180", 0, True)
    assert {hit["jurisdiction"] for hit in search(question, "--jurisdiction", "us")} == {"us"}
    write_parts(
        corpus / "publisher.sqlite", [Part("more", provision("us:35 U.S.C. § 101", "Inventions are patented."))]
    )
    assert search("охорона винаходу")[0]["key"] == "us:35 U.S.C. § 101"
    assert search(question, "--no-model") == []
    assert open_to_others(corpus / "search") == []
    with closing(sqlite3.connect(corpus / "search/corpus.sqlite")) as db:
        [vector] = db.execute("SELECT floats FROM vector JOIN entry USING (digest) WHERE record LIKE '%101'").fetchone()
    write_parts(corpus / "publisher.sqlite", [Part("more", [])])
    assert search("inventions", "--no-model") == []
    assert [path.name for path in (corpus / "search").iterdir() if vector[:64] in path.read_bytes()] == []
    assert list(corpus.rglob("*.usearch")) == []
    assert search(question)[0]["key"] == "ua:2947-14/180"
