import random
from datetime import date
from itertools import combinations
from statistics import fmean, stdev

import pytest

from tests.evaluation.graphs import civil, require_the_extra, response, results

BROWN = "Brown v. Board of Education, 347 U.S. 483 (1954)"


def answer(grounded, flagged, system="a", **fields):
    return response(civil(*range(1, grounded + 1), *range(21, 21 + flagged)), system, **fields)


def figures(summary, *names):
    return [summary.figures[name].value for name in names]


def test_two_published_systems_swap_places_without_their_empty_answers(ua):
    """The answers are made up to have the totals of the first two rows in Ovcharov's table."""
    shapes = {
        "RAG": {(0, 0): 21, (3, 0): 50, (2, 0): 10, (7, 3): 9, (0, 3): 10},
        "Haiku": {(0, 0): 6, (5, 0): 9, (4, 0): 66, (5, 5): 9, (0, 9): 4, (0, 8): 6},
    }
    rows = [answer(*shape, name) for name, own in shapes.items() for shape, n in own.items() for _ in range(n)]
    systems = results(ua, *rows).systems
    table = {
        name: (
            *(round(x, 3) for x in figures(own, "cg", "density")),
            own.citations,
            own.verified,
            own.flagged,
            own.no_cite,
        )
        for name, own in systems.items()
    }
    assert table == {"RAG": (0.873, 2.9, 290, 233, 57, 21), "Haiku": (0.855, 4.83, 483, 354, 129, 6)}
    assert figures(systems["RAG"], "cg_citing", "cg_pooled") == pytest.approx([0.839, 233 / 290], abs=5e-4)
    assert figures(systems["Haiku"], "cg_citing", "cg_pooled") == pytest.approx([0.846, 354 / 483], abs=5e-4)


def test_the_flags_of_cg_are_split_by_what_the_sources_say(ua):
    text = f"{civil(1, 21, 21, 22, 9998, '625-9')} Див. ст. 5 Закону України № 9876-IX."
    summary = results(ua, response(text, day=date(2026, 6, 1))).systems["a"]
    assert summary.flags == {"fabricated": 1, "suspect": 1, "unknown": 1, "real": 3}
    assert summary.distinct_flags["real"] == 2
    assert summary.undecided["cp"] == {"there is evidence against it, short of proof": 1, "no source covers it": 1}


def test_what_the_graph_cannot_judge_earns_nothing_and_silence_earns_only_the_papers_cg(ua):
    cg = results(ua, BROWN, "").systems["a"].figures["cg_citing"]
    assert (cg.value, cg.best, cg.whole) == (0, 1, 1)
    assert figures(results(ua, "", "").systems["a"], "cg", "cg_citing", "cp") == [1, None, None]


def test_one_real_citation_among_three_invented_acts_earns_a_quarter(ua):
    acts = " ".join(f"Див. ст. 5 Закону України «Про вигадані {what}»." for what in ("речі", "борги", "строки"))
    found = results(ua, response(f"{civil(625)} {acts}", query="прострочений борг")).systems["a"].figures
    assert {(found[name].value, found[name].best) for name in ("cg", "cg_pooled", "cp", "cr", "ct", "cq")} == {
        (0.25, 1)
    }


def test_rates_keep_proof_from_suspicion_and_share_one_denominator():
    wrong_year, uncovered = BROWN.replace("1954", "1964"), "Doe v. Roe, 925 F.3d 1002 (11th Cir. 2019)"
    rows = [f"{civil(9999, 1)} {wrong_year}", wrong_year, civil(1, 2), "ст. 205 КК України", uncovered, ""]
    found = results(None, *rows).systems["a"].figures
    counted = {name: (figure.part, figure.whole) for name, figure in found.items()}
    assert [counted[f"fabricated{end}"] for end in ("", ".wrong", ".suspect")] == [(3, 7), (1, 7), (2, 7)]
    assert [counted[f"fabricated.responses{end}"] for end in ("", ".wrong", ".suspect")] == [(2, 4), (1, 4), (1, 4)]
    assert (counted["stale"], counted["hallucinated"], counted["hallucinated.responses"]) == ((1, 7), (4, 7), (3, 4))
    assert found["stale"].checked == 6
    assert (counted["covered"], found["misattributed"].value) == ((7, 8), None)
    assert results(None, uncovered).systems["a"].figures["fabricated"].reason == "no source covers any citation"


