import pytest

from citeground.evaluation.gate import Threshold
from tests.evaluation.graphs import civil, response, results


def missed(bound, written, *rows):
    return list(map(str, results(None, *rows, thresholds=[Threshold.parse(bound, written)]).misses))


def test_every_system_must_meet_a_threshold_and_equal_meets_it():
    rows = response(civil(1, 9999), "a"), response(civil(1, 2, 3, 9999), "b")
    assert missed("min", "CP = 0.75", *rows) == ["a: cp is 0.5, under the minimum of 0.75"]
    assert missed("max", "fabricated.wrong=0.25", *rows) == ["a: fabricated.wrong is 0.5, over the maximum of 0.25"]
    assert missed("max", "no-cite=1", "", "", civil(1)) == ["a: no_cite is 2, over the maximum of 1"]


def test_a_near_miss_shows_the_digits_that_differ():
    assert missed("min", "cp=0.667", civil(1, 2, 9999)) == ["a: cp is 0.666666667, under the minimum of 0.667"]


@pytest.mark.parametrize(("bound", "written"), [("min", "cg=0"), ("max", "misattributed=1")])
def test_a_figure_that_cannot_be_computed_fails_any_threshold(bound, written):
    [miss] = missed(bound, written, civil(1))
    assert "cannot be computed" in miss


@pytest.mark.parametrize(
    ("written", "message"),
    [("cg", "NAME=NUMBER"), ("cg=90", "from 0 to 1"), ("cg=nan", "no limit"), ("fabricatd=0", "use fabricated")],
)
def test_a_threshold_that_could_never_bite_is_refused(written, message):
    with pytest.raises(ValueError, match=message):
        Threshold.parse("max", written)
