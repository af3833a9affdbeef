"""Statistics, queries, export, and the published counts."""

import csv
import json
from pathlib import Path

import pytest

from tests.graph.samples import lines, opened

DECISIONS = [
    {"id": "a", "date": "2010-01-05", "text": "Статті 526, 625 ЦК; ст. 625 ЦК; ст. 10 ЦПК."},
    {"id": "b", "date": "2019-02-06", "court": "=cmd|x", "text": "Статті 526, 625 ЦК; ст. 10 ЦПК."},
    {"id": "c", "date": "2023-03-07", "name": "\x1b[2JX", "text": "Стаття 625 ЦК; стаття 19 Конституції України."},
    {"id": "d", "text": "Стаття 526 ЦК. Brown v. Board, 74 S. Ct. 686."},
]
COUNTS = """law_number,law_article,citation_type,total_citations,unique_decisions
Цивільний кодекс України,625,codex_article,900,700
ЦК України,625,law_article,100,50
Цивільний кодекс України,116-6,codex_article,30,20
Кримінальний кодекс України,111-1,codex_article,9,8
КУПАП,130.0,codex_article,7.0,7.0
ЦПК,10,codex_article,6,6
Конституція України,19,constitution,"1,500","1,400"
Про захист прав споживачів,22,law_article,5,4
1058-IV,26,law_article,4,3
2341-14,185,law_article,4,3
№2262-XII від 09.04.1992,,law_by_number,2,2
200/1234/24,,case_reference,1,1
"""


@pytest.fixture
def built(graph):
    graph("build", "d.jsonl", files={"d.jsonl": lines(*DECISIONS)})
    return graph


def counts(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_stats_count_the_whole_each_period_and_each_year(built):
    stats = built("stats")
    assert (stats["decisions"], stats["authorities"], stats["edges"], stats["citations"]) == (4, 6, 10, 11)
    assert counts(stats["periods"], "period", "decisions", "authorities", "edges") == [
        ("2005-2013", 1, 3, 3),
        ("2014-2021", 1, 3, 3),
        ("from 2022", 1, 2, 2),
        ("undated", 1, 2, 2),
    ]
    assert counts(stats["years"], "year") == [(None,), (2010,), (2019,), (2023,)]


def test_an_authority_counts_once_in_a_period_of_several_years(built):
    stats = built("stats", "--years", "2010-", "--period", "2000-2020", "--period", "2030")
    assert (stats["decisions"], stats["authorities"]) == (3, 5)
    assert counts(stats["periods"], "period", "authorities", "edges") == [("2010-2020", 4, 6), ("2030", 0, 0)]


def test_the_most_cited_are_ranked_by_decisions_then_citations(built):
    assert counts(built("most-cited", "--limit", 2)["authorities"], "label", "decisions", "citations") == [
        ("Цивільний кодекс України, ст. 625", 3, 4),
        ("Цивільний кодекс України, ст. 526", 3, 3),
    ]
    assert counts(built("most-cited", "--kind", "case")["authorities"], "label") == [
        ("Brown v. Board of Education, 347 U.S. 483",)
    ]
    assert len(built("most-cited", "--years", "2023")["authorities"]) == 2


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        (["ст. 625 ЦК"], ["c", "b", "a"]),
        (["ua:435-15/625", "--limit", 2], ["c", "b"]),
        (["ст. 526 ЦК"], ["b", "a", "d"]),
        (["ст. 625 ЦК", "--years", "-2019"], ["b", "a"]),
        (["ст. 10 ЦПК"], ["b"]),
        (["ст. 10 ЦПК", "--years", "2005-2013"], ["a"]),
        (["ua:1618-15/10@until-2017-12-15"], ["a"]),
        (["us:98 L. Ed. 873"], ["d"]),
        (["ст. 1 ЦК"], []),
        (["ua:'); DROP TABLE edges; --"], []),
    ],
)
def test_citing_decisions_are_listed_latest_first(built, arguments, ids):
    assert [decision["id"] for decision in built("citing", *arguments)["citing"]] == ids


def test_co_citation_counts_the_decisions_that_cite_both(built):
    assert counts(built("co-cited", "ст. 625 ЦК", "--limit", 2)["co_cited"], "authority", "decisions", "jaccard") == [
        ("ua:435-15/526", 2, 2 / 4),
        ("ua:1618-15/10", 1, 1 / 3),
    ]


def test_the_terminal_gets_tables_and_no_control_characters(built):
    assert built.run("stats").out.splitlines()[-1].split() == ["all", "4", "6", "10", "11"]
    assert "(as numbered until 2017-12-15)" in built.run("most-cited").out
    shown = built.run("citing", "ст. 625 ЦК").out
    assert ("cited by 3 of" in shown, "\x1b" in shown) == (True, False)


