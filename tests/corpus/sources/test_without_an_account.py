"""What `--online` settles with no token, and that a publisher's surprise accuses no one."""

import json
from datetime import date, timedelta

import pytest

import citeground
from citeground.corpus.sync import consulting
from citeground.reports.ranking import Risk, entries
from citeground.settings import PUBLISHERS
from tests.publishers import (
    TOKEN,
    Cap,
    CourtListener,
    Ecfr,
    FederalRegister,
    Govinfo,
    SupremeCourt,
    UsCode,
    cap_case,
    is_a_test,
    search_hit,
)

pytestmark = pytest.mark.slow

YEAR = date.today().year - 1
HITS = [
    search_hit("Lark v. Tern Ferry Co.", "ca2", "2022-03-04", "21-9", "30 F.4th 100", "2022 WL 555"),
    search_hit("Selwick v. Dunmore", "ca2", "2023-05-05", "22-100", cluster_id=2),
    search_hit("Ashby v. Cole", "ca2", "2022-06-01", "21-77", "30 F.4th 3000", cluster_id=3),
]
PACKAGES = {
    "nysd-1_21-cv-00042": ("Ferrow v. Harbor Line, Inc. et al", "2022-01-05", "2023-02-01", "2023-08-09"),
    "nysd-7_21-cv-00042": ("Quillon v. Tidewater Bank", "2022-04-04"),
    "nysd-1_21-cr-00042": ("USA v. Marlowe", "2022-05-05"),
    "caDC-21-05001": ("Ida Pellam v. Harbor Line", "2022-06-06"),
}
OPINIONS = [
    (f"6/2/{YEAR % 100}", "23-9901", "Wexcombe v. Tarn County", "607 U.S. 1401"),
    (f"6/9/{YEAR % 100}", "23-9902", "Pellam v. Dunmore</a> <b>Revisions</b>: <a>6/10/25", "607/2"),
]
SECTIONS = {
    "7 136a": (
        "Registration",
        "(a) No person may sell a pesticide <sup>1</sup> that is not registered with the clerk.",
        "(b) Procedure",
        "(1) Each applicant shall file a statement.",
    ),
    "42 2000e-2": ("Practices", "(a) It shall be unlawful to refuse to hire any harbor pilot."),
    "7 99901": ("Repealed. Pub. L. 104&ndash;127, Apr. 4, 1996, 110 Stat. 888",),
}
REGULATIONS = {
    "40 122.4": (
        "Prohibitions.",
        "(a) <I>Scope</I>—(1) <I>In general.</I> (i) No permit may be issued to a barge that is adrift.",
        "(ii) A raft is a barge.",
        "(2) A tug is not.",
        "(b) <I>Rafts.</I>(1) This section has no exceptions.",
        "(2) A raft is no exception.",
    ),
    "40 122.9": ("[Reserved]",),
}
FAKE = "Oxbow v. Perrin, 30 F.4th 300 (2d Cir. 2022)"


@pytest.fixture
def servers(publishers):
    publishers["COURTLISTENER"].respond = CourtListener(hits=HITS)
    publishers["GOVINFO"].respond = Govinfo(PACKAGES)
    publishers["SUPREME_COURT"].respond = SupremeCourt({str((YEAR - 1) % 100): OPINIONS})
    publishers["US_CODE"].respond = UsCode(SECTIONS)
    publishers["ECFR"].respond = Ecfr(REGULATIONS)
    publishers["FEDERAL_REGISTER"].respond = FederalRegister((85, 12345, 12399, "2020-03-03"))
    return publishers


@pytest.fixture
def check(tmp_path):
    return lambda text, **options: citeground.check(text, corpus=tmp_path, online=True, **options)


def rules(citation):
    return [finding.rule for finding in citation.findings if finding.severity != "note"]


