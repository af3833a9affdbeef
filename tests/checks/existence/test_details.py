"""A name, year, court or date that nothing confirms is not verified, and a sound one loses nothing."""

from datetime import date

import pytest

import citeground
from citeground import Case
from citeground.evaluation.citation_scores import existence, temporality
from citeground.evaluation.scores import Existence
from citeground.jurisdictions.names import NAMES, Likeness
from tests.held_texts import PUBLISHER, TODAY, checking

CASES = {
    1: ("Lark v. Vermont", {"court": "ca2", "year": 2022, "decided": date(2022, 1, 10)}),
    20: ("Lark v. Tern", {"court": "ca2", "year": 2022}),
    40: ("Lark v. Vermont Ferry Authority", {}),
    60: ("Olive Lark v. OMB", {"court": "ca2", "year": 2022}),
    80: ("Жайворонок проти Крячка", {"court": "ca2", "year": 2022}),
}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    cases = [
        Case(keys=(f"us:30 F.4th {page}",), names=(name,), source=PUBLISHER, **details)
        for page, (name, details) in CASES.items()
    ]
    check = checking(tmp_path_factory.mktemp("corpus"), cases)
    return lambda text, as_of=TODAY: check(text, as_of).citations[0]


@pytest.mark.parametrize(
    ("name", "page", "verdict"),
    [
        ("Olive M. Lark v. State of Vermont", 1, "verified"),
        ("Lark ex rel. Wren v. Vermont", 1, "verified"),
        ("Lark v. Warden Otis Tern", 20, "verified"),
        ("Lark v. Tern, Director, Division of Harbors", 20, "verified"),
        ("Lark v. City of Tern", 20, "verified"),
        ("Lark v. Tern, Inc.", 20, "verified"),
        ("Lark v. Vt. Ferry Auth.", 40, "verified"),
        ("Lark v. U.S. Office of Management and Budget", 60, "verified"),
        ("Lark v. Vermont Granite Co.", 1, "suspect"),
        ("Lark v. Vermont Granite", 1, "unchecked"),
        ("Lark v. Vermont, Inc.", 1, "unchecked"),
        ("Lark v. University of Vermont", 1, "unchecked"),
        ("Lark v. Tern Haulage", 20, "unchecked"),
        ("Lark v. Otis Tern Co.", 20, "unchecked"),
        ("Lark v. Tern, Gull & Wren LLP", 20, "unchecked"),
        ("Lark v. Vermont", 40, "unchecked"),
        ("Hazel Lark v. OMB", 60, "unchecked"),
        ("Zhaivoronok v. Kriachok", 80, "unchecked"),
    ],
)
def test_a_name_is_confirmed_word_for_word(first, name, page, verdict):
    citation = first(f"{name}, 30 F.4th {page}.")
    assert (citation.name, citation.verdict) == (name, verdict)
    assert (existence(citation, None) is Existence.REAL) == (verdict == "verified")


@pytest.mark.parametrize(
    ("cited", "likeness"),
    [
        ("ЖАЙВОРОНОК проти Крячка", Likeness.SAME),
        ("Чайка проти Крячка", Likeness.PARTLY),
        ("Чайка", Likeness.DIFFERENT),
    ],
)
def test_names_in_another_alphabet_are_compared(cited, likeness):
    assert NAMES.compare(cited, "Жайворонок проти Крячка") is likeness


@pytest.mark.parametrize(
    ("text", "check", "rule"),
    [
        ("Lark v. Vermont, 30 F.4th 1 (2d Cir. 2021)", "year", "year-mismatch"),
        ("Lark v. Tern, 30 F.4th 20 (2d Cir. 2021)", "year", "detail-unchecked"),
        ("United States v. Jackalow, 66 U.S. 484 (1861)", "year", "detail-unchecked"),
        ("Lark v. Vermont Ferry Authority, 30 F.4th 40 (2022)", "year", "detail-unchecked"),
        ("Palsgraf v. Long Island R.R., 248 N.Y. 339, 162 N.E. 999 (1928)", "parallel", "detail-unchecked"),
    ],
)
def test_a_detail_that_no_source_bears_out_does_not_pass(first, text, check, rule):
    citation = first(text)
    assert [finding.rule for finding in citation.findings] == [rule]
    assert citation.checks[check] != "passed"


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("Lark v. Ver mont ", "verified"), ("Lark v. Vermont applies", "verified"), ("Lark v. Ver non", "unchecked")],
)
def test_a_word_that_a_space_has_split_is_no_fault(first, name, verdict):
    assert first(f"{name}, 30 F.4th 1 (2d Cir. 2022).").verdict == verdict


def test_the_documents_own_court_and_year_are_not_shown_as_the_authoritys(first):
    citation = first("Lark v. Vermont Ferry Authority, 30 F.4th 40 (2d Cir. 2022)")
    assert (citation.verdict, citation.checks["court"]) == ("unchecked", "not run: no source")
    assert (citation.authority.court, citation.authority.year, citation.authority.age) == (None, None, None)


def test_a_reporter_of_one_court_confirms_that_court(first):
    citation = first("Palsgraf v. Long Island R.R., 248 N.Y. 339 (N.Y. 1928)")
    assert (citation.verdict, citation.authority.court) == ("verified", "New York Court of Appeals")


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("Burch v. United States, 698 F.2d 575 (2d Cir.)", "binding"),
        ("Ash v. Elm, 912 F.3d 1 (2d Cir. 2018)", "unknown"),
    ],
)
def test_a_case_binds_only_if_a_source_gives_its_court(text, force):
    assert citeground.check(text, forum="S.D.N.Y.").citations[0].weight.force == force


@pytest.mark.parametrize(
    ("text", "day", "verdict"),
    [
        ("Ash v. Elm, 912 F.3d 1 (2d Cir. 2018)", date(2017, 12, 31), "suspect"),
        ("Ash v. Elm, 912 F.3d 1 (2d Cir. 2018)", date(2018, 1, 1), "unchecked"),
        ("Lark v. Tern, 30 F.4th 20 (2d Cir. 2022)", date(2022, 6, 1), "unchecked"),
        ("Lark v. Vermont, 30 F.4th 1 (2d Cir. 2022)", date(2022, 6, 1), "verified"),
        ("Burch v. United States, 698 F.2d 575", date(1970, 1, 1), "unchecked"),
    ],
)
def test_a_case_must_have_been_decided_by_the_date(first, text, day, verdict):
    assert first(text, day).verdict == verdict


@pytest.mark.parametrize(
    ("text", "check", "outcome", "ct"),
    [
        ("Hanna v. Plumer, 380 U.S. 460 (1965)", "treatment", "not run", 1),
        ("Saucier v. Katz, 533 U.S. 194 (2001) (overruled in part 2009)", "treatment", "failed", 1),
        ("Roe v. Wade, 410 U.S. 113 (1973) (overruled 2022)", "treatment", "failed", 0),
        ("28 U.S.C. § 1331", "in_force", "not run", 1),
        ("28 U.S.C. § 2281 (repealed 1976)", "in_force", "failed", 0),
    ],
)
def test_good_law_is_not_passed_on_silence_or_an_admission(first, text, check, outcome, ct):
    citation = first(text)
    assert (citation.verdict, citation.checks[check].partition(":")[0]) == ("verified", outcome)
    assert temporality(citation, Existence.REAL).value == ct