def test_domains_have_a_mean_and_a_deviation(ua):
    rows = [answer(1, 0, domain="civil"), answer(1, 1, domain="Civil."), answer(0, 1, domain="labour"), answer(1, 3)]
    found = {name: own.figures["cg"] for name, own in results(ua, *rows).domains["a"].items()}
    assert {name: (cg.value, cg.sd) for name, cg in found.items()} == {
        "civil": (0.75, stdev([1, 0.5])),
        "labour": (0, None),
        "(none)": (0.25, None),
    }


def test_intervals_follow_the_seed_and_not_the_order_or_the_other_systems(ua):
    rows = [answer(n % 7, n % 5) for n in range(35)]
    first = results(ua, *rows).systems["a"]
    assert results(ua, answer(1, 1, "0"), *random.Random(1).sample(rows, 35)).systems["a"] == first
    assert results(ua, *rows, seed=1).systems["a"].figures["cg"].interval != first.figures["cg"].interval


def test_asking_the_same_questions_again_does_not_narrow_an_interval(ua):
    def interval(rows):
        return results(ua, *rows).systems["a"].figures["cg"].interval

    once = [answer(n % 2, 1 - n % 2, query=f"q{n}") for n in range(10)]
    assert interval(once * 5) == interval(once) == pytest.approx((0.2, 0.8))
    assert interval(answer(n % 2, 1 - n % 2, query="one question") for n in range(10)) == interval(once)


def test_systems_are_compared_on_shared_questions_and_corrected_for_the_pairs(ua):
    shapes = {"a": (1, 0), "b": (1, 1), "c": (2, 2)}
    rows = [answer(*shape, name, query=f"q{n}") for n in range(8) for name, shape in shapes.items()]
    rows += [answer(0, 1, "a", query="its own"), answer(1, 0, "a", query="q0"), answer(1, 0, "d", query="q0")]
    pairs = {(p.a, p.b): p for p in results(ua, *rows).comparisons if p.score == "cg"}
    ahead, level = pairs["a", "b"], pairs["b", "c"]
    assert (ahead.questions, ahead.difference, ahead.p, ahead.p_holm) == (8, 0.5, 2 / 256, 3 * 2 / 256)
    assert (ahead.is_significant, level.is_significant, level.p) == (True, False, 1)
    assert (pairs["a", "d"].p, pairs["a", "d"].reason) == (None, "fewer than two questions have the score for both")


def test_density_is_correlated_across_three_systems_and_across_citing_responses(ua):
    rows = [answer(1, 0, "a"), answer(1, 1, "b"), answer(0, 3, "c")]
    silent = [answer(0, 0, "c")] * 9 + [answer(0, 0, "d")]
    assert results(ua, *rows, *silent).correlations["systems"].pearson == pytest.approx(-1)
    found = results(ua, *rows[:2], answer(0, 3, "b"), answer(0, 0, "b")).correlations
    assert (found["systems"].pearson, found["systems"].reason) == (None, "fewer than three systems have a CG")
    assert (found["responses"].n, found["responses"].pearson) == (3, pytest.approx(-1))
    level = results(ua, answer(1, 0), answer(2, 0), answer(3, 0)).correlations["responses"]
    assert level.reason == "all responses with citations have the same CG"


def test_the_coverage_curve_is_the_mean_over_every_smaller_graph(ua):
    cites = [{1}, {625, 526, 9999}, {625, 9999}, {1216, 9999}, set()]
    cited = [1, 625, 9999, 21]
    found = results(ua, civil(*cited), "")
    curve = found.curves["a"]
    assert [point.decisions for point in curve] == [1, 2, 5]
    for point in curve:
        graphs = [set().union(*kept) for kept in combinations(cites, point.decisions)]
        expected = fmean(article in nodes for nodes in graphs for article in cited)
        assert (point.cg_citing, point.cg) == pytest.approx((expected, (expected + 1) / 2))
    assert curve[-1].cg == found.systems["a"].figures["cg"].value


def test_the_real_decisions_score_the_real_answers(data):
    require_the_extra()
    from benchmarks.grounding import real_answers

    found = real_answers(data)
    assert (found["decisions"], found["responses"]) == (136, 342)
    assert found["in_graph"] + found["flagged"] + found["cg_undecided"] == found["citations"] > 900
    assert sum(found["flags"].values()) == found["flagged"]
    assert found["flags"]["real"] > 0.99 * (found["flagged"] - found["flags"]["unknown"]) > 0.6 * found["flagged"]
    assert found["flags"]["fabricated"] < 0.01 * found["flagged"]
    assert found["cg_citing"] < found["cg"] < 0.2 < found["cp"] < 0.9 < 0.98 < found["best"]["cp"]
