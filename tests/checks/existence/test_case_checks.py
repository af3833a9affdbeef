from datetime import date

import pytest

import citeground

ROE = "Roe v. Wade, 410 U.S. 113 (1973)"


def first(text, as_of=date(2026, 1, 15)):
    return citeground.check(text, as_of=as_of).citations[0]


def rules(citation):
    return [finding.rule for finding in citation.findings]


# fmt: off
VERDICTS = [
    ("sound", "Hanna v. Plumer, 380 U.S. 460 (1965)", "verified", []),
    ("by a parallel cite alone", "Hanna v. Plumer, 85 S. Ct. 1136 (1965)", "verified", []),
    ("by a nominative reporter", "Marbury v. Madison, 1 Cranch 137 (1803)", "verified", []),
    ("a state case", "Palsgraf v. Long Island R.R., 248 N.Y. 339 (1928)", "verified", []),
    ("a year off by one", "Hanna v. Plumer, 380 U.S. 460 (1964)", "suspect", ["year-mismatch"]),
    ("one of several on a page", "Ciletti v. Washington, 358 U.S. 130", "verified", []),
    ("another on that page", "Sanders v. Texas, 358 U.S. 130", "verified", []),
    ("a caption cut short", "Sweet v. Larkspur Airlines, 235 F.3d 80 (2d Cir. 2000)", "unchecked", ["not-covered",
     "detail-unchecked"]),
    ("another case's page", "Larkspur v. Apex Co., 380 U.S. 460 (1965)", "wrong", ["name-mismatch"]),
    ("a shared United States", "United States v. Larkspur, 418 U.S. 683 (1974)", "wrong", ["name-mismatch"]),
    ("one party wrong", "Hanna v. Larkspur, 380 U.S. 460 (1965)", "suspect", ["name-mismatch"]),
    ("a nickname", "Larkspur, 380 U.S. 460 (1965)", "suspect", ["name-mismatch"]),
    ("an inferred name", "In Larkspur v. Apex Co., it was so. 380 U.S. 460.", "suspect", ["name-mismatch"]),
    ("a state case's page", "Larkspur v. Apex Co., 248 N.Y. 339 (1928)", "suspect", ["name-mismatch"]),
    ("a page inside a case", "Larkspur v. Apex Co., 380 U.S. 465 (1965)", "suspect", ["not-found"]),
    ("a wrong year", "Hanna v. Plumer, 380 U.S. 460 (1956)", "suspect", ["year-mismatch"]),
    ("another case's parallel", "Hanna v. Plumer, 380 U.S. 460, 93 S. Ct. 705", "suspect", ["parallel-mismatch"]),
    ("a wrong parallel page", "Hanna v. Plumer, 380 U.S. 460, 85 S. Ct. 1163", "suspect", ["parallel-mismatch"]),
    ("a wrong court", "Hanna v. Plumer, 380 U.S. 460 (1st Cir. 1965)", "wrong", ["impossible-citation",
     "court-mismatch"]),
    ("an order", "Larkspur v. Apex Co., 380 U.S. 950 (1965)", "unchecked", ["not-covered"]),
    ("pages that the index does not reach", "Larkspur v. Apex Co., 608 U.S. 300 (2026)", "unchecked", ["not-covered"]),
    ("a lower court", "Larkspur v. Apex Co., 50 F.4th 1 (9th Cir. 2022)", "unchecked", ["not-covered"]),
    ("a Westlaw number", "Larkspur v. Apex Co., 2020 WL 123456", "unchecked", ["not-covered"]),
    ("another name in a confirm-only list", "Larkspur v. Apex Co., 698 F.2d 575", "unchecked", ["not-covered"]),
    ("another court in a confirm-only list", "Burch v. United States, 698 F.2d 575 (9th Cir. 1983)", "unchecked",
     ["detail-unchecked", "not-covered"]),
    ("an unknown popular name", "The Lantern Cases, 380 U.S. 460", "unchecked", ["not-covered"]),
    ("a blank page", "TikTok Inc. v. Garland, 604 U.S. ___ (2025)", "unchecked", ["number-unconfirmed"]),
    ("a name alone", "Larkspur v. Apex Co. says so.", "unchecked", ["unresolved"]),
    ("no such series", "Doe v. Roe, 12 F.5th 345 (9th Cir. 2024)", "wrong", ["impossible-citation"]),
    ("past a closed series", "Doe v. Roe, 1204 F.3d 1", "wrong", ["impossible-citation"]),
    ("past a running series", "Doe v. Roe, 950 U.S. 1", "wrong", ["impossible-citation"]),
    ("a trial court in F.3d", "Doe v. Roe, 500 F.3d 2 (S.D.N.Y. 2007)", "wrong", ["impossible-citation"]),
    ("no such circuit", "Doe v. Roe, 500 F.3d 2 (14th Cir. 2007)", "wrong", ["impossible-citation"]),
    ("a circuit before its time", "Doe v. Roe, 500 F.2d 2 (11th Cir. 1974)", "wrong", ["impossible-citation"]),
    ("a year to come", "Doe v. Roe, 2099 WL 12345", "wrong", ["impossible-citation"]),
    ("a volume of other years", "Doe v. Roe, 500 F.3d 2 (9th Cir. 1998)", "suspect", ["impossible-citation",
     "not-covered"]),
    ("a series of other years", "Doe v. Roe, 500 F. Supp. 2 (2019)", "suspect", ["impossible-citation", "not-covered"]),
    ("a state outside the region", "Doe v. Roe, 900 P.2d 2 (Fla. 1995)", "suspect", ["impossible-citation",
     "not-covered"]),
    ("an unknown modern reporter", "Doe v. Roe, 4 Fed. Trial Rptr. 19 (2021)", "suspect", ["impossible-citation",
     "not-covered"]),
    ("an unknown old reporter", "Rex v. Doe, 98 Eng. Rep. 327 (1770)", "unchecked", ["not-covered"]),
    ("the UK Supreme Court too early", "[2005] UKSC 3", "wrong", ["impossible-citation"]),
]
# fmt: on


