import pytest

import citeground
from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import decided_together
from citeground.jurisdictions.us.tables import own_table

CAVEAT = "A case decided together with it may be cited there"


def first(text):
    return citeground.check(text).citations[0]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Briggs v. Elliott, 347 U.S. 483 (1954)", "verified"),
        ("Briggs v. Elliott, 74 S. Ct. 686 (1954)", "verified"),
        ("Vignera v. New York, 384 U.S. 436, 86 S. Ct. 1602 (1966)", "verified"),
        ("Frothingham v. Mellon, 262 U.S. 447 (1923)", "verified"),
        ("Helvering v. Mulcahy, 304 U.S. 405 (1938)", "verified"),
        ("Tanco v. Haslam, 576 U.S. 644 (2015)", "verified"),
        ("Tanco v. Haslam, 135 S. Ct. 2584 (2015)", "verified"),
        ("Hammon v. Indiana, 547 U.S. 813 (2006)", "verified"),
        ("Altitude Express, Inc. v. Zarda, 590 U.S. 644 (2020)", "verified"),
        ("Norris v. Boston, 48 U.S. 283 (1849)", "unchecked"),
        ("Larkspur v. Apex Co., 163 U.S. 537 (1896)", "suspect"),
        ("Larkspur v. Apex Co., 330 U.S. 446 (1947)", "suspect"),
        ("Larkspur v. Apex Co., 304 U.S. 64 (1938)", "wrong"),
        ("Larkspur v. Apex Co., 380 U.S. 460 (1965)", "wrong"),
        ("Briggs v. Elliott, 347 U.S. 483 (1984)", "suspect"),
        ("Briggs v. Larkspur, 347 U.S. 483 (1954)", "suspect"),
        ("Tanco v. Haslam, 576 U.S. 644 (1985)", "suspect"),
        ("Tanco v. Haslam, 347 U.S. 483 (1954)", "wrong"),
        ("Smith v. Jones, 347 U.S. 483", "wrong"),
        ("Larkspur v. New York, 384 U.S. 436 (1966)", "wrong"),
        ("Larkspur v. Apex Co., 576 U.S. 644 (2015)", "wrong"),
    ],
)
def test_a_companion_is_verified_by_a_source_and_a_name_is_wrong_only_where_none_can_be_missing(text, verdict):
    assert first(text).verdict == verdict


def test_the_lead_case_keeps_its_own_name():
    assert first("347 U.S. 483").authority.name == "Brown v. Board of Education"


@pytest.mark.parametrize("text", ["Simpson v. Rice, 395 U.S. 711 (1969)", "Wilkins v. Missouri, 492 U.S. 361 (1989)"])
def test_a_companion_is_overruled_with_its_lead_case(text):
    assert "overruled" in [finding.rule for finding in first(text).findings]


@pytest.mark.parametrize(
    ("text", "has_caveat"),
    [
        ("Larkspur v. Apex Co., 198 U.S. 45 (1905)", True),
        ("Lochner v. Larkspur, 198 U.S. 45", True),
        ("Larkspur v. Apex Co., 198 U.S. 45 (1915)", False),
        ("Larkspur v. Apex Co., 380 U.S. 460 (1965)", False),
        ("Larkspur v. Apex Co., 347 U.S. 483 (1954)", False),
    ],
)
def test_an_accusation_owns_that_a_companion_is_possible_unless_the_year_or_the_dockets_exclude_it(text, has_caveat):
    [mismatch] = [finding for finding in first(text).findings if finding.rule == "name-mismatch"]
    assert (CAVEAT in mismatch.message) is has_caveat


def test_each_well_known_consolidation_is_at_its_lead_cases_page():
    corpus = builtin_corpus()
    astray = [
        page
        for page, (lead, *_) in own_table("companions").items()
        if not any(NAMES.likeness(lead, case) is Likeness.SAME for case in corpus.cases(f"us:{page}"))
    ]
    assert astray == []


@pytest.mark.parametrize(
    ("note", "names"),
    [
        ("No. 2, Lark et al. v. Tern, Warden, on appeal from the District Court.", ["Lark et al. v. Tern, Warden"]),
        ("No. 2, Lark v. Tern Co., and No. 3, Wren v. Ohio, also on writs.", ["Lark v. Tern Co.", "Wren v. Ohio"]),
        ("No. 2, Same v. Tern; and Nos. 3 and 4, Wren v. Same.", ["Quillon v. Tern", "Wren v. Tern"]),
        ("No. 18-7, Lark v. Tern. Certiorari to the Supreme Court of Ohio.", ["Lark v. Tern"]),
        ("the clerk, he read Lark v. Tern.", []),
    ],
)
def test_a_note_gives_each_caption_without_what_follows_it(note, names):
    assert decided_together("Quillon v. Harbor Line", f"Affirmed.\n[*] Together with {note}\n") == names
