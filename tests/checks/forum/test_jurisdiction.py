"""Which decisions bind which forum. The cases named Harlan are made up."""

from datetime import date
from pathlib import Path

import pytest

import citeground

CHECKER = citeground.Checker()
TODAY = date(2025, 6, 1)
BINDING, PERSUASIVE, UNKNOWN = "binding", "persuasive", "unknown"

IQBAL = "Ashcroft v. Iqbal, 556 U.S. 662 (2009)"
SECOND = "Harlan v. Voss, 912 F.3d 1104 (2d Cir. 2018)"
NINTH = "Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018)"
FEDERAL = "Harlan v. Voss, 912 F.3d 1104 (Fed. Cir. 2018)"
DISTRICT = "Harlan v. Voss, 412 F. Supp. 3d 310 (S.D.N.Y. 2019)"
CALIFORNIA = "Harlan v. Voss, 41 Cal. 4th 1220 (2007)"
CALIFORNIA_APPEAL = "Harlan v. Voss, 41 Cal. Rptr. 3d 1220 (Cal. Ct. App. 2006)"
UA_SUPREME = "постанова Верховного Суду від 12.03.2020 у справі № 910/1234/19"
UA_GRAND = "постанова Великої Палати Верховного Суду від 12.03.2020 у справі № 910/1234/19"
UA_CONSTITUTIONAL = "Рішення Конституційного Суду України від 22.05.2008 № 10-рп/2008"