@pytest.mark.parametrize(("text", "verdict", "expected"), [r[1:] for r in VERDICTS], ids=[r[0] for r in VERDICTS])
def test_verdicts(text, verdict, expected):
    citation = next(c for c in reversed(citeground.check(text).citations))
    assert (citation.verdict, rules(citation)) == (verdict, expected)


def test_a_wrong_name_says_what_is_there_and_where_that_name_is():
    finding = first("Gideon v. Wainwright, 347 U.S. 483 (1963)").findings[0]
    assert "347 U.S. 483 is Brown v. Board of Education" in finding.message
    assert "372 U.S. 335" in finding.message
    assert finding.evidence["keys"][0] == "us:347 U.S. 483"
    assert finding.evidence["same_name"][0]["keys"][0] == "us:372 U.S. 335"


def test_a_wrong_page_gives_the_right_one():
    citation = first("Hanna v. Plumer, 380 U.S. 640 (1965)")
    assert citation.verdict == "suspect"
    assert "380 U.S. 460" in citation.findings[0].message


@pytest.mark.parametrize(
    ("text", "namesake"),
    [
        ("Zicherman v. Korean Air Lines Co., 76 F.3d 1237 (11th Cir. 1996)", "us:516 U.S. 217"),
        ("Zicherman v. Korean Air Lines Co., 76 F.3d 1237", "us:516 U.S. 217"),
        ("Zicherman v. Korean Air Lines Co., 516 F.3d 1237 (11th Cir. 2008)", None),
        ("Zicherman v. Korean Air Lines Co., 516 F.3d 1237", None),
        ("Palsgraf v. Long Island R.R., 162 N.E. 999 (N.Y. 1928)", "us:248 N.Y. 339"),
        ("Palsgraf v. Long Island R.R., 162 N.E. 999 (Ohio 1928)", None),
        ("Palsgraf v. Long Island R.R., 117 So. 999 (1928)", None),
    ],
)
def test_a_namesake_is_offered_only_if_its_state_and_date_fit(text, namesake):
    citation = first(text)
    offered = [case["keys"][0] for finding in citation.findings for case in finding.evidence.get("same_name", ())]
    assert (citation.verdict, offered[:1]) == ("unchecked", [namesake] if namesake else [])


@pytest.mark.parametrize("name", ["Holland v. Keller", "Meyer v. City of Cheyenne", "United States v. Hargrove"])
def test_a_loosely_similar_case_is_not_offered_as_the_one_meant(name):
    [finding] = first(f"{name}, 2018 WL 1234567").findings
    assert "same_name" not in finding.evidence


def test_a_verified_case_shows_its_standing_and_the_checks_that_did_not_run():
    citation = first("380 U.S. 460")
    authority = citation.authority
    assert (authority.name, authority.year, authority.age) == ("Hanna v. Plumer", 1965, 61)
    assert authority.court == "Supreme Court of the United States"
    assert authority.treatment == "not in the table of overruled cases"
    assert citation.checks["existence"] == "passed"
    assert citation.checks["identity"] == "not run: no name given"
    assert citation.checks["quotation"] == "not run: nothing is quoted"


def test_a_lower_courts_later_history_is_not_passed():
    assert first("Palsgraf v. Long Island R.R., 248 N.Y. 339").checks["treatment"].startswith("not run")


