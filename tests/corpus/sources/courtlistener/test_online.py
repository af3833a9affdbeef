"""Look-ups and searches through CourtListener's API."""

import threading
from datetime import UTC, datetime, timedelta

import pytest

import citeground
from benchmarks import online
from citeground.corpus.sources.courtlistener.lookup import CitationLookup
from citeground.corpus.sources.courtlistener.search import CaseSearch, result_case, search_terms
from tests.publishers import TOKEN, Cap, CourtListener, Govinfo, cap_case, cluster, search_hit

LARK = cluster(1, "Lark v. Tern Ferry Co.", "2022-03-04", "30 F.4th 100", "2022 WL 555")
CLUSTERS = {
    "30 F.4th 100": [LARK],
    "2022 WL 555": [LARK],
    "30 F.4th 105": [LARK],
    "30 F.4th 200": [
        cluster(5, "", "2022-03-04", "30 F.4th 200"),
        cluster(4, "Marlowe v. Tidewater Bank", "2022-03-04", "30 F.4th 200"),
        cluster(3, "Quillon v. Harbor Line", "2022-03-04", "30 F.4th 200", "2022 WL 777"),
        cluster(2, "Quillon v. Harbor Line, Inc.", "2022-03-07", "30 F.4th 200", "450 U.S. App. D.C. 9"),
    ],
}
HITS = [
    search_hit("Lark v. Tern Ferry Co.", "ca2", "2022-03-04", "21-9", "30 F.4th 100", "2022 WL 555"),
    search_hit("Ferrow v. Dept. of Motor Vehicles", "nysd", "2023-02-01", "1:21-cv-00042") | {"status": "Unpublished"},
    search_hit("Pellam v. Kijakazi", "nysd", "2020-01-01", "1:20-cv-00007", cluster_id=None),
    search_hit("Selwick v. Dunmore", "ca2", "2023-05-05", "22-100", "70 F.4th 900", cluster_id=2),
    *(search_hit(f"Ashby v. Number{n}", "cand", "2020-01-01", f"20-{n}", cluster_id=10 + n) for n in range(30)),
]
SOUND = "Lark v. Tern Ferry Co., 30 F.4th 100 (2d Cir. 2022)"


@pytest.fixture
def api(serve, monkeypatch):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    # The tests of these two would add to the requests that are counted here.
    for source in (CitationLookup, CaseSearch):
        monkeypatch.setattr(source, "known", ())
    serve("GOVINFO", Govinfo())
    serve("CAP", Cap().add("925 F.3d", "f3d", [cap_case("J.D. v. Azar", "925 F.3d", 1291, 1349)]))
    return serve("COURTLISTENER", CourtListener(dict(CLUSTERS), HITS))


@pytest.fixture
def check(tmp_path):
    return lambda text: citeground.check(text, corpus=tmp_path, online=True).citations


def rules(citation):
    return [finding.rule for finding in citation.findings]


def first_answers(api, *answers):
    answers, real = list(answers), api.respond
    api.respond = lambda request: answers.pop(0) if answers else real(request)


