"""What becomes a node and an edge."""

import json
from datetime import date

import pytest

from citeground.graph.building.entries import date_in_heading
from citeground.graph.identity import fixed_order, standing
from tests.graph.samples import cited, edges, lines, opened


def build(graph, *rows):
    return graph("build", "d.jsonl", files={"d.jsonl": lines(*rows)})


def test_an_edge_is_one_decision_and_one_authority_however_often_it_is_cited(graph):
    built = build(graph, {"id": "a", "text": "Згідно зі ст.ст. 526, 625 ЦК України. Частина 2 статті 625 ЦК."})
    assert (built["decisions"], built["authorities"], built["edges"]) == (1, 2, 2)
    assert edges() == [("a", "ua:435-15/526", 1), ("a", "ua:435-15/625", 2)]


def test_a_decision_is_read_to_its_end(graph):
    build(graph, {"text": "Суд встановив таке. " * 20_000 + "Керуючись ст. 625 ЦК України."})
    assert cited() == ["ua:435-15/625"]


def test_an_article_of_no_known_act_is_no_node(graph):
    built = build(graph, {"text": "Відповідно до статті 10 цей строк минув."})
    assert (built["decisions"], built["authorities"]) == (1, 0)


@pytest.mark.parametrize(
    ("day", "written", "authority"),
    [
        ("2010-05-05", "ст. 94 КПК України", "ua:1001-05/94"),
        ("2020-05-05", "ст. 94 КПК України", "ua:4651-17/94"),
        ("2017-12-14", "ст. 10 ЦПК України", "ua:1618-15/10@until-2017-12-15"),
        ("2017-12-15", "ст. 10 ЦПК України", "ua:1618-15/10"),
        ("2015-01-01", "ст. 140 ЦК України", "ua:435-15/140@until-2022-07-27"),
        ("2023-01-01", "ст. 140 ЦК України", "ua:435-15/140"),
    ],
)
def test_the_decisions_date_tells_which_act_and_which_numbering(graph, day, written, authority):
    build(graph, {"date": day, "text": f"Керуючись {written}, суд ухвалив."})
    assert cited() == [authority]


def test_a_date_that_is_not_given_is_read_from_the_heading(graph):
    build(graph, {"text": "УХВАЛА\n12 травня 2011 року м. Київ\nКеруючись ст. 10 ЦПК України."})
    assert cited() == ["ua:1618-15/10@until-2017-12-15"]


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("Ухвала від 12.03.2020\nСуддя розглянув", date(2020, 3, 12)),
        ("На виконання рішення суду від 01.02.2019 видано наказ\n05.03.2019", date(2019, 3, 5)),
        ("21.04.0211 Справа № 2-1/11\n21.04.2011 м. Київ", date(2011, 4, 21)),
        ("Argued March 9, 1922. Decided May 29, 1922.", date(1922, 5, 29)),
        ("Court of Appeals\nOpinion filed on May 29, 1922.\nAffirmed.", date(1922, 5, 29)),
        ("He was shown a statement dated July 9, 1958, in which Boblit admitted it.", None),
        ("He appeals from an order\nfiled on February 8, 2001, which denied relief.", None),
        ("Decided February 30, 1922.", None),
        ("Договір від 01.02.2019 розірвано.", None),
    ],
)
def test_the_date_in_a_heading_is_the_decisions_own(heading, day):
    assert date_in_heading(heading) == day


def test_every_address_of_a_listed_case_is_one_node(graph):
    build(
        graph,
        {"id": "a", "text": "Marbury v. Madison, 1 Cranch 137; Brown v. Board of Education, 74 S. Ct. 686."},
        {"id": "b", "text": "Marbury v. Madison, 5 U.S. 137; Brown v. Board, 347 U.S. 483, 98 L. Ed. 873. Id. at 490."},
    )
    brown, marbury = "us:347 U.S. 483", "us:5 U.S. 137"
    assert edges() == [("a", brown, 1), ("a", marbury, 1), ("b", brown, 2), ("b", marbury, 1)]


def test_parallel_citations_of_an_unlisted_case_join_edges_that_were_added_before_them(graph):
    build(graph, {"id": "a", "text": "Alder v. Birch, 901 N.W.2d 77 (Neb. 2017); Alder v. Birch, 297 Neb. 901."})
    assert len(cited()) == 2
    build(graph, {"id": "b", "text": "Alder v. Birch, 297 Neb. 901, 901 N.W.2d 77 (2017)."})
    assert edges() == [("a", "us:297 Neb. 901", 2), ("b", "us:297 Neb. 901", 1)]
    assert graph("citing", "901 N.W.2d 77")["decisions"] == 2
    assert graph("stats")["edges"] == 2


