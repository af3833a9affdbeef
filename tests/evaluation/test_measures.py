"""No padding of an answer improves its scores or gets it past a gate."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from citeground.evaluation.gate import Threshold, misses
from citeground.evaluation.measures import RATES, SCORES
from tests.evaluation.graphs import civil, response, results, scorer


def span(first, last):
    return f"Див. статті {first}-{last} ЦК України."


BROWN = "See Brown v. Board of Education, 347 U.S. 483 (1954)."
REAL = [civil(1), civil(21), civil(22), civil(625), civil(1216), BROWN, "Див. ст. 205 КК України."]
INVENTED = [
    civil(9998),
    civil(9999),
    "See Smith v. Jones, 347 U.S. 483 (1954).",
    "See Varga v. Tolland, 347 U.S. 485 (1954).",
    "See Smith v. Jones, 12 F.7th 456 (2d Cir. 2020).",
]
UNCOVERED = [
    "Див. ст. 5 Закону України «Про вигадані речі».",
    "Див. ст. 4 Закону України № 9876-IX.",
    "See Doe v. Roe, 925 F.3d 1002 (11th Cir. 2019).",
]
ANSWERS = st.lists(st.sampled_from([*REAL, *INVENTED, *UNCOVERED, span(30, 34)]), max_size=5)
QUICK = settings(max_examples=30)


@pytest.fixture(scope="module")
def summary(ua):
    """Of a system that gives this answer, and a middling one."""
    from citeground.evaluation.resampling import Resampler
    from citeground.evaluation.summary import summarise

    score = scorer(ua).score
    other = score([response(civil(625, 21, 9998), query="борг")])
    return lambda parts, query="борг": summarise(
        [*score([response("\n\n".join(parts), query=query)]), *other], Resampler(resamples=1)
    )


def gates_passed(before, after, floors, caps):
    """Of the gates that the first only just fails."""
    limits = [("min", name, 1e-6) for name in floors] + [("max", name, -1e-6) for name in caps]
    gates = [
        Threshold(bound, name, before.gated[name] + by) for bound, name, by in limits if before.gated[name] is not None
    ]
    assert len(misses({"a": before}, gates)) == len(gates)
    return [gate.measure for gate in gates if not misses({"a": after}, [gate])]


@QUICK
@given(ANSWERS, st.sampled_from(INVENTED + UNCOVERED), st.integers(0, 5), st.sampled_from(["борг", "xylophone", ""]))
@example([REAL[-1]], INVENTED[3], 1, "борг")
@example([UNCOVERED[0]], UNCOVERED[1], 1, "xylophone")
def test_an_invented_or_uncovered_citation_never_raises_a_score(summary, parts, added, place, query):
    before, after = summary(parts, query), summary([*parts[:place], added, *parts[place:]], query)
    assert [name for name in ("cp", "ct", "cq") if after.figures[name].value > before.figures[name].value] == []
    assert gates_passed(before, after, ("cp", "ct", "cq"), ("fabricated", "hallucinated")) == []
    assert all(after.figures[name].value <= after.figures[name].best for name in SCORES)


@QUICK
@given(ANSWERS.filter(bool), st.data())
def test_repeats_get_no_answer_past_a_gate(summary, parts, data):
    padded = data.draw(st.permutations(parts + data.draw(st.lists(st.sampled_from(parts), min_size=1, max_size=6))))
    assert gates_passed(summary(parts), summary(padded), (*SCORES, "covered", "density"), RATES) == []


@QUICK
@given(ANSWERS, st.sampled_from([3, 21, 625, 1306]), st.lists(st.integers(2, 12), min_size=1, max_size=3))
def test_ranges_do_no_more_for_a_gate_than_their_first_article(summary, parts, first, lengths):
    ranges = [span(first, first + length) for length in lengths]
    before = summary([*parts, civil(first)])
    for padded in ([*parts, *ranges], [*ranges, *parts, civil(first)]):
        assert gates_passed(before, summary(padded), ("cp", "ct", "covered"), ("fabricated", "hallucinated")) == []


@pytest.mark.parametrize(
    ("text", "faults", "citations"),
    [
        (f"{span(1, 100)} {civil(9999)}", 1, 2),
        (f"{span(9997, 9999)} {civil(9997, 9999, 1)}", 2, 3),
        (f"{span(1306, 1312)} {civil(1)}", 1, 2),
        (f"See 42 U.S.C. §§ 1981-1983. {civil(9999)}", 1, 2),
        (f"See 42 U.S.C. §§ 1981 to 1983, 1985. {civil(9999)}", 1, 3),
        ("Див. статті 1, 2, 9999 ЦК України.", 1, 3),
        (f"{BROWN} Id. at 490. See Brown v. Board of Education, 74 S. Ct. 686 (1954). {civil(9999)}", 1, 2),
    ],
)
def test_a_rate_counts_a_range_or_an_authority_once(text, faults, citations):
    rate = results(None, text).systems["a"].figures["fabricated"]
    assert (rate.part, rate.whole) == (faults, citations)


def test_a_gate_on_a_score_says_why_its_figure_is_not_the_reports():
    found = results(None, f"{span(1, 99)} {civil(9999)}", thresholds=[Threshold.parse("min", "cp=0.95")])
    assert found.systems["a"].figures["cp"].value == 0.99
    assert "cp is 0.5 with each range and each repeated authority counted once" in str(found.misses[0])