@pytest.mark.parametrize(
    ("cited", "verdict", "rule", "words"),
    [
        (SOUND, "verified", None, ""),
        ("Lark v. Tern Ferry Co., 2022 WL 555 (2d Cir. Mar. 4, 2022)", "verified", None, ""),
        ("Lark v. Tern Ferry Co., 30 F.4th 100 (9th Cir. 2022)", "suspect", "court-mismatch", "Second Circuit"),
        ("Marlowe v. Tidewater Bank, 30 F.4th 200 (2d Cir. 2022)", "unchecked", "detail-unchecked", "check the court"),
        ("Marlowe v. Tidewater Bank, 30 F.4th 200 (2022)", "verified", None, ""),
        ("Oxbow v. Perrin, 30 F.4th 100 (2022)", "suspect", "name-mismatch", "is Lark v. Tern"),
        ("Oxbow v. Perrin, 30 F.4th 200 (2022)", "suspect", "name-mismatch", ""),
        ("Lark v. Tern Ferry Co., 30 F.4th 105 (2022)", "suspect", "name-mismatch", "30 F.4th 100"),
        ("Oxbow v. Perrin, 30 F.4th 105 (2022)", "suspect", "not-found", "inside Lark v. Tern"),
        ("Lark v. Tern Ferry Co., 30 F.4th 100 (2d Cir. 2019)", "suspect", "year-mismatch", "2022"),
        ("See 30 F.4th 300.", "unchecked", "not-covered", "CourtListener does not have"),
        ("Oxbow v. Perrin, 30 F.4th 300 (2d Cir. 2022)", "suspect", "not-found", "search finds no such case"),
        ("Oxbow v. Perrin, 2023 WL 1 (S.D.N.Y. 2023)", "suspect", "not-found", "search finds no such case"),
        ("Oxbow v. Perrin, No. 21-cv-42 (S.D.N.Y. Feb. 1, 2023)", "suspect", "not-found", "Ferrow v. Dept."),
        ("Ferrow v. Department of Motor Vehicles, 2023 WL 9 (S.D.N.Y. 2023)", "unchecked", "number-unconfirmed", "WL"),
        ("Ferrow v. Dep't of Motor Vehicles, No. 21 Civ. 42 (S.D.N.Y. Feb. 1, 2023)", "verified", None, ""),
        ("Ferrow v. Dep't of Motor Vehicles, 2011 WL 9 (S.D.N.Y. 2011)", "unchecked", "number-unconfirmed", "2011"),
        ("Pellam v. Saul, No. 20-cv-7, 2021 WL 9 (S.D.N.Y. May 3, 2021)", "unchecked", "number-unconfirmed", "Kijak"),
        ("Pellam v. Kijakazi, No. 20-cv-7 (S.D.N.Y. May 3, 2021)", "unchecked", "number-unconfirmed", "this decision"),
        ("Selwick v. Dunmore, 70 F.4th 900 (2d Cir. 2023)", "verified", None, ""),
        ("Ashby v. United States, 2020 WL 9 (N.D. Cal. 2020)", "unchecked", "not-covered", ""),  # too many Ashbys
    ],
)
def test_what_courtlistener_says_is_weighed(api, check, cited, verdict, rule, words):
    [citation] = check(cited)
    assert (citation.verdict, rules(citation)[:1]) == (verdict, [rule] * bool(rule))
    assert words in "".join(finding.message for finding in citation.findings)
    api.requests.clear()
    assert (check(cited), api.requests) == ((citation,), [])


@pytest.mark.parametrize(
    "cited",
    [
        "Matter of Oxbow, 19 I. & N. Dec. 211 (B.I.A. 1985)",
        "Oxbow Co., 365 NLRB No. 154 (2017)",
        "Oxbow v. Perrin, 120 M.S.P.R. 10 (2013)",
        "Oxbow v. Perrin, 2019 WL 123 (T.T.A.B. Mar. 3, 2019)",
    ],
)
def test_an_agencys_decision_is_not_searched_for_among_the_courts(api, check, cited):
    assert (check(cited)[0].verdict, [request.method for request in api.requests]) == ("unchecked", ["POST"])


@pytest.mark.parametrize(
    ("docket", "court", "sent"),
    [
        ("12 C 5490", "N.D. Ill.", "12-cv-05490"),
        ("3:17-cv-2906G", "N.D. Tex.", "17-cv-02906"),
        ("2019-CV-123", "Ohio Ct. App.", "2019-CV-123"),
    ],
)
def test_a_docket_number_is_sought_as_its_court_files_it(api, check, docket, court, sent):
    check(f"Oxbow v. Perrin, No. {docket}, 2020 WL 9 ({court} May 4, 2020)")
    assert {request.query.get("docket_number") for request in api.requests} == {None, sent}


@pytest.mark.parametrize(
    ("cited", "held"),
    [
        ("2020 NY Slip Op 01234", "2020 NY Slip Op 01234"),
        ("2020 NY Slip Op 01234", "2020 NY Slip Op 1234"),
        ("2020 IL App (1st) 091234", "2020 IL App (1st) 091234"),
        ("2020-NMCA-078", "2020 NMCA 078"),
        ("2020-NMCA-078", "2020 NMCA 78"),
    ],
)
def test_a_number_is_found_with_or_without_its_leading_zeros(api, check, cited, held):
    api.respond.clusters[held] = [cluster(7, "Oxbow v. Perrin", "2020-05-04", held)]
    assert check(f"Oxbow v. Perrin, {cited}.")[0].verdict == "verified"


