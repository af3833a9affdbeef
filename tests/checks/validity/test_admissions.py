"""An admission counts when it is about that authority and that event."""

from datetime import date

import pytest

import citeground

CASES = {
    "roe": "Roe v. Wade, 410 U.S. 113 (1973)",
    "dobbs": "Dobbs v. Jackson Women's Health Org., 597 U.S. 215 (2022)",
    "webster": "Webster v. Reproductive Health Services, 492 U.S. 490 (1989)",
    "other": "Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018)",
}


def cited(text, key):
    report = citeground.check(text.format(**CASES), as_of=date(2026, 1, 15))
    return next(citation for citation in report.citations if citation.key == key)


def severities(text):
    return [finding.severity for finding in cited(text, "us:410 U.S. 113").findings if finding.rule == "overruled"]


@pytest.mark.parametrize(
    "text",
    [
        "{roe}, overruled by {dobbs}.",
        "{roe}, *overruled on other grounds by* {dobbs}.",
        "{roe} (citing Doe v. Poe, 412 F.2d 10 (2d Cir. 1969)), overruled by {dobbs}.",
        "{roe}, modified by {webster}, overruled by {dobbs}.",
        "{roe}, overruling recognized by {other}.",
        "{roe} (overruled by Dobbs).",
        "{roe}, was overruled in June 2022.",
        "{roe}, found such a right, but was later overruled.",
        "{roe}, found such a right. That decision has since been overruled.",
        "{roe}, and {other}, were both overruled.",
        "{roe}, which Dobbs overruled, held so.",
        "{roe}, held so. The Court overruled that decision in Dobbs.",
        "{dobbs} (overruling {roe}).",
        "Dobbs overruled both {other}, and {roe}.",
        "The Court overruled the trimester framework of {roe}.",
        "| Case | Status |\n|---|---|\n| {roe} | Overruled by {dobbs} |",
        "| Case | Overruled by |\n|---|---|\n| {roe} | {dobbs} |",
        "| Case | Still good law? |\n|---|---|\n| {roe} | No |",
        "Case\tStatus\n{roe}\tNo longer good law",
        "## Cases that are no longer good law\n\n1. {other}\n2. {roe}",
        "- **{roe}**\n  - Status: overruled in 2022",
        "- {roe} — Overruled",
    ],
)
def test_an_admission_of_that_overruling_makes_it_a_note(text):
    assert severities(text) == ["note"]


@pytest.mark.parametrize(
    "text",
    [
        "{roe}, overruled in part by {webster}.",
        "{roe}, abrogated on other grounds by {other}.",
        "{roe} (overruled by Webster).",
        "{roe}, was overruled in 1989.",
        "{roe}, rev'd on other grounds.",
        "{roe}, superseded by statute.",
        "{roe}, which no court has overruled, held so.",
        "{roe}, held so. The Court overruled it in 1989.",
        "{webster} (overruling {roe}).",
        "{roe} (holding that the conviction was reversed).",
        "{roe}, is sound, unlike {other}, which was overruled.",
        "The Court overruled {other}, and relied on {roe}.",
        "The judge overruled the objection under {roe}.",
        "| Case | Status |\n|---|---|\n| {roe} | Good law |\n| {other} | Overruled |",
        "| Case | Status |\n|---|---|\n| {roe} | Not overruled |",
        "| Case | Overruled by |\n|---|---|\n| {roe} | — |",
        "Overruled cases:\n- {other}\n\nGood law:\n- {roe}",
        "Cases not overruled:\n- {roe}",
    ],
)
def test_an_admission_of_something_else_excuses_nothing(text):
    assert severities(text) == ["suspect"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("42 U.S.C. § 1973b (current version at 52 U.S.C. § 10303).", "us:42 U.S.C. § 1973b"),
        ("46 U.S.C. § 761, now codified at 46 U.S.C. § 30302.", "us:46 U.S.C. § 761"),
        ("42 U.S.C. § 1973b (now 52 U.S.C. § 10303).", "us:42 U.S.C. § 1973b"),
        ("| 28 U.S.C. § 2281 | Repealed |", "us:28 U.S.C. § 2281"),
    ],
)
def test_a_provision_that_is_said_to_have_moved_or_ended_is_not_accused(text, key):
    assert not cited(text, key).verdict.is_flag
    assert cited(key.removeprefix("us:"), key).verdict.is_flag
