"""Quoted words against the cited subsection of an invented provision."""

import pytest

from tests.held_texts import checking, flags, provision

LETTERED = """Ferries
(a) Warnings
An operator shall warn each passenger of any hazard.
(b) Fares
A fare is due when the vessel sails, except under subsection
(c) of this section, and no later than its arrival.
(1) A child travels free of any charge.
(c) Refunds
A refund shall be paid within thirty days."""
NUMBERED = """Tolls
Whoever crosses the bridge—
(1) with a cart drawn by two horses; or
(2) with a flock of more than ten sheep,
shall pay the keeper one full toll."""


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    facts = [*provision("us:46 U.S.C. § 30104", LETTERED), *provision("us:46 U.S.C. § 30106", NUMBERED)]
    return checking(tmp_path_factory.mktemp("corpus"), facts)


@pytest.mark.parametrize(
    ("words", "cited", "part"),
    [
        ("shall warn each passenger of any hazard", "30104(b)(1)", "(a)"),
        ("no later than its arrival", "30104(c)", "(b)"),
        ("shall be paid within thirty days", "30104(a)", "(c)"),
        ("a flock of more than ten sheep", "30106(1)", "(2)"),
    ],
)
def test_words_of_another_subsection_are_suspect_and_it_is_named(check, words, cited, part):
    report = check(f"The statute says “{words}.” 46 U.S.C. § {cited}.")
    assert flags(report) == [("pin-mismatch", "suspect")]
    assert f"are in {part}, not" in report.citations[0].findings[0].message


@pytest.mark.parametrize(
    ("words", "cited"),
    [
        ("shall warn each passenger of any hazard", "30104(a)"),
        ("is due when the vessel sails", "30104(b)(1)"),
        ("no later than its arrival", "30104(b)"),
        ("shall be paid within thirty days", "30104(a), (c)"),
        ("is due when the vessel sails", "30104(a)-(c)"),
        ("Whoever crosses the bridge", "30106(2)"),
        ("shall pay the keeper one full toll", "30106(1)"),
    ],
)
def test_words_of_a_cited_subsection_or_of_none_pass(check, words, cited):
    [citation] = check(f"The statute says “{words}.” 46 U.S.C. § {cited}.").citations
    assert citation.verdict == "verified"