CASES = [
    ("Lark v. Tern Ferry Co., 30 F.4th 100 (2d Cir. 2022)", "verified", ""),
    ("See 30 F.4th 100.", "verified", ""),
    ("Lark v. Tern Ferry Co., 2022 WL 555 (2d Cir. Mar. 4, 2022)", "verified", ""),
    ("Lark v. Tern Ferry Co., 30 F.4th 100 (9th Cir. 2022)", "suspect", "Second Circuit"),
    ("Oxbow v. Perrin, 30 F.4th 100 (2d Cir. 2022)", "suspect", "is Lark v. Tern"),
    ("Oxbow v. Perrin, 2022 WL 555 (2d Cir. 2022)", "suspect", "is Lark v. Tern"),
    (FAKE, "suspect", "search finds no such case"),
    ("See 30 F.4th 300.", "unchecked", "look the case up"),
    ("Selwick v. Dunmore, 70 F.4th 900 (2d Cir. 2023)", "unchecked", "There is a case of this name"),
    ("Ferrow v. Harbor Line, Inc., No. 1:21-cv-42 (S.D.N.Y. Feb. 1, 2023)", "verified", ""),
    ("Ferrow v. Harbor Line, Inc., No. 1:21-cv-42 (S.D.N.Y. Feb. 2, 2023)", "unchecked", "not confirmed"),
    ("Ferrow v. Harbor Line, No. 21 Civ. 42, 2023 WL 9 (S.D.N.Y. Aug. 9, 2023)", "unchecked", "decision of 2023-08-09"),
    ("Ferrow v. Harbor Line, No. 21 Civ. 42, 2024 WL 9 (S.D.N.Y. Aug. 9, 2024)", "unchecked", "There is a case"),
    ("Quillon v. Tidewater Bank, No. 21-CV-0042 (PKC) (S.D.N.Y. Apr. 4, 2022)", "verified", ""),
    ("United States v. Marlowe, No. 21-cr-42 (S.D.N.Y. May 5, 2022)", "verified", ""),
    ("Pellam v. Harbor Line, No. 21-5001 (D.C. Cir. June 6, 2022)", "verified", ""),
    ("Oxbow v. Perrin, No. 1:21-cv-42, 2023 WL 9 (S.D.N.Y. Feb. 1, 2023)", "suspect", "is Ferrow v. Harbor"),
    (f"Wexcombe v. Tarn County, 607 U.S. 1401 ({YEAR})", "verified", ""),
    (f"Pellam v. Dunmore, No. 23-9902 (U.S. June 9, {YEAR})", "verified", ""),
    (f"Pellam v. Dunmore, No. 23-9902 (U.S. June 19, {YEAR})", "unchecked", f"nothing confirms one of {YEAR}-06-19"),
    (f"Pellam v. Dunmore, 145 S. Ct. 2999 ({YEAR})", "unchecked", "There is a case of this name"),
    (f"Oxbow v. Perrin, 607 U.S. 1401 ({YEAR})", "unchecked", "is Wexcombe v. Tarn"),
    ("Oxbow v. Perrin, No. 651234/2020, 2022 WL 9 (N.Y. Sup. Ct. Feb. 2, 2022)", "unchecked", "look the case up"),
    ("Oxbow v. Perrin, No. 19STCV01234 (Cal. Super. Ct. Feb. 2, 2022)", "unchecked", "look the case up"),
    ("In re Oxbow Corp., 2016 WL 9 (S.E.C. Feb. 2, 2016)", "unchecked", "look the case up"),
    ("Oxbow v. Perrin, 2022 WL 9 (N.J. Super. Ct. App. Div. Feb. 2, 2022)", "suspect", "search finds no such case"),
    ("Oxbow v. Perrin, 2022 WL 9", "suspect", "search finds no such case"),
]
PROVISIONS = [
    ("7 U.S.C. § 136a(b)(1)", "verified", ""),
    ("7 U.S.C. § 136a(z)", "suspect", "has no (z)"),
    ("No one may “sell a pesticide that is not registered with the clerk.” 7 U.S.C. § 136a(a).", "verified", ""),
    ("It says “every farmer may spray whatever poison he likes at night.” 7 U.S.C. § 136a(a).", "flagged", ""),
    ("It is unlawful “to refuse to hire any harbor pilot.” 42 U.S.C. § 2000e-2(a).", "verified", ""),
    ("7 U.S.C. § 99901", "flagged", "Pub. L. 104-127"),
    ("40 C.F.R. § 122.4(a)(1)(ii)", "verified", ""),
    ("40 C.F.R. § 122.4(a)(1)(i)", "verified", ""),
    ("40 C.F.R. § 122.4(b)(1)", "verified", ""),
    ("40 C.F.R. § 122.4(z)", "suspect", "has no (z)"),
    ("“No permit may be issued to a barge that is adrift.” 40 C.F.R. § 122.4(a).", "verified", ""),
    ("It says “every barge is entitled to a permit upon request.” 40 C.F.R. § 122.4(a).", "flagged", ""),
    ("40 C.F.R. § 122.9", "flagged", "reserved"),
    ("40 C.F.R. § 122.77", "unchecked", "look it up"),
    ("85 Fed. Reg. 12,345 (Mar. 3, 2020)", "verified", ""),
    ("85 Fed. Reg. 12,345, 12,350 (Mar. 3, 2020)", "verified", ""),
    ("85 Fed. Reg. 12,350 (Mar. 3, 2020)", "unchecked", "look it up"),
]