@pytest.mark.parametrize(
    ("day", "verdict", "expected"),
    [
        (date(1972, 1, 1), "wrong", ["not-in-force"]),
        (date(2000, 1, 1), "verified", []),
        (date(2022, 6, 23), "verified", []),
        (date(2022, 6, 24), "suspect", ["overruled"]),
    ],
)
def test_a_case_is_law_from_its_decision_until_it_is_overruled(day, verdict, expected):
    citation = first(ROE, day)
    assert (citation.verdict, rules(citation)) == (verdict, expected)


def test_an_overruling_reaches_a_parallel_cite_and_a_bare_name():
    assert "overruled" in rules(first("Roe v. Wade, 93 S. Ct. 705"))
    assert "overruled" in rules(first("Roe v. Wade controls."))


def test_an_overruling_in_part_is_suspect():
    citation = first("Saucier v. Katz, 533 U.S. 194 (2001)")
    assert (citation.verdict, rules(citation)) == ("suspect", ["overruled"])


def test_plessy_fell_in_1954():
    assert "Brown v. Board" in first("Plessy v. Ferguson, 163 U.S. 537", date(1960, 1, 1)).findings[0].message


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{ROE}, overruled by Dobbs v. Jackson Women's Health Org., 597 U.S. 215 (2022).", "verified"),
        (f"{ROE} (overruled 2022).", "verified"),
        (f"{ROE}, was later overruled.", "verified"),
        (f"The Court has overruled {ROE}.", "verified"),
        (f"Table: {ROE} ... 4. Argument. {ROE}, is no longer good law.", "verified"),
        (f"{ROE}, has never been overruled.", "suspect"),
        (f"The Court declined to say that it overruled {ROE}.", "suspect"),
        (f"{ROE} (overruling older cases).", "suspect"),
        (f"That view was overruled by {ROE}.", "suspect"),
        (f"{ROE}. The objection was overruled.", "suspect"),
    ],
)
def test_bad_law_that_the_text_admits_is_a_note(text, verdict):
    citation = first(text)
    assert (citation.verdict, rules(citation)) == (verdict, ["overruled"])


def test_a_short_form_stands_or_falls_with_its_full_citation():
    report = citeground.check("Larkspur v. Apex Co., 380 U.S. 460 (1965). Id. at 465. 304 U.S. at 78.")
    assert [citation.verdict for citation in report.citations] == ["wrong", "wrong", "unchecked"]
    assert len(report.flagged) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Thomas v. Fin. Corp. of Am., 2019 WL 5157022 (N.D. Tex. 2019)",
        "Allen v. Bd. of Pub. Educ. for Bibb Cnty., 495 F.3d 1306 (11th Cir. 2007)",
        "Miller v. United Airlines, Inc., 174 F.3d 366 (2d Cir. 1999)",
    ],
)
def test_an_unrelated_case_is_not_offered_as_one_of_that_name(text):
    assert [finding.evidence.get("same_name") for finding in first(text).findings] == [None]


@pytest.mark.parametrize(
    ("court", "name"),
    [("13th Cir.", "Court of Appeals of circuit 13"), ("B.A.P. 5th Cir.", "Bankruptcy Appellate Panel of circuit 5")],
)
def test_a_court_that_no_list_has_is_named_in_words(court, name):
    findings = first(f"Hanna v. Plumer, 380 U.S. 460 ({court} 1965)").findings
    assert f"Hanna v. Plumer was decided by the Supreme Court of the United States, not the {name}." in [
        finding.message for finding in findings
    ]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Han na v. Plu mer, 380 U.S. 460 (1965).", "verified"),
        ("larkspur v. apex, 380 U.S. 460 (1965).", "unchecked"),
        ("Larkspur v. the big ferry owners, 380 U.S. 460 (1965).", "unchecked"),
        ("The rule is old, 380 U.S. 460 (1965).", "verified"),
        ("380 U.S. 460 (1965). Hanna, 380 U.S. at 471.", "verified"),
        ("380 U.S. 460 (1965). Larkspur, 380 U.S. at 471.", "unchecked"),
        ("Hanna v. Plumer, 380 U.S. 460 (Harbor Ct. 1965).", "unchecked"),
        ("Hanna v. Plumer, 380 U.S. 460 (U.S. 1965).", "verified"),
        ("Hanna v. Plumer, 380 U.S. 460 (Apr. 26, 1965).", "verified"),
    ],
)
def test_a_name_or_a_court_that_could_not_be_read_does_not_pass_for_none(text, verdict):
    assert citeground.check(text).citations[-1].verdict == verdict


def test_a_page_of_the_daily_congressional_record_is_listed():
    assert first("See 148 Cong. Rec. H1234 (daily ed. July 16, 2002).").key == "us:148 Cong. Rec. H1234"
