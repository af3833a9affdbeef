from datetime import date

import pytest

import citeground

CONLEY = "Conley v. Gibson, 355 U.S. 41, 47 (1957)"
TWOMBLY = "Bell Atlantic Corp. v. Twombly, 550 U.S. 544, 555 (2007)"
PATTERSON = "Patterson v. McLean Credit Union, 491 U.S. 164 (1989)"


def told(text, about, **options):
    [cited] = [each for each in citeground.check(text, **options).citations if about in each.key]
    return [each for each in cited.findings if each.rule in ("overruled", "not-in-force")]


@pytest.mark.parametrize(
    ("text", "key", "point"),
    [
        (CONLEY, "355 U.S. 41", "no set of facts"),
        ("Saucier v. Katz, 533 U.S. 194 (2001)", "533 U.S. 194", "mandatory order"),
        ("Saucier v. Katz, 121 S. Ct. 2151 (2001)", "2151", "mandatory order"),
        (PATTERSON, "491 U.S. 164", "after a contract is made"),
        ("In re Seagate Technology, LLC, 497 F.3d 1360 (Fed. Cir. 2007)", "497 F.3d", "objective-recklessness"),
        ("18 U.S.C. § 924(c)(3)(B)", "924", "residual clause"),
    ],
)
def test_bad_law_is_suspect_and_the_message_gives_the_point_and_who_wrote_the_table(text, key, point):
    [finding] = told(text, key)
    assert finding.severity == "suspect"
    assert point in finding.message
    assert point in finding.evidence["point"]
    assert "model-written" in finding.message


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (f"{CONLEY}, abrogated on other grounds by {TWOMBLY}.", "355 U.S. 41"),
        (f"The Court retired the test of {CONLEY}.", "355 U.S. 41"),
        (f"{TWOMBLY} (quoting {CONLEY}).", "355 U.S. 41"),
        (f"{PATTERSON}, superseded by statute, 42 U.S.C. § 1981(b).", "491 U.S. 164"),
        ("Finley v. United States, 490 U.S. 545 (1989), superseded by 28 U.S.C. § 1367.", "490 U.S. 545"),
        ("The Court held 18 U.S.C. § 924(c)(3)(B) unconstitutional.", "924"),
    ],
)
def test_what_the_document_admits_is_a_note(text, key):
    assert [each.severity for each in told(text, key)] == ["note"]


def test_a_case_is_still_suspect_when_an_earlier_decision_quotes_it():
    text = f"Swierkiewicz v. Sorema N.A., 534 U.S. 506, 512 (2002) (quoting {CONLEY})."
    assert [each.severity for each in told(text, "355 U.S. 41")] == ["suspect"]


@pytest.mark.parametrize(("pin", "severities"), [("(c)(3)(A)", []), ("(a)(2)", []), ("(c)", ["note"])])
def test_only_the_subsection_that_fell_is_flagged(pin, severities):
    assert [each.severity for each in told(f"18 U.S.C. § 924{pin}", "924")] == severities


def test_a_provision_that_was_replaced_is_flagged_only_until_then():
    days = date(2013, 6, 25), date(2015, 1, 1), date(2024, 1, 1)
    assert [[each.severity for each in told("1 U.S.C. § 7", "7", as_of=day)] for day in days] == [
        [],
        ["suspect"],
        ["note"],
    ]


def test_nothing_is_said_before_the_day():
    assert told(PATTERSON, "491 U.S. 164", as_of=date(1991, 11, 20)) == []


def test_a_row_says_nothing_of_another_case_at_its_address():
    assert told("United States v. Orrin, 824 F.3d 421 (4th Cir. 2016)", "824 F.3d") == []
    assert told("United States v. Graham, 824 F.3d 421 (4th Cir. 2016)", "824 F.3d")


def test_the_history_that_opinions_give_is_known_with_nothing_imported():
    [finding] = told("Galdikas v. Fagan, 342 F.3d 684 (7th Cir. 2003)", "342 F.3d")
    assert (finding.severity, finding.evidence["by_key"]) == ("suspect", "us:371 F.3d 928")
    assert "sentence" not in finding.evidence