@pytest.mark.parametrize(("cited", "verdict", "words"), CASES + PROVISIONS)
def test_what_the_open_sources_settle(servers, check, cited, verdict, words):
    [citation] = check(cited).citations
    said = " ".join(finding.message for finding in citation.findings)
    assert citation.verdict.is_flag if verdict == "flagged" else citation.verdict == verdict, said
    assert words in said
    assert "lookup-failed" not in rules(citation)


def test_todays_text_does_not_accuse_an_old_document(servers, check):
    text = "It says “every barge is entitled to a permit upon request.” 40 C.F.R. § 122.4(z); 7 U.S.C. § 136a(z)."
    assert [each.verdict for each in check(text, as_of=date(2010, 1, 5)).citations] == ["unchecked"] * 2


@pytest.mark.parametrize(
    ("cited", "verdict"),
    [
        ("7 U.S.C. § 136a (1970)", "unchecked"),
        ("7 U.S.C. § 136a(z) (1970 ed., Supp. I)", "unchecked"),
        ("7 U.S.C. § 136a (repealed)", "unchecked"),
        ("40 C.F.R. § 122.4(z) (2015)", "unchecked"),
        ("7 U.S.C. § 136a et seq", "unchecked"),
        ("7 U.S.C. §§ 136a-136y", "unchecked"),
        ("7 U.S.C. §§ 136a, 136j", "unchecked"),
        ("7 U.S.C. § 136a (note)", "unchecked"),
        # Its credit shows no amendment since 1972.
        ("7 U.S.C. § 136a (2018)", "wrong"),
        (f"40 C.F.R. § 122.4 ({date.today().year})", "wrong"),
    ],
)
def test_todays_text_of_one_section_does_not_accuse_a_citation_of_other_words(servers, check, cited, verdict):
    text = f"It says “every farmer may spray whatever poison he likes at night.” {cited}."
    assert check(text).citations[0].verdict == verdict


def test_a_short_form_means_the_edition_of_its_full_citation(servers, check):
    text = "See 40 C.F.R. § 122.4 (2015). It says “every barge is entitled to a permit upon request.” Id."
    assert rules(check(text).citations[1]) == ["quote-unchecked"]


def test_a_section_is_fetched_only_when_its_words_are_needed_and_only_once(servers, check):
    check("See 28 U.S.C. § 1331.")
    for _ in range(2):
        check("It is unlawful “to refuse to hire any harbor pilot.” 42 U.S.C. § 2000e-2(a).")
    assert [request.query["req"] for request in servers["US_CODE"].requests] == [
        "granuleid:USC-prelim-title42-section2000e-2"
    ]


@pytest.mark.parametrize(
    ("publisher", "cited"),
    [("US_CODE", "7 U.S.C. § 136b(z)"), ("ECFR", "40 C.F.R. § 122.5(z)"), ("GOVINFO", CASES[9][0].replace("42", "43"))],
)
def test_an_answer_about_something_else_is_a_failure(servers, check, publisher, cited):
    real = servers[publisher].respond

    def respond(request):
        request.query = {"req": "granuleid:USC-prelim-title7-section136a", "section": "122.4"}
        request.path = request.path.replace("00043", "00042")
        return real(request)

    servers[publisher].respond = respond
    assert "lookup-failed" in rules(check(cited).citations[0])


def test_a_decision_of_the_cited_day_ranks_below_one_of_another_day(servers, check):
    cited = "Ferrow v. Harbor Line, No. 21 Civ. 42, 2023 WL {0} (S.D.N.Y. Aug. {0}, 2023). "
    ranked = entries(check(cited.format(9) + cited.format(8)))
    assert [entry.citation.key for entry in ranked] == ["us:2023 WL 8", "us:2023 WL 9"]


def test_the_real_files_of_govinfo_and_the_court_are_read(servers, check, data):
    files = {"/opinions/slipopinion/22": data / "native/scotus/slipopinion_22.html"}
    files |= {f"/metadata/pkg/{path.stem[5:]}/mods.xml": path for path in (data / "native/govinfo").glob("mods_*")}
    servers["GOVINFO"].respond = lambda request: files[request.path].read_bytes()
    servers["SUPREME_COURT"].respond = lambda request: files["/opinions/slipopinion/22"].read_bytes()
    report = check(
        "Nutt v. Golden Peanut Co., No. 1:03-cv-42 (M.D. Ga. Jan. 9, 2006); "
        "United States v. Staples, No. 03-3617 (8th Cir. Jan. 23, 2006); "
        "Groff v. DeJoy, No. 22-174 (U.S. June 29, 2023)."
    )
    assert [citation.verdict for citation in report.citations] == ["verified"] * 3


