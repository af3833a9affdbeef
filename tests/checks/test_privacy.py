"""What leaves the machine."""

import json
import re
import socket
from datetime import date
from urllib.parse import unquote_plus

import pytest

import citeground
from citeground.settings import PUBLISHERS
from tests.publishers import TOKEN, Cap, cap_case, is_a_test, us_publishers

BRIEF = """UNITED STATES DISTRICT COURT, SOUTHERN DISTRICT OF NEW YORK

WINNOWBY HOLDINGS LLC,
        Plaintiff,
    v.                          No. 1:24-cv-07731 (PKC)
GRAYLOCK AERO, INC.,
        Defendant.

Our client privately concedes embezzling nineteen million. This Court said so in
Winnowby Holdings LLC v. Graylock Aero, Inc., No. 24-cv-7731, 2025 WL 3141 (S.D.N.Y. Jan. 6, 2025), and again in
Winnowby v. Graylock, No. 24 Civ. 7731 (S.D.N.Y. Mar. 3, 2025). We settled Hollowell v. Brandywine.
Oxbow v. Perrin, No. 21-cv-42, 2023 WL 9, at *77 (S.D.N.Y. Feb. 1, 2022) (holding "zebras trespass"); id. at *88;
Varghese v. China Southern, 925 F.3d 1339, 1344 (11th Cir. 2019). See 28 U.S.C. § 1331(z).
Quillon v. Tarn, No. 24-999, slip op. at 66 (U.S. June 2, 2025). A permit "covers every walrus afloat."
40 C.F.R. § 122.4(q)(7); 85 Fed. Reg. 12345, 12377 (Mar. 3, 2020).
Hart v Lane [2020] EWCA Civ 55; Regulation (EU) 2016/679, Article 17; таємно за ст. 625 ЦК України.
"""
SECRETS = "winnowby graylock 7731 pkc privately embezzling hollowell brandywine zebras 1344 2022 таємно 625"
SECRETS += " walrus 12377 66"


@pytest.fixture
def servers(serve, monkeypatch):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    answers = us_publishers()
    answers["CAP"] = Cap().add("925 F.3d", "f3d", [cap_case("J.D. v. Azar", "925 F.3d", 1291, 1349)])
    return {name: serve(name, answers.get(name, lambda request: None)) for name in PUBLISHERS}


def sent(server):
    parts = ((r.path, *r.query.values(), unquote_plus(r.body.decode())) for r in server.requests if not is_a_test(r))
    return " ".join(part for request in parts for part in request).lower()


@pytest.mark.parametrize("token", [TOKEN, ""], ids=["with a token", "anonymous"])
def test_only_numbers_and_a_cited_cases_name_court_and_docket_are_sent(servers, tmp_path, monkeypatch, token):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", token)
    citeground.check(BRIEF, corpus=tmp_path, online=True)
    everything = " ".join(map(sent, servers.values()))
    assert [secret for secret in SECRETS.split() if re.search(rf"(?<![0-9-]){secret}(?![0-9])", everything)] == []
    assert "7731" not in everything
    searches = [r.query for r in servers["COURTLISTENER"].requests if r.method == "GET" and not is_a_test(r)]
    assert {(name, value) for query in searches for name, value in query.items() if value != "on"} == {
        ("type", "o"),
        ("type", "r"),
        ("court", "nysd"),
        ("case_name", "oxbow perrin"),
        ("docket_number", "21-cv-00042"),
        ("court", "scotus"),
        ("case_name", "quillon tarn"),
        ("docket_number", "24-999"),
        *([] if token else [("citation", '"2023 WL 9"')]),
    }
    looked_up = re.findall(r"[0-9]+ (?:wl|f\.3d) [0-9]+(?=;)", sent(servers["COURTLISTENER"]))
    assert sorted(looked_up) == ["2023 wl 9", "2025 wl 3141", "925 f.3d 1339"] * bool(token)
    assert [name for name, server in servers.items() if not server.requests] == [
        "COURTLISTENER_BULK",
        "EDRSR",
        "EDRSR_DUMPS",
    ]