def test_exports_agree_with_each_other_and_hold_no_formula(built):
    from pyarrow import parquet

    def exported(table, *options):
        assert built.run("export", table, "--output", "out.csv", *options).status == 0
        with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    edges, decisions = exported("edges"), exported("decisions")
    assert {row["decision"] for row in edges} == {row["decision"] for row in decisions}
    assert "'=cmd|x" in [row["court"] for row in decisions]
    assert (len(edges), len(exported("authorities")), len(exported("years"))) == (10, 6, 10)
    assert (len(exported("authorities", "--years", "2023")), exported("edges", "--years", "1999")) == (2, [])
    built.run("export", "--output", "out.parquet")
    assert sorted(parquet.read_table("out.parquet")["authority"].to_pylist()) == sorted(e["authority"] for e in edges)


def test_other_programs_can_read_the_partitions(built):
    from pyarrow import parquet

    edges = parquet.read_table("corpus/graph/edges")
    assert (edges.num_rows, sorted(set(edges["year"].to_pylist()))) == (10, [0, 2010, 2019, 2023])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["citing", "добрий день"], "is not a whole citation"),
        (["citing", "ст.ст. 1, 2 ЦК"], "cites several authorities"),
        (["stats", "--years", "2020-2010"], "is not a year or a span"),
        (["stats", "--graph", "nowhere"], "has no finished graph"),
        (["most-cited", "--published"], "no counts have been imported"),
        (["export", "-o", "x.xlsx"], ".csv or .parquet"),
        (["export", "-o", "corpus/graph/edges/x.csv"], "inside the graph"),
        (["export", "-o", "d.jsonl/x.csv"], "cannot be written"),
        (["import", "d.jsonl"], "nothing was imported"),
    ],
)
def test_bad_usage_gets_one_clear_error(built, arguments, cause):
    ran = built.run(*arguments)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_a_graph_of_a_newer_format_or_with_a_lost_file_is_refused(built):
    next(Path("corpus/graph/summary").glob("*/years.parquet")).write_bytes(b"x")
    assert "cannot be read" in built.run("stats").err
    manifest = Path("corpus/graph/graph.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    assert "from a newer citeground" in built.run("stats").err
    assert "from a newer citeground" in built.run("build", "d.jsonl").err


def test_published_counts_become_nodes_however_their_acts_are_written(graph):
    imported = graph("import", "c.csv", files={"c.csv": COUNTS})
    assert (imported["rows"], imported["not_provisions"]) == (11, 1)
    assert counts(graph("most-cited")["authorities"], "authority", "decisions") == [
        ("ua:254к/96-вр/19", 1400),
        ("ua:435-15/625", 750),
        ("ua:435-15/1166", 20),
        ("ua:2341-14/111-1", 8),
        ("ua:8073-10/130", 7),
        ("ua:1618-15/10", 6),
        ("ua:1023-12/22", 4),
        ("ua:1058-15/26", 3),
        ("ua:2341-14/185", 3),
        ("ua:2262-12", 2),
    ]
    old_numbering, absent = opened().nodes([("ua:1618-15/10@until-2017-12-15",), ("ua:435-15/1",)])
    assert (old_numbering.decisions, absent) == (6, None)


def test_published_counts_replace_earlier_ones_and_leave_the_edges_alone(built):
    built("import", "c.csv", files={"c.csv": COUNTS})
    rows = "".join(COUNTS.splitlines(keepends=True)[:2]) + "Про небувале,1,law_article,1,1\nЦК,5,codex_article,many,1\n"
    ran = built.run("import", "c.csv", files={"c.csv": rows})
    assert (ran.status, "line 3" in ran.err, "line 4" in ran.err) == (1, True, True)
    stats = built("stats")
    assert (stats["edges"], stats["published"]) == (10, {"authorities": 1, "citations": 900})
    assert built("citing", "ст. 625 ЦК")["decisions"] == 3


def test_published_counts_alone_give_grounding(graph, run):
    pytest.importorskip("scipy", reason="needs the eval extra")
    graph("import", "c.csv", files={"c.csv": COUNTS})
    answer = {"system": "s", "query": "борг", "response": "Статті 625, 526 ЦК України."}
    scores = json.loads(run("eval", "r.jsonl", "--format", "json", files={"r.jsonl": lines(answer)}).out)["systems"][
        "s"
    ]
    assert (scores["cg"], scores["cp"], scores["cr"]) == (0.5, 1, None)