@pytest.mark.parametrize(
    ("official", "other"),
    [
        ("22 Ohio St. 3d 198", "22 Ohio B. 351"),
        ("9 Cal. 4th 98", "36 Cal. Rptr. 2d 74"),
        ("95 Ill. App. 3d 5", "50 Ill. Dec. 6"),
        ("90 A.D.2d 5", "455 N.Y.S.2d 6"),
        ("900 F.2d 5", "14 U.S.P.Q.2d (BNA) 1001"),
    ],
)
def test_the_official_reports_come_first(official, other):
    assert min(f"us:{other}", f"us:{official}", key=standing) == f"us:{official}"


def test_a_graph_that_filed_a_case_elsewhere_gains_its_official_id_and_no_duplicate(graph, monkeypatch):
    citing = "Alder v. Birch, 22 Ohio St.3d 198, 22 OBR 351, 490 N.E.2d 555."
    rows = {"citations": ["23 Ohio St.3d 5", "23 OBR 4"], "name": "Cedar v. Elm", "text": citing}, {"text": "Affirmed."}
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("citeground.graph.building.extraction._addresses", _in_the_fixed_order)
        earlier_release.setattr("citeground.graph.summarising.official_reports", str)
        build(graph, *rows)
    assert (cited(), graph("citing", "22 Ohio St.3d 198")["decisions"]) == (["us:22 Ohio B. 351"], 1)
    build(graph, *rows, {"id": "b", "text": f"See {citing}"})
    assert (cited(), graph("stats")["decisions"]) == (["us:22 Ohio St. 3d 198"], 3)
    assert graph("citing", "us:22 Ohio B. 351")["decisions"] == 2


def _in_the_fixed_order(keys, _name):
    return tuple(sorted(keys, key=fixed_order)), False


def test_one_slip_in_a_parallel_citation_does_not_join_two_cases(graph):
    right = ["Alder v. Birch, 297 Neb. 901, 901 N.W.2d 77.", "Cedar v. Elm, 297 Neb. 950, 901 N.W.2d 99."] * 2
    texts = [*right, "Cedar v. Elm, 297 Neb. 950, 901 N.W.2d 77.", "Alder v. Birch, 901 N.W.2d 77."]
    build(graph, *({"id": n, "text": text} for n, text in enumerate(texts)))
    assert [(row["authority"], row["decisions"]) for row in graph("most-cited")["authorities"]] == [
        ("us:297 Neb. 901", 3),
        ("us:297 Neb. 950", 3),
    ]


def test_an_opinion_does_not_cite_itself_and_page_marks_break_no_citation(graph):
    text = "347 U.S. 483 (1954)\nSee Plessy v. Ferguson, 163 {{*491}} U.S. 537."
    build(graph, {"name": "Brown v. Board of Education", "citations": ["74 S. Ct. 686"], "opinions": [{"text": text}]})
    assert edges() == [("us:347 U.S. 483", "us:163 U.S. 537", 1)]


def test_ante_and_post_mean_a_named_case_of_the_same_volume(graph):
    text = "See Bolling v. Sharpe, post, p. 497. The dissent, ante, at 475, says otherwise."
    build(graph, {"name": "Brown v. Board of Education", "citations": ["347 U.S. 483"], "text": text})
    assert cited() == ["us:347 U.S. 497"]


def test_a_miscitation_is_in_the_graph_but_does_not_exist(graph, run):
    build(graph, {"text": "Керуючись ст. 9999 ЦК України."})
    assert cited() == ["ua:435-15/9999"]
    answer = {"system": "s", "query": "борг", "response": "Див. ст. 9999 ЦК України."}
    assert run("check", "a.txt", files={"a.txt": answer["response"]}).status == 1
    pytest.importorskip("scipy", reason="needs the eval extra")
    scores = json.loads(run("eval", "r.jsonl", "--format", "json", files={"r.jsonl": lines(answer)}).out)
    assert scores["systems"]["s"]["cp"] == 0


def test_a_share_of_a_batch_is_part_of_every_larger_share(graph):
    build(graph, *({"id": n, "text": f"Справа {n}: ст. 625 ЦК."} for n in range(400)))
    [batch] = opened().batches
    tenth, half, every = ({d.id for d in opened().decisions(batch, share)} for share in (0.1, 0.5, 1))
    assert tenth < half < every
    assert (20 < len(tenth) < 60, len(every)) == (True, 400)


def test_the_real_opinions_hold_the_edges_that_fowler_and_jeon_list(run, data, tmp_path):
    from benchmarks.graph_accuracy import against_the_published_edges

    assert run("graph", "build", data / "us/opinions/scotus_1922_1944.jsonl.xz", "--corpus", "c").status == 0
    found = against_the_published_edges(tmp_path / "c", data)
    assert found["edges"] > 38_000
    assert found["held"] >= 0.96


def test_real_headings_give_the_registers_dates(data):
    from benchmarks.graph_accuracy import heading_dates

    found = heading_dates(data)
    assert found["right"] == found["decisions"] > 50