def test_both_spellings_of_a_number_count_towards_a_batch(api, check, waits):
    check("; ".join(f"2020 NY Slip Op {number:05}" for number in range(1, 131)))
    assert [request.body.count(b"Slip") for request in api.requests] == [250, 10]


@pytest.mark.parametrize("held", ["Peña v. Perrin", "Pena v. Perrin"])
def test_a_name_with_accents_is_sought_without_them_too(api, check, held):
    api.respond.hits.append(search_hit(held, "nysd", "2023-01-03", "22-9", cluster_id=99))
    assert rules(check("Peña v. Perrin, 2023 WL 1 (S.D.N.Y. 2023)")[0]) == ["number-unconfirmed"]


def test_a_texas_appeal_is_found_under_its_district(api, check):
    hit = search_hit("Oxbow v. Perrin", "txctapp11", "2021-05-04", "11-19-00183-CV", cluster_id=99)
    api.respond.hits.append(hit | {"court_citation_string": "Tex. App.-Eastland"})
    assert check("Oxbow v. Perrin, No. 11-19-00183-CV (Tex. App.—Eastland May 4, 2021)")[0].verdict == "verified"


@pytest.mark.parametrize(
    ("filed", "cited"), [("calctapp2d", "calctapp"), ("fladistctapp1", "fladistctapp"), ("nysd", "nysd"), ("x", "x")]
)
def test_a_result_has_the_court_that_a_citation_would_name(filed, cited):
    assert result_case(search_hit("Oxbow v. Perrin", filed, "2021-05-04", "20-183")).court == cited


def test_duplicate_records_become_one_case(api, check):
    [citation] = check("Quillon v. Harbor Line, 30 F.4th 200, 2022 WL 777, 450 U.S. App. D.C. 9 (2022)")
    assert (citation.verdict, citation.checks["parallel"]) == ("verified", "passed")


def test_a_hit_overturns_a_volumes_accusation(api, check):
    api.respond.clusters["925 F.3d 1339"] = [cluster(9, "Oxbow v. Perrin", "2019-06-14", "925 F.3d 1339")]
    assert check("Oxbow v. Perrin, 925 F.3d 1339 (2019)")[0].verdict == "verified"


def test_only_what_is_left_is_looked_up_and_in_one_request(api, check):
    check(
        "J.D. v. Azar, 925 F.3d 1291; Hanna v. Plumer, 380 U.S. 460; 30 F.4th 100; Marlowe v. Tidewater, 30 F.4th 200."
    )
    assert [request.body for request in api.requests] == [b"text=30+F.4th+200%3B+30+F.4th+100%3B"]


def test_without_a_token_it_is_only_searched_and_the_report_says_what_a_token_adds(api, monkeypatch, tmp_path):
    monkeypatch.delenv("CITEGROUND_COURTLISTENER_TOKEN")
    report = citeground.check(f"{SOUND}; see 30 F.4th 300.", corpus=tmp_path, online=True)
    assert api.paths == ["/api/rest/v4/search/"] * 2
    assert not any("authorization" in request.headers for request in api.requests)
    assert "CITEGROUND_COURTLISTENER_TOKEN" in citeground.render(report, "text")


def test_batches_of_250_go_a_minute_apart(api, check, waits):
    citations = check("; ".join(f"31 F.4th {page}" for page in range(1, 301)))
    assert [request.body.count(b"F.4th") for request in api.requests] == [250, 50]
    assert (sum(waits), {rule for citation in citations for rule in rules(citation)}) == (60, {"not-covered"})


def test_requests_keep_to_five_a_minute(api, check, waits):
    check("; ".join(f"Oxbow v. Perrin, 2023 WL {number} (Tex. 2023)" for number in range(1, 11)))
    assert (len(api.requests), sum(waits)) == (11, 120)


@pytest.mark.parametrize("key", ["wait_until", "wait_util"])
def test_the_throttle_on_citations_is_waited_out(api, check, waits, key):
    until = (datetime.now(UTC) + timedelta(seconds=200)).isoformat()
    first_answers(api, (429, {"error_message": "Too many requests (allowed rate: 60/min).", key: until}, {}))
    assert check(SOUND)[0].verdict == "verified"
    assert 170 < sum(waits) <= 201


