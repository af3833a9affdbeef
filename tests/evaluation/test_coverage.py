import pytest

from citeground.evaluation.coverage import coverage_curve
from tests.evaluation.graphs import civil, response, scorer


def test_the_curve_holds_at_the_size_of_a_national_register(ua):
    curve = coverage_curve(scorer(ua).score([response(civil(625))]), 100_800_000)
    assert (curve[0].decisions, curve[-1].decisions) == (1000, 100_800_000)
    assert [point.cg for point in curve] == pytest.approx([1 - (1 - p.share) ** 2 for p in curve], abs=1e-5)


def test_published_counts_give_a_curve_by_share(ua):
    curve = {point.share: point for point in coverage_curve(scorer(ua).score([response(civil(625))]), None)}
    assert (curve[0.5].decisions, curve[0.5].cg, curve[1].cg) == (None, 0.75, 1)


def test_there_is_no_curve_where_cg_decides_no_citation():
    assert coverage_curve(scorer().score([response(civil(625)), response("")]), 5) == []