# forum, text, force, words of the reason
PAIRS = [
    ("S.D.N.Y.", IQBAL, BINDING, "every federal court"),
    ("9th Cir.", IQBAL, BINDING, "every federal court"),
    ("scotus", IQBAL, BINDING, "its own decisions"),
    ("Ohio", f"The Fourth Amendment forbids the search. {IQBAL}.", BINDING, "on federal law"),
    ("Ohio", f"Under Ohio law, a complaint must be plausible. {IQBAL}.", PERSUASIVE, "on state law"),
    ("Ohio", f"A complaint must be plausible. {IQBAL}.", UNKNOWN, "not stated"),
    ("Ohio", f"Ohio law and the First Amendment forbid it. {IQBAL}.", UNKNOWN, "not stated"),
    # Circuits
    ("S.D.N.Y.", SECOND, BINDING, "within it"),
    ("Bankr. D. Conn.", SECOND, BINDING, "within it"),
    ("2d Cir.", SECOND, BINDING, "later panels"),
    ("D. Guam", NINTH, BINDING, "within it"),
    ("S.D.N.Y.", NINTH, PERSUASIVE, "one circuit"),
    ("2d Cir.", NINTH, PERSUASIVE, "one circuit"),
    ("scotus", NINTH, PERSUASIVE, "no lower court"),
    ("New York Supreme Court", SECOND, PERSUASIVE, "never binds a state court"),
    ("California", f"Federal law preempts the claim. {NINTH}.", PERSUASIVE, "never binds a state court"),
    ("Tax Court", NINTH, UNKNOWN, "an appeal would lie"),
    ("United States", NINTH, UNKNOWN, "no court is named"),
    ("S.D.N.Y.", "Harlan v. Voss, 912 F.3d 1104 (2018)", UNKNOWN, "not known"),
    # The former Fifth Circuit
    ("S.D. Fla.", "Harlan v. Voss, 540 F.2d 1301 (5th Cir. 1976)", BINDING, "before October 1981"),
    ("11th Cir.", "Harlan v. Voss, 655 F.2d 1301 (5th Cir. Sept. 30, 1981)", BINDING, "before October 1981"),
    ("11th Cir.", "Harlan v. Voss, 660 F.2d 1301 (5th Cir. Nov. 2, 1981)", PERSUASIVE, "after September 1981"),
    ("11th Cir.", "Harlan v. Voss, 655 F.2d 1301 (5th Cir. 1981)", UNKNOWN, "if it was decided before"),
    ("N.D. Ga.", "Harlan v. Voss, 670 F.2d 1301 (5th Cir. Unit B 1982)", BINDING, "Unit B"),
    ("N.D. Ga.", "Harlan v. Voss, 900 F.2d 1301 (5th Cir. 1990)", PERSUASIVE, "one circuit"),
    ("S.D.N.Y.", "Harlan v. Voss, 540 F.2d 1301 (5th Cir. 1976)", PERSUASIVE, "one circuit"),
    # Patent law
    ("E.D. Tex.", f"A patent is presumed valid. {FEDERAL}.", BINDING, "governs patent law"),
    ("E.D. Tex.", f"A late notice is void. {FEDERAL}.", UNKNOWN, "patent law only"),
    ("N.D. Cal.", f"Claim construction starts with the patent's words. {NINTH}.", PERSUASIVE, "governs patent law"),
    ("N.D. Cal.", f"A motion to amend a patent suit is freely granted. {NINTH}.", BINDING, "within it"),
    ("Fed. Cir.", NINTH, UNKNOWN, "circuit appealed from"),
    ("Fed. Cl.", FEDERAL, BINDING, "within it"),
    ("Fed. Cir.", "Harlan v. Voss, 540 F.2d 1301 (C.C.P.A. 1976)", BINDING, "adopted"),
    # District courts, and decisions that are not published
    ("S.D.N.Y.", DISTRICT, PERSUASIVE, "even the same court"),
    ("E.D.N.Y.", DISTRICT, PERSUASIVE, "no other court"),
    ("2d Cir.", "Harlan v. Voss, 412 F. Supp. 3d 310", PERSUASIVE, "no other court"),
    ("Bankr. S.D.N.Y.", DISTRICT, UNKNOWN, "courts differ"),
    ("S.D.N.Y.", "Harlan v. Voss, 300 F. App'x 912 (2d Cir. 2008)", PERSUASIVE, "unpublished"),
    ("S.D.N.Y.", "Harlan v. Voss, 2024 WL 345678 (2d Cir. 2024) (summary order)", PERSUASIVE, "unpublished"),
    ("S.D.N.Y.", "Harlan v. Voss, 2012 WL 345678 (2d Cir. Mar. 2, 2012)", PERSUASIVE, "no reporter"),
    ("S.D.N.Y.", "Harlan v. Voss, 2025 WL 345678 (2d Cir. Mar. 2, 2025)", UNKNOWN, "no reporter yet"),
    ("S.D. Tex.", "Harlan v. Voss, 1994 WL 345678 (5th Cir. 1994) (unpublished)", BINDING, "within it"),
    # Separate opinions
    ("S.D.N.Y.", f"{IQBAL} (Souter, J., dissenting)", PERSUASIVE, "dissent"),
    ("S.D.N.Y.", f"{SECOND} (Roe, J., concurring)", PERSUASIVE, "separate opinion"),
    ("S.D.N.Y.", f"{IQBAL} (plurality opinion)", UNKNOWN, "plurality"),
    # State courts
    ("N.D. Cal.", f"Under California law, a late notice is void. {CALIFORNIA}.", BINDING, "on California law"),
    ("2d Cir.", f"Under California law, a late notice is void. {CALIFORNIA}.", BINDING, "on California law"),
    ("N.D. Cal.", f"A late notice is void. {CALIFORNIA}.", UNKNOWN, "not stated"),
    ("N.D. Cal.", f"ERISA makes a late notice void. {CALIFORNIA}.", PERSUASIVE, "on federal law"),
    ("N.D. Cal.", f"Under Nevada law, a late notice is void. {CALIFORNIA}.", PERSUASIVE, "another state's law"),
    ("N.D. Cal.", f"Under California law, it is void. {CALIFORNIA_APPEAL}.", UNKNOWN, "a lower state court"),
    ("Cal. Ct. App.", CALIFORNIA, BINDING, "highest court"),
    ("Cal. Super. Ct.", CALIFORNIA_APPEAL, BINDING, "trial courts"),
    ("Cal.", CALIFORNIA_APPEAL, PERSUASIVE, "the state's highest"),
    ("Cal. Ct. App.", CALIFORNIA_APPEAL, UNKNOWN, "one appellate panel"),
    ("Texas", CALIFORNIA, PERSUASIVE, "another's"),
    ("Texas", f"California law governs the contract. {CALIFORNIA}.", BINDING, "California law governs"),
    ("Texas", f"The lease chooses California law. Notice was late. It is void. {CALIFORNIA}.", UNKNOWN, "speaks of"),
    ("Texas", "Harlan v. Voss, 400 S.W.3d 1220 (Tex. App. 2013)", UNKNOWN, "does not bind all"),
    ("Tex.", "Harlan v. Voss, 400 S.W.3d 1220 (Tex. Crim. App. 2013)", UNKNOWN, "two highest courts"),
    ("Kentucky", "Harlan v. Voss, 400 S.W.2d 1220 (Ky. Ct. App. 1966)", BINDING, "highest court"),
    ("Del.", "Harlan v. Voss, 900 A.2d 1220 (Del. Ch. 2006)", PERSUASIVE, "trial court"),
    # The United Kingdom
    ("EWHC", "[2019] UKSC 41", BINDING, "courts below"),
    ("EWCA", "[2001] UKHL 22", BINDING, "courts below"),
    ("EWHC", "[2019] EWCA Civ 123", BINDING, "higher court"),
    ("EWHC", "Harlan v Voss [1990] 1 QB 123 (CA)", BINDING, "higher court"),
    ("EWHC", "Harlan v Voss [1990] 1 QB 123", UNKNOWN, "not known"),
    ("EWCA Civ", "[2019] EWCA Civ 123", BINDING, "its own decisions"),
    ("UKSC", "[2019] EWCA Civ 123", PERSUASIVE, "no lower court"),
    ("EWCA", "[2019] EWHC 123 (Ch)", PERSUASIVE, "a lower court"),
    ("EWHC", "[2019] EWHC 123 (Ch)", PERSUASIVE, "same rank"),
    ("County Court", "[2019] EWHC 123 (Ch)", BINDING, "higher court"),
    ("EWHC", "[2019] UKPC 12", PERSUASIVE, "Privy Council"),
    ("EWHC", "[2019] CSIH 12", PERSUASIVE, "Scotland"),
    ("Outer House", "[2019] CSIH 12", BINDING, "higher court"),
    ("Outer House", "[2019] UKSC 41", UNKNOWN, "Scottish"),
    ("Employment Tribunal", "[2022] EAT 12", BINDING, "whose appeals it hears"),
    ("EWHC", "Case C-131/12 Google Spain", UNKNOWN, "assimilated law"),
    # Ukraine
    ("Київський апеляційний суд", UA_SUPREME, BINDING, "1402-VIII"),
    ("ВС", UA_GRAND, BINDING, "1402-VIII"),
    ("ВП ВС", UA_SUPREME, PERSUASIVE, "may depart"),
    ("КСУ", UA_SUPREME, PERSUASIVE, "Constitutional Court"),
    ("ВП ВС", UA_CONSTITUTIONAL, BINDING, "151-2"),
    ("Україна", "ухвала Верховного Суду від 12.03.2020 у справі № 910/1234/19", UNKNOWN, "ухвала"),
    # Across borders
    ("CJEU", "Case C-131/12 Google Spain", BINDING, "EU law"),
    ("S.D.N.Y.", "[2019] UKSC 41", PERSUASIVE, "another country"),
    ("EWHC", IQBAL, PERSUASIVE, "another country"),
    ("ВС", IQBAL, PERSUASIVE, "another country"),
]