def test_the_throttle_on_requests_is_waited_out(api, check, waits):
    first_answers(api, (429, {"detail": "Request was throttled. Rate limit exceeded: 5/min."}, {"Retry-After": 41}))
    assert (check(SOUND)[0].verdict, waits) == ("verified", [41])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((429, {"detail": "Request was throttled. Rate limit exceeded: 125/day."}, {"Retry-After": 7200}), "quota"),
        ((429, {"detail": "Your account has been blocked."}, {}), "blocked this account"),
        ((401, {"detail": "Invalid token."}, {}), "refused the token"),
        ((400, {"text": ["Too long."]}, {}), "HTTP 400"),
        (b"<html>Down for maintenance</html>", "not in the form expected"),
        (None, "no API"),
    ],
)
def test_a_failure_is_said_is_not_kept_and_leaves_the_rest_whole(api, check, waits, answer, cause):
    first_answers(api, answer)
    text = f"{SOUND}; Varghese v. China Southern, 925 F.3d 1339 (2019); Hanna v. Plumer, 380 U.S. 460 (1965)."
    failed, fake, sound = check(text)
    assert (failed.verdict, rules(failed), fake.verdict, sound.verdict) == (
        "unchecked",
        ["lookup-failed"],
        "wrong",
        "verified",
    )
    assert cause in failed.findings[0].message
    assert TOKEN not in repr(failed)
    assert (len(api.requests), waits) == (1, [])
    assert check(text)[0].verdict == "verified"


def test_a_time_out_is_a_failure(api, check, monkeypatch):
    monkeypatch.setenv("CITEGROUND_TIMEOUT", "1")
    done = threading.Event()
    api.respond = lambda request: done.wait(30)
    [citation] = check(SOUND)
    done.set()
    assert (rules(citation), "no answer within 1 s" in citation.findings[0].message) == (["lookup-failed"], True)


def test_a_search_that_fails_halfway_is_no_miss(api, check):
    real = api.respond
    api.respond = lambda request: (500, b"", {}) if request.query.get("type") == "r" else real(request)
    [citation] = check("Oxbow v. Perrin, 2023 WL 1 (S.D.N.Y. 2023)")
    assert (citation.verdict, rules(citation)[0]) == ("unchecked", "lookup-failed")


def test_an_old_miss_is_asked_again(api, check, monkeypatch):
    text = "Oxbow v. Perrin, 2023 WL 1 (S.D.N.Y. 2023)"
    assert check(text)[0].verdict == "suspect"
    api.respond.hits.append(search_hit("Oxbow v. Perrin", "nysd", "2023-01-03", "22-9", cluster_id=99))
    assert check(text)[0].verdict == "suspect"
    for source in (CitationLookup, CaseSearch):
        monkeypatch.setattr(source, "lifetime", timedelta(0))
    assert rules(check(text)[0]) == ["number-unconfirmed"]


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Quillon v. Harbor Line, Inc.", ["quillon", "harbor"]),
        ("United States v. Ferrow", ["ferrow"]),
        ("SEC v. Tidewater Sec. Corp.", ["tidewater"]),
        ("In re Marlowe", ["marlowe"]),
        ("Peña v. Oxbow*~ AND (Perrin)", ["peña", "perrin"]),
        ("J.D. v. United States", []),
    ],
)
def test_search_terms_are_plain_words_that_no_caption_abbreviates(name, terms):
    assert search_terms(name) == terms


def test_the_recorded_answers(data):
    figures = online.recorded(data)
    assert (sum(figures["with_a_hit"].values()), sum(figures["all"].values())) == (198, 255)
    assert figures["found_by_name"] >= 190
    assert sum(figures["given_anothers_name"].get(verdict, 0) for verdict in ("wrong", "suspect")) >= 0.99 * 198
    assert "wrong" not in figures["all"]
    assert figures["hard"]["number-unconfirmed"] >= 18


def test_the_courts_of_many_cases_are_asked_for_together_by_number_alone(api, check):
    check(f"{SOUND}; Marlowe v. Tidewater Bank, 30 F.4th 200 (2d Cir. 2022); Quillon v. Harbor Line, 30 F.4th 200.")
    assert [request.query["q"] for request in api.requests if request.method == "GET"] == ["cluster_id:(1 OR 4)"]
