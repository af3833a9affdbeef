"""What the built-in index settles about recent Supreme Court cases, states and courts."""

import pytest

import citeground


@pytest.mark.parametrize(
    ("text", "verdict", "rule"),
    [
        ("Rucho v. Common Cause, 588 U.S. 684, 700 (2019)", "verified", None),
        ("Rucho v. Common Cause, 588 U.S. 684, 139 S. Ct. 2484 (2019)", "verified", None),
        ("Rucho v. Common Cause, 588 U.S. 648 (2019)", "suspect", "name-mismatch"),
        ("Larkspur v. Apex Co., 588 U.S. 684 (2019)", "wrong", "name-mismatch"),
        ("Larkspur v. Apex Co., 588 U.S. 690 (2019)", "suspect", "not-found"),
        ("Larkspur v. Apex Co., 588 U.S. 920 (2019)", "unchecked", "not-covered"),
        ("Rucho v. Common Cause, 588 U.S. 684, 760 (2019)", "suspect", "pin-mismatch"),
        ("Bostock v. Clayton County, 140 S. Ct. 1731, 1900 (2020)", "suspect", "pin-mismatch"),
        ("Bostock v. Clayton County, 140 S. Ct. 1731, 1822 (2020)", "verified", None),
    ],
)
def test_a_recent_volume_is_covered_as_far_as_its_last_opinion(text, verdict, rule):
    assert outcome(text) == (verdict, rule)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Kimble v. Marvel Entertainment, LLC, 576 U.S. 446 (2015)", "verified"),
        ("Horne v. Department of Agriculture, 576 U.S. 350 (2015)", "verified"),
        ("Horne v. Department of Agriculture, 576 U.S. 351 (2015)", "verified"),
        ("Horne v. USDA, 576 U.S. 350 (2015)", "verified"),
        ("Thaler v. Haynes, 130 S. Ct. 1171 (2010)", "verified"),
        ("Abramski v. United States, 573 U.S. 169, 134 S. Ct. 2259 (2014)", "verified"),
        ("Halliburton Co. v. Erica P. John Fund, Inc., 573 U.S. 258, 134 S. Ct. 2398 (2014)", "unchecked"),
        ("McGirt v. Oklahoma, 591 U.S. 894 (2020)", "unchecked"),
        ("Trump v. J.G.G., 604 U.S. 670 (2025)", "unchecked"),
    ],
)
def test_a_slip_or_a_gap_in_the_lists_accuses_no_one(text, verdict):
    assert outcome(text)[0] == verdict


@pytest.mark.parametrize(
    ("text", "verdict", "rule"),
    [
        ("Smith v. Van Gorkom, 488 A.2d 858 (N.J. 1985)", "suspect", "court-mismatch"),
        ("Smith v. Van Gorkom, 488 A.2d 858 (Del. Ch. 1985)", "unchecked", "detail-unchecked"),
        ("United States v. Zannino, 895 F.2d 1 (1st Cir. 1990)", "verified", None),
        ("United States v. Zannino, 895 F.2d 1 (5th Cir. 1990)", "suspect", "court-mismatch"),
        ("Larkspur v. Apex Co., 895 F.2d 1 (1st Cir. 1990)", "suspect", "name-mismatch"),
        ("In re Larkspur, 895 F.2d 1 (1st Cir. 1990)", "unchecked", "not-covered"),
    ],
)
def test_another_state_or_what_two_sources_agree_on_is_suspect(text, verdict, rule):
    assert outcome(text) == (verdict, rule)


def outcome(text):
    citation = citeground.check(text).citations[0]
    return citation.verdict, next((finding.rule for finding in citation.findings), None)
