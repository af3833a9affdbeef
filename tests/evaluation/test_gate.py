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


@pytest.mark.parametrize(
    "padding", [civil(*range(1, 121)), f"Див. статті {str(list(range(1, 121)))[1:-1]} ЦК України."]
)
def test_real_articles_beside_an_invented_one_get_it_past_no_gate_on_a_rate(padding):
    gates = [Threshold.parse("max", "fabricated=0.01"), Threshold.parse("max", "fabricated.responses=0.02")]
    found = results(None, f"{civil(9999)} {padding}", thresholds=gates)
    assert [(miss.value, miss.reported) for miss in found.misses] == [(1 / 11, 1 / 121), (1, None)]
    assert "with at most 10 sound citations counted in each response" in str(found.misses[0])


def test_nor_do_they_cover_for_an_act_that_no_source_has():
    padded = f"Див. ст. 5 Закону України «Про вигадані речі». {civil(*range(1, 10))}"
    [miss] = missed("min", "covered.responses=0.8", padded, civil(1), "")
    assert miss == "a: covered.responses is 0.5, under the minimum of 0.8"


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
