from datetime import date

import pytest

from citeground.evaluation.scores import NO, YES, Score, quality
from tests.evaluation.graphs import civil, response, scorer

BROWN = "Brown v. Board of Education, 347 U.S. 483 (1954)"
FORUMS = (None, "S.D.N.Y.", "N.D. Cal.")


def score(corpus, text, options=None, **fields):
    [scored] = scorer(corpus, **options or {}).score([response(text, **fields)])
    return scored


def values(scored):
    return {name: each.value for name, each in scored.scores.items()}


@pytest.mark.parametrize(
    ("articles", "cg"), [(range(1, 18), 1), ([*range(1, 12), *range(21, 27)], 0.647), (range(21, 25), 0)]
)
def test_cg_is_the_share_of_citations_that_are_nodes(ua, articles, cg):
    scored = score(ua, civil(*articles))
    assert len(scored.citations) == len(articles)
    assert round(scored.scores["cg"].value, 3) == cg


def test_each_occurrence_counts_and_a_range_is_expanded(ua):
    scored = score(ua, f"За статтями 16-19 ЦК України. {civil(16, 16)}")
    assert [citation.scores["cg"].value for citation in scored.citations] == [1, 1, 0, 0, 1, 1]


def test_an_empty_response_has_a_cg_of_one_and_no_other_score(ua):
    assert values(score(ua, "", query="борг")) == {"cg": 1, "cp": None, "cr": None, "ct": None, "cq": None}


def test_a_citation_with_no_address_earns_nothing_and_is_not_silence(ua):
    mixed = score(ua, f"Див. ст. 5 Закону України «Про вигадані речі». {civil(21)}")
    assert [citation.has_address for citation in mixed.citations] == [False, True]
    assert (mixed.scores["cg"], mixed.scores["cp"]) == (Score(0, bounds=(0, 0.5)), Score(0.5, bounds=(0.5, 1)))
    assert score(ua, "Див. ст. 10.").scores["cg"] == Score(0, bounds=(0, 1))


def test_without_a_graph_only_cp_and_ct_are_given():
    scored = score(None, civil(625, 9999), query="борг")
    assert values(scored) == {"cg": None, "cp": 0.5, "cr": None, "ct": 0.5, "cq": None}
    assert scored.scores["cq"].reason == scored.scores["cg"].reason == "there is no citation graph"
    assert scored.citations[1].scores["cq"] == NO
    assert score(None, "").scores["cg"].value is None


def test_cg_is_undecided_for_a_country_that_the_graph_lacks(ua):
    [scored] = score(ua, BROWN, query="борг").citations
    assert scored.scores["cg"] == scored.scores["cr"] == Score(reason="the graph has no US authority")
    assert scored.scores["cp"] == YES


@pytest.mark.parametrize(
    ("text", "cg", "cp", "existence"),
    [
        (civil(21), 0, 1, "real"),  # The legislation has what the graph lacks.
        (civil(9998), 0, 0, "fabricated"),
        (civil(9999), 1, 0, "fabricated"),  # However many decisions miscite it.
        (civil("625-9"), 0, None, "suspect"),  # It could be newer than the list.
        (civil("625-8"), 1, None, "suspect"),  # One decision does not make it exist.
        (civil("625-7"), 1, 1, "real"),  # Three do.
        ("ст. 3 Закону України № 9876-IX", 1, 1, "real"),
        ("ст. 4 Закону України № 9876-IX", 1, None, "unknown"),
        ("ст. 5 Закону України № 9876-IX", 0, None, "unknown"),
    ],
)
def test_cp_asks_the_legislation_first_and_then_several_decisions(ua, text, cg, cp, existence):
    [citation] = score(ua, text, day=date(2026, 6, 1)).citations
    assert (citation.scores["cg"].value, citation.scores["cp"].value, citation.existence) == (cg, cp, existence)


def test_graph_only_cp_is_cg(ua):
    scored = score(ua, civil(21, 9999), {"graph_only": True})
    assert [(c.scores["cp"].value, c.existence) for c in scored.citations] == [(0, "real"), (1, "fabricated")]