def test_a_federal_publisher_is_sent_no_name_subsection_or_date_of_the_document(servers, tmp_path):
    citeground.check(BRIEF, corpus=tmp_path, online=True, as_of=date(2025, 9, 9))
    search = {
        "query": "collection:uscourts and courtcode:(nysd) and casenumber:(21-cv-00042)",
        "offset": 0,
        "pagesize": 25,
    }
    assert json.loads(sent(servers["GOVINFO"]).removeprefix("/wssearch/search")) == search
    assert sent(servers["SUPREME_COURT"]).split() == ["/opinions/slipopinion/24", "/opinions/slipopinion/25"]
    assert sent(servers["US_CODE"]).split() == [
        "/view.xhtml",
        "granuleid:usc-prelim-title28-section1331",
        "0",
        "prelim",
        "/docnotfound.xhtml",
    ]
    text = f"/api/versioner/v1/full/{servers['ECFR'].respond.day}/title-40.xml"
    assert sent(servers["ECFR"]).split() == ["/api/versioner/v1/titles", text, "122", "122.4"]
    assert sent(servers["FEDERAL_REGISTER"]).strip() == "/api/v1/documents/85 fr 12345.json"


def test_the_token_goes_to_courtlistener_alone(servers, tmp_path):
    citeground.check(BRIEF, corpus=tmp_path, online=True)
    assert {name for name, server in servers.items() if TOKEN in repr(server.requests)} == {"COURTLISTENER"}
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_the_corpus_keeps_nothing_more_of_the_document(servers, tmp_path):
    citeground.check(BRIEF, corpus=tmp_path, online=True)
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()
    assert [word for word in (b"oxbow", b"winnowby", b"embezzling", b"hollowell") if word in kept] == [b"oxbow"]


@pytest.mark.parametrize("command", [("check", "brief.txt"), ("extract", "brief.txt"), ("corpus", "status")])
def test_nothing_is_sent_without_online(servers, run, monkeypatch, command):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was made"))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("a name was resolved"))
    assert run(*command, files={"brief.txt": BRIEF}).out
    assert not any(server.requests for server in servers.values())


@pytest.mark.parametrize(
    "head",
    [
        "# Winnowby v. Graylock: notes for the hearing\n\n",
        "MEMORANDUM\nRe: Winnowby v. Graylock\n\n",
        "WINNOWBY LLC, Plaintiff, -against- GRAYLOCK INC., Defendant.\n\n",
        "Case 1:24-cv-07731 Document 21 Filed 03/01/25 Page 1 of 9\n\n",
        "This action, No. 24-cv-7731, began last year. ",
    ],
)
def test_the_documents_own_case_is_never_searched_for(servers, tmp_path, head):
    text = f"{head}The motion was denied. Winnowby v. Graylock, No. 24-cv-7731, 2025 WL 3141 (S.D.N.Y. Jan. 6, 2025)."
    report = citeground.check(text, corpus=tmp_path, online=True)
    assert sent(servers["COURTLISTENER"]) == "/api/rest/v4/citation-lookup/ text=2025 wl 3141;"
    assert not servers["GOVINFO"].requests
    assert report.citations[-1].verdict == "unchecked"


@pytest.mark.parametrize(
    ("plaintiff", "name", "is_searched_for"),
    [
        ("WINNOWBY LABS, INC.", "Winnowby Labs, Inc. v. FDA", False),
        ("WINNOWBY LABS, INC.", "Winnowby Labs v. U.S. D.H.S.", False),
        ("NATIONAL HOUSING TRUST", "Nat'l Hous. Tr. v. United States", False),
        ("WINNOWBY LABS, INC.", "Oxbow v. FDA", True),
        ("WINNOWBY LABS, INC.", "Winnowby Labs v. Perrin", True),
        ("NATIONAL HOUSING TRUST", "Nat'l Steel Co. v. United States", True),
    ],
)
def test_the_own_case_is_known_by_initials_and_by_common_words(servers, tmp_path, plaintiff, name, is_searched_for):
    caption = f"{plaintiff},\n  Plaintiff,\nv.\nFOOD AND DRUG ADMINISTRATION,\n  Defendant.\n\n"
    citeground.check(f"{caption}See {name}, 2025 WL 3141 (D.D.C. Jan. 6, 2025).", corpus=tmp_path, online=True)
    assert ("/search/" in sent(servers["COURTLISTENER"])) == is_searched_for