def test_the_anonymous_allowance_goes_to_the_riskiest_and_is_kept_to(servers, check, waits, monkeypatch):
    monkeypatch.setenv("CITEGROUND_MAX_WAIT", "1000")
    text = "; ".join(f"see 31 F.4th {page}" for page in range(1, 61))
    *bare, fake = check(f"{text}. It held that “zebras may trespass at will on Sundays.” {FAKE}.").citations
    assert fake.verdict == "suspect"
    assert len(servers["COURTLISTENER"].requests) == 50
    assert sum(waits) >= 9 * 60
    assert "quota is spent" in bare[-1].findings[0].message


def test_a_search_that_needs_an_account_after_all_says_so(servers, check):
    servers["COURTLISTENER"].respond = lambda request: (401, {"detail": "Not provided."}, {})
    [citation] = check(FAKE).citations
    assert (citation.verdict, rules(citation)) == ("unchecked", ["lookup-failed"])
    assert "without an account's token" in citation.findings[0].message


def nothing(request):
    """Each publisher's own way of saying that it has no such thing."""
    if "citation-lookup" in request.path:
        return [item | {"status": 404, "clusters": []} for item in CourtListener()(request)]
    if request.path.endswith("Metadata.json"):
        return []
    return {"count": 0, "next": None, "results": [], "iTotalCount": 0, "resultSet": [], "titles": []}


SURPRISES = {
    "an error page": lambda request: b"<!DOCTYPE html><html><body><h1>We will be back soon</h1></body></html>",
    "an error in JSON": lambda request: {"error": "unavailable", "results": {}},
    "no body": lambda request: b"",
    "empty results": nothing,
    "404": lambda request: None,
}


@pytest.mark.parametrize("token", ["", TOKEN], ids=["anonymous", "with a token"])
@pytest.mark.parametrize("surprise", SURPRISES)
def test_a_broken_publisher_accuses_no_one_and_its_answers_do_not_outlast_it(
    serve, check, monkeypatch, surprise, token
):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", token)
    server = serve("CAP", SURPRISES[surprise])
    for name in PUBLISHERS:
        monkeypatch.setenv(f"CITEGROUND_{name}_URL", server.url)
    texts = [CASES[place][0] for place in (0, 2, 8, 9, 11)] + [PROVISIONS[place][0] for place in (7, 9, 13)]
    citations = check(
        "\n\n".join([*texts, "Hart v Lane [2020] EWCA Civ 55", "Ash v. Elm, 925 F.3d 7 (2019)"])
    ).citations
    assert {citation.verdict for citation in citations} == {"unchecked"}
    assert all("lookup-failed" in rules(citation) for citation in citations[:5])
    serve("COURTLISTENER", CourtListener(hits=HITS))
    assert check(texts[0]).citations[0].verdict == "verified"


def test_a_miss_does_not_count_while_only_the_dockets_are_broken(servers, check):
    real = servers["COURTLISTENER"].respond
    servers["COURTLISTENER"].respond = lambda request: (
        nothing(request) if request.query["type"] == "r" else real(request)
    )
    [citation] = check(FAKE).citations
    assert citation.verdict == "unchecked"
    assert "does not find the docket of Cabot v. Lewis" in citation.findings[0].message


def test_a_miss_does_not_count_while_only_the_look_up_is_broken(servers, check, monkeypatch):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    real = servers["COURTLISTENER"].respond
    servers["COURTLISTENER"].respond = lambda request: nothing(request) if request.method == "POST" else real(request)
    assert rules(check(FAKE).citations[0]) == ["lookup-failed"]
    servers["COURTLISTENER"].respond = real
    assert check(FAKE).citations[0].verdict == "suspect"


def test_a_source_is_tested_only_after_a_miss_and_again_when_the_test_is_old(servers, check, monkeypatch):
    def tests_after(text):
        check(text)
        return sum(map(is_a_test, servers["COURTLISTENER"].requests))

    assert [tests_after(text) for text in (CASES[0][0], FAKE, FAKE.replace("300", "301"))] == [0, 2, 2]
    monkeypatch.setattr(consulting, "_A_TEST_STANDS_FOR", timedelta(0))
    assert tests_after(FAKE.replace("300", "302")) == 4


