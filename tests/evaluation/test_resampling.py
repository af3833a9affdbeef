import random
from statistics import fmean

import pytest

pytest.importorskip("numpy")
stats = pytest.importorskip("scipy.stats")

from citeground.evaluation.resampling import Resampler, holm  # noqa: E402


def interval(values):
    return Resampler().intervals([[(value, 1)] for value in values])[0]


def test_the_interval_is_that_of_scipys_bootstrap():
    chance = random.Random(0)
    values = [chance.choice([0, 0.5, 1, 1, chance.random()]) for _ in range(100)]
    theirs = stats.bootstrap((values,), lambda v, axis: v.mean(axis), method="percentile", random_state=0)
    assert interval(values) == pytest.approx(tuple(theirs.confidence_interval), abs=0.01)


def test_a_pooled_rate_resamples_responses_and_not_citations():
    [(low, high)] = Resampler().intervals([[(100, 100)], [(0, 100)]] * 5)
    assert (low, high) == pytest.approx((0.2, 0.8), abs=0.05)


@pytest.mark.parametrize("values", [[0.5], [0] * 5, [1] * 50])
def test_responses_that_do_not_differ_give_no_interval(values):
    assert interval(values) is None


def test_few_differences_get_the_exact_p_value():
    differences = [0.5, 0.25, -0.1, 1, 0, 0.3, -0.25, 0.6]
    theirs = stats.permutation_test((differences,), fmean, permutation_type="samples", vectorized=False)
    assert Resampler().p_value(differences) == pytest.approx(theirs.pvalue)
    assert Resampler().p_value([0, 0]) == 1


def test_many_differences_get_a_p_value_near_the_exact_one():
    assert Resampler().p_value([1] * 26 + [-1] * 14) == pytest.approx(stats.binomtest(26, 40).pvalue, abs=0.01)
    assert 0 < Resampler().p_value([1] * 40) < 0.001


def test_holms_correction_keeps_the_order_and_never_passes_one():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])