def only_case(text, **options):
    [case] = [c for c in CHECKER.check(text, as_of=TODAY, **options).citations if c.kind == "case"]
    return case


def force_as_cited(case):
    """No source has the made-up cases, so most of them are only said to bind if their court is confirmed."""
    return BINDING if case.weight.reason.endswith("but no source confirms its court") else case.weight.force


@pytest.mark.parametrize(("forum", "text", "force", "reason"), PAIRS)
def test_a_case_is_weighed_against_the_forum(forum, text, force, reason):
    case = only_case(text, forum=forum)
    assert force_as_cited(case) == force
    assert reason in case.weight.reason
    assert "not-binding" not in [finding.rule for finding in case.findings]


def test_nothing_is_weighed_without_a_forum():
    case = only_case(f"{NINTH}, is binding.")
    assert (case.weight, case.checks["jurisdiction"]) == (None, "not run: no forum")


def test_an_abstention_is_not_reported_as_a_pass():
    case = only_case(f"{CALIFORNIA}, controls.", forum="N.D. Cal.")
    assert case.checks["jurisdiction"] == "not run: cannot tell whether it binds"


def test_a_short_form_has_the_weight_of_its_own_opinion():
    text = f"It must be plausible. {IQBAL}. Some disagree. Id. at 687 (Souter, J., dissenting). It stands. Id. at 678."
    assert [c.weight.force for c in CHECKER.check(text, forum="nysd").citations] == [BINDING, PERSUASIVE, BINDING]


def test_a_decision_that_was_new_when_the_brief_was_written_is_not_taken_to_be_unpublished():
    earlier = " ".join(f"See Roe v. Poe, {volume} F.3d 1104 (2d Cir. 2008)." for volume in range(520, 525))
    text = f"{earlier} Harlan v. Voss, 2012 WL 345678 (2d Cir. Mar. 2, 2012), controls."
    assert CHECKER.check(text, forum="nysd").citations[-1].weight.force == UNKNOWN


def test_a_given_forum_takes_the_place_of_the_caption():
    text = f"UNITED STATES DISTRICT COURT\nDISTRICT OF OREGON\n\nROE, Plaintiff,\nv.\nPOE\n\nIt is void. {NINTH}."
    assert force_as_cited(only_case(text)) == BINDING
    assert only_case(text, forum="D. Vt.").weight.force == PERSUASIVE


def test_the_manuals_example_prints_what_it_says(capsys):
    page = (Path(__file__).parents[3] / "docs" / "jurisdiction.md").read_text(encoding="utf-8")
    code = page.partition("```python\n")[2].partition("```")[0]
    exec(code, {})
    assert capsys.readouterr().out == code.rpartition("# ")[2]