def test_a_download_does_not_stop_the_publishers_from_being_asked(servers, check, tmp_path_factory):
    path = tmp_path_factory.mktemp("downloads") / "oxbow.txt"
    path.write_text(
        "30 F.4th 100\nUnited States Court of Appeals, Second Circuit.\nOXBOW, Plaintiff,\nv.\nPERRIN, Defendant.\n"
        "No. 21-1\nDecided March 4, 2022\n\nOpinion\n\nThe barge sank, and we affirm the judgment."
    )
    cited = "Oxbow v. Perrin, 30 F.4th 100 (2d Cir. 2022)"
    assert citeground.check(cited, authorities=[path]).citations[0].verdict == "verified"
    assert check(cited, authorities=[path]).citations[0].verdict == "suspect"


def test_the_command_says_which_sources_work_and_why_the_others_do_not(servers, run):
    servers["GOVINFO"].respond = SURPRISES["an error page"]
    servers["FEDERAL_REGISTER"].respond = nothing
    ran = run("corpus", "test-sources")
    assert ran.status == 1
    assert "works  The eCFR: it has 40 C.F.R. § 122.2\n" in ran.out
    assert "FAILS  govinfo: its answer is not in the form expected\n" in ran.out
    assert "FAILS  The Federal Register: it does not find 74 Fed. Reg. 4685, which exists" in ran.out
    results = json.loads(run("corpus", "test-sources", "--format", "json").out)["sources"]
    working = {result["source"] for result in results if result["works"]}
    assert working == {"cap", "supreme-court", "us-code-online", "ecfr-online", "courtlistener"}


def mata_publishers(servers, has_volumes):
    """Model-written: the filing's real cases, and those that hold the fakes' pages. The last pages are approximate."""
    real = [
        ("Doe v. United States", "419 F.3d", 1058, 1064, "2005-08-18", "9th Cir.", "ca9"),
        ("Ehrlich v. American Airlines, Inc.", "360 F.3d", 366, 401, "2004-03-08", "2d Cir.", "ca2"),
        ("In re Air Crash Disaster Near New Orleans", "821 F.2d", 1147, 1195, "1987-07-21", "5th Cir.", "ca5"),
        ("J.D. v. Azar", "925 F.3d", 1291, 1349, "2019-06-14", "D.C. Cir.", "cadc"),
        ("Miccosukee Tribe v. United States", "516 F.3d", 1235, 1265, "2008-02-15", "11th Cir.", "ca11"),
        ("Greenleaf v. Garlock, Inc.", "174 F.3d", 352, 368, "1999-04-15", "3d Cir.", "ca3"),
        ("United States v. ISS Marine Services", "905 F. Supp. 2d", 121, 139, "2012-11-21", "D.D.C.", "dcd"),
    ]
    cap, hits = Cap().add("1 Alaska", "alaska", []), []
    for number, (name, volume, first, last, day, court, court_id) in enumerate(real, 1):
        hits.append(search_hit(name, court_id, day, f"00-{number}", f"{volume} {first}", cluster_id=number))
        if has_volumes:
            slug = "".join(filter(str.isalnum, volume.partition(" ")[2])).lower()
            cap.add(volume, slug, [cap_case(name, volume, first, last, day=day, court=court)])
    servers["CAP"].respond, servers["COURTLISTENER"].respond = cap, CourtListener(hits=hits)


def mata(data):
    labels = map(json.loads, (data / "eval/mata/labels.jsonl").read_text().splitlines())
    findings = {f"us:{label['cite']}": label["finding"] for label in labels}
    fakes = {key for key, finding in findings.items() if finding.startswith("does_not_exist")}
    return (data / "eval/mata/mata_ecf21_affirmation.ocr.txt").read_text(), fakes, findings.keys() - fakes


@pytest.mark.parametrize("has_volumes", [True, False])
def test_the_fakes_in_the_mata_filing_are_flagged_and_its_real_cases_are_not(servers, check, data, has_volumes):
    mata_publishers(servers, has_volumes)
    text, fakes, real = mata(data)
    flagged = {entry.citation.key for entry in entries(check(text)) if entry.risk <= Risk.SUSPECT}
    assert (len(fakes), fakes - flagged, real & flagged) == (7, set(), set())


@pytest.mark.parametrize("surprise", ["an error page", "empty results"])
def test_broken_publishers_add_no_flag_to_the_mata_filing(servers, check, data, surprise):
    for server in servers.values():
        server.respond = SURPRISES[surprise]
    text, _, _ = mata(data)
    assert [each.verdict for each in check(text).citations] == [
        each.verdict for each in citeground.check(text).citations
    ]