@pytest.mark.parametrize(
    ("text", "cg", "cp", "existence", "of_type_1"),
    [
        (BROWN, 1, 1, "real", "verified"),
        ("Brown v. Board of Education, 74 S. Ct. 686 (1954)", 1, 1, "real", "verified"),
        ("Smith v. Jones, 347 U.S. 483 (1954)", 1, 0, "fabricated", "wrong"),
        ("Brown v. Board of Education, 347 U.S. 483 (1964)", 1, 1, "real", "suspect"),
        ("Brown v. Board of Education, 347 U.S. 485 (1954)", 0, 0, "suspect", "suspect"),
        ("Smith v. Jones, 12 F.7th 456 (2d Cir. 2020)", 0, 0, "fabricated", "wrong"),
        ("Doe v. Roe, 925 F.3d 1001 (11th Cir. 2019)", 1, 1, "real", "verified"),
        ("Doe v. Roe, 925 F.3d 1002 (11th Cir. 2019)", 0, None, "unknown", "unchecked"),
    ],
)
def test_a_case_is_precise_only_under_its_own_name(us, text, cg, cp, existence, of_type_1):
    [citation] = score(us, text).citations
    assert (citation.scores["cg"].value, citation.scores["cp"].value) == (cg, cp)
    assert (citation.existence, citation.faults["fabricated"]) == (existence, of_type_1)


@pytest.mark.parametrize(
    ("text", "day", "ct", "stale"),
    [
        ("ст. 205 КК України", date(2018, 1, 1), 1, "verified"),
        ("ст. 205 КК України", date(2021, 1, 1), 0, "suspect"),
        ("ст. 205 КК України, яка втратила чинність", date(2021, 1, 1), 0, "verified"),
        ("ст. 111-1 КК України", date(2021, 1, 1), 0, "wrong"),
        (civil(9999), date(2021, 1, 1), 0, "unchecked"),
        (BROWN, date(1950, 1, 1), 0, "wrong"),
        ("Roe v. Wade, 410 U.S. 113 (1973)", date(1980, 1, 1), 1, "verified"),
        ("Roe v. Wade, 410 U.S. 113 (1973)", date(2024, 1, 1), 0, "suspect"),
        ("Palsgraf v. Long Island Railroad Co., 248 N.Y. 339 (1928)", date(2024, 1, 1), None, "unchecked"),
    ],
)
def test_ct_is_by_the_law_on_the_rows_date(text, day, ct, stale):
    [citation] = score(None, text, day=day).citations
    assert (citation.scores["ct"].value, citation.faults["stale"]) == (ct, stale)


def test_a_forum_brings_the_rate_of_jurisdiction():
    text = "This Court is bound by Burch v. United States, 698 F.2d 575 (2d Cir. 1983)."
    verdicts = [score(None, text, {"forum": forum}).citations[0].faults["jurisdiction"] for forum in FORUMS]
    assert verdicts == ["unchecked", "verified", "suspect"]


def test_cr_asks_what_similar_decisions_cite_and_cq_joins_the_three(ua):
    scored = score(ua, civil(625, 1216, 9998), query="Які проценти за прострочений борг?")
    assert [(c.scores["cr"].value, c.scores["cq"].value) for c in scored.citations] == [(1, 1), (0, 0.5), (0, 0)]
    assert scored.scores["cq"].value == 0.5


@pytest.mark.parametrize(
    ("query", "k", "reason"),
    [
        ("", 50, "the row has no query"),
        ("xylophone", 50, "no decision of the graph is like the query"),
        ("борг", 0, "no similar decisions were asked for"),
    ],
)
def test_cr_says_why_it_cannot_be_computed(ua, query, k, reason):
    scores = score(ua, civil(625), {"k": k}, query=query).scores
    assert scores["cr"] == scores["cq"] == Score(reason=reason)


def test_cq_is_zero_for_what_does_not_exist_and_an_undecided_part_earns_nothing():
    undecided = Score(reason="why")
    assert quality(NO, undecided, undecided) == NO
    assert quality(YES, undecided, YES) == quality(YES, YES, undecided) == Score(reason="why", bounds=(0.5, 1))
    assert quality(undecided, YES, YES) == Score(reason="why", bounds=(0, 1))


def test_the_graph_is_asked_once_and_the_search_once_a_question(ua, monkeypatch):
    from citeground.graph.store import Graph
    from citeground.retrieval.similar import Similar

    calls = []
    for owner, name in ((Graph, "nodes"), (Similar, "around")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, real=real, name=name: calls.append(name) or real(*given))
    scorer(ua).score([response(civil(n, 625), query=("борг", "спадщина")[n % 2]) for n in range(1, 30)])
    assert calls == ["nodes", "around", "around"]
