"""What a whole volume proves, whether it is fetched or imported."""

import json
import signal
import subprocess
import sys
import threading
import time

import pytest

import citeground
from benchmarks.online import alaska_citations, count
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.registry import online_sources
from tests.publishers import Cap, cap_case

VOLUME = "925 F.3d"
CASES = [
    cap_case("Quillon v. Harbor Line, Inc.", VOLUME, 100, 120, also=["441 U.S. App. D.C. 7"]),
    cap_case("Marlowe v. Tidewater Bank", VOLUME, 120, 131, court="9th Cir."),
    cap_case("United States v. Ferrow", VOLUME, 150, 150),
    cap_case("J.D. v. Azar", VOLUME, 1291, 1349),
]


@pytest.fixture
def cap(serve):
    return serve("CAP", Cap().add(VOLUME, "f3d", CASES))


@pytest.fixture
def check(tmp_path):
    def check(text, online=True):
        sources = [source for source in online_sources() if online and source.name == "cap"]
        return citeground.Checker(corpus=tmp_path, sources=sources).check(text).citations[0]

    return check


@pytest.mark.parametrize(
    ("cited", "verdict", "rule", "words"),
    [
        ("Quillon v. Harbor Line, 925 F.3d 100, 104 (D.C. Cir. 2019)", "verified", None, ""),
        ("Oxbow v. Perrin, 925 F.3d 110 (2019)", "wrong", "not-found", "inside Quillon v. Harbor Line, Inc. (2019)"),
        ("Oxbow v. Perrin, 925 F.3d 100 (2019)", "wrong", "name-mismatch", "is Quillon v. Harbor Line"),
        ("Quillon v. Harbor Line, 925 F.3d 110 (2019)", "suspect", "name-mismatch", "925 F.3d 100"),
        ("Marlowe v. Tidewater Bank, 925 F.3d 1300 (2019)", "suspect", "name-mismatch", "925 F.3d 120"),
        ("Marlowe v. Tidewater Bank, 925 F.3d 119 (2019)", "suspect", "name-mismatch", "925 F.3d 120"),
        ("Oxbow v. Perrin, 925 F.3d 140 (2019)", "suspect", "not-found", "in a gap"),
        ("Oxbow v. Perrin, 925 F.3d 140 (2019) (unpublished table decision)", "unchecked", "not-covered", "tables"),
        ("Oxbow v. Perrin, 925 F.3d 110 (2019) (table)", "wrong", "not-found", "inside Quillon"),
        ("United States v. Ferrow, 925 F.3d 110 (2019)", "suspect", "name-mismatch", "is an order or a decision of"),
        ("United States v. Ferrow, 925 F.3d 100 (2019)", "suspect", "name-mismatch", "is an order or a decision of"),
        ("Oxbow v. Perrin, 925 F.3d 131 (2019)", "suspect", "not-found", "inside Marlowe"),  # its last page
        ("Oxbow v. Perrin, 925 F.3d 150 (2019)", "suspect", "name-mismatch", "Ferrow"),  # a page of orders
        ("Quillon v. Perrin, 925 F.3d 110 (2019)", "suspect", "not-found", "inside Quillon"),  # one party agrees
        ("See 925 F.3d 110.", "suspect", "not-found", "inside Quillon"),  # it may be meant as a pin
        ("Marlowe v. Tidewater Bank, 925 F.3d 120 (2d Cir. 2019)", "suspect", "court-mismatch", "Ninth"),
        ("Quillon v. Harbor Line, 441 U.S. App. D.C. 7, 925 F.3d 110 (2019)", "suspect", "parallel-mismatch", "inside"),
        ("Oxbow v. Perrin, 924 F.3d 110 (2019)", "unchecked", "not-covered", "No source at hand covers"),
    ],
)
def test_a_volume_decides(cap, check, cited, verdict, rule, words):
    citation = check(cited)
    assert (citation.verdict, [finding.rule for finding in citation.findings][:1]) == (verdict, [rule] * bool(rule))
    assert words in "".join(finding.message for finding in citation.findings)


def test_varghese_in_the_mata_filing_is_wrong(cap, tmp_path, data):
    filing = citeground.read_document(data / "eval/mata/mata_ecf21_affirmation.ocr.txt")
    report = citeground.check(filing, corpus=tmp_path, online=True)
    varghese = [citation for citation in report.citations if citation.key == "us:925 F.3d 1339"]
    assert {citation.verdict for citation in varghese} == {"wrong"}
    assert "inside J.D. v. Azar (2019), at 925 F.3d 1291-1349" in varghese[0].findings[0].message


def test_a_denial_of_review_in_a_gap_is_not_accused(serve, tmp_path):
    serve(
        "CAP", Cap().add("540 U.S.", "us", [cap_case("Lark v. Tern", "540 U.S.", 877, 877, day="2003", court="U.S.")])
    )
    text = "Oxbow v. Perrin, 330 F.3d 1 (2003), cert. denied, 540 U.S. 900 (2003). Quillon v. Perrin, 540 U.S. 901."
    _, denial, plain = citeground.check(text, corpus=tmp_path, online=True).citations
    assert (denial.verdict, plain.verdict) == ("unchecked", "suspect")


def test_the_second_run_needs_no_network(cap, check):
    text = "Oxbow v. Perrin, 925 F.3d 100 (2019); Lark v. Tern, 924 F.3d 1 (2019)."
    first = check(text)
    cap.requests.clear()
    assert check(text) == first == check(text, online=False)
    assert cap.requests == []


def test_what_the_built_in_index_settles_is_not_fetched(cap, check):
    assert check("Brown v. Board of Education, 347 U.S. 483 (1954)").verdict == "verified"
    assert cap.requests == []


def test_a_text_is_fetched_only_to_look_for_a_case_decided_together(cap, check):
    cap.respond.files["/f3d/925/html/0100-01.html"] = (
        b'<section class="casebody" data-firstpage="100"><section class="head-matter"><p>Mr. Oxbow, for Perrin.</p>'
        b'<aside class="footnote"><p>Together with No. 18-7, Lark et al. v. Tern Ferry Co., also on appeal.</p></aside>'
        b"</section></section>"
    )
    assert check("Quillon v. Harbor Line, 925 F.3d 100 (2019)").verdict == "verified"
    assert not any("html" in path for path in cap.paths)
    assert check("Lark v. Tern Ferry Co., 925 F.3d 100 (2019)").verdict == "verified"
    assert check("Oxbow v. Perrin, 925 F.3d 100 (2019)").verdict == "wrong"
    assert sum("html" in path for path in cap.paths) == 1


def test_each_of_a_consolidated_captions_cases_verifies(serve, check):
    case = cap_case("Quillon v. Harbor Line", VOLUME, 1, 9) | {"name": "QUILLON v. HARBOR LINE. OXBOW v. PERRIN"}
    serve("CAP", Cap().add(VOLUME, "f3d", [case]))
    assert check("Oxbow v. Perrin, 925 F.3d 1 (2019)").verdict == "verified"


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        ([cap_case("Lark v. Tern", VOLUME, 100, 900), *CASES[1:]], "suspect"),  # others start inside its range
        ([cap_case("Lark v. Tern", VOLUME, 100, 120) | {"first_page": "98"}], "suspect"),  # its pages have slipped
        ([CASES[1], {"name": "A row that is cut short"}], "unchecked"),  # the bad row may be the case
        ([cap_case("Lark v. Tern", VOLUME, page, page + 3) for page in range(1, 900, 40)], "unchecked"),  # scattered
    ],
)
def test_a_doubtful_table_proves_nothing(serve, check, cases, verdict):
    serve("CAP", Cap().add(VOLUME, "f3d", cases))
    assert check("Oxbow v. Perrin, 925 F.3d 110 (2019)").verdict == verdict


def test_a_volume_whose_abbreviation_is_anothers_too_only_confirms(serve, check):
    serve("CAP", Cap().add("1 Wash.", "wash", [cap_case("Lark v. Tern", "1 Wash.", 100, 120, day="1890", court="")]))
    assert check("Lark v. Tern, 1 Wash. 100 (1890)").verdict == "verified"
    assert check("Oxbow v. Perrin, 1 Wash. 110").verdict == "unchecked"


def test_a_volume_bound_in_two_parts_is_read_whole(serve, check):
    serve("CAP", Cap().add(VOLUME, "f3d", CASES[:2]).add(VOLUME, "f3d", CASES[2:], folder="925-2"))
    assert check("J.D. v. Azar, 925 F.3d 1291 (2019)").verdict == "verified"


def test_a_mirror_needs_no_lists(serve, check):
    serve("CAP", lambda request: CASES if request.path == "/f3d/925/CasesMetadata.json" else None)
    assert check("Oxbow v. Perrin, 925 F.3d 110 (2019)").verdict == "wrong"


@pytest.mark.parametrize("answer", [(503, b"", {}), b"<html>Sign in to the Wi-Fi</html>", {"error": 1}, [1, 2], None])
def test_a_failure_is_shown_and_not_kept(cap, check, answer):
    site, text = cap.respond, "Oxbow v. Perrin, 925 F.3d 110 (2019)"
    cap.respond = lambda request: answer if "Cases" in request.path else site(request)
    assert [(finding.rule, finding.severity) for finding in check(text).findings] == [("lookup-failed", "unchecked")]
    cap.respond = site
    assert check(text).verdict == "wrong"


def test_a_wrong_address_is_not_taken_for_a_site_without_the_volume(cap, check):
    site, text = cap.respond, "Oxbow v. Perrin, 925 F.3d 110 (2019)"
    cap.respond = lambda request: None
    [finding] = check(text).findings
    assert (finding.rule, cap.url in finding.message) == ("lookup-failed", True)
    cap.respond = site
    assert check(text).verdict == "wrong"


def test_a_case_reprinted_with_another_reporters_pages_has_no_range(serve, check):
    reprint = cap_case("Lark v. Tern", "114 F.3d", 105, 140)
    own = [cap_case(f"Quillon v. Harbor{page}", "208 B.R.", page, page + 20) for page in (80, 100)]
    serve("CAP", Cap().add("208 B.R.", "br", [*own, reprint]))
    assert check("Lark v. Tern, 114 F.3d 105; Oxbow v. Perrin, 208 B.R. 130").verdict == "verified"
    assert check("Oxbow v. Perrin, 208 B.R. 130").verdict == "suspect"
    assert "inside Quillon v. Harbor100" in check("Oxbow v. Perrin, 208 B.R. 110").findings[0].message


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_does_not_wait_for_a_silent_server(serve, tmp_path):
    asked, done = threading.Event(), threading.Event()
    serve("CAP", lambda request: asked.set() or done.wait(60))
    (brief := tmp_path / "brief.txt").write_text("Oxbow v. Perrin, 925 F.3d 110 (2019)")
    # A job that a shell started in the background inherits an order to ignore the signal.
    program = "import signal, citeground.cli as cli; signal.signal(2, signal.default_int_handler); cli.main()"
    with subprocess.Popen([sys.executable, "-c", program, "check", brief, "--online", "--corpus", tmp_path]) as child:
        try:
            assert asked.wait(60)
            child.send_signal(signal.SIGINT)
            assert child.wait(15) == 130
        finally:
            done.set()


def test_volumes_are_fetched_four_at_a_time(serve, tmp_path):
    site, running, most, lock = Cap(), set(), [], threading.Lock()
    for number in range(900, 912):
        site.add(f"{number} F.3d", "f3d", [cap_case("Lark v. Tern", f"{number} F.3d", 1, 9)])
    four = threading.Barrier(4, timeout=20)

    def respond(request):
        if "Cases" in request.path:
            with lock:
                running.add(request.path)
                most.append(len(running))
            four.wait()
            time.sleep(0.01)
            running.discard(request.path)
        return site(request)

    server = serve("CAP", respond)
    text = "; ".join(f"Lark v. Tern, {number} F.3d 1" for number in range(900, 912))
    assert {c.verdict for c in citeground.check(text, corpus=tmp_path, online=True).citations} == {"verified"}
    assert (max(most), len(server.requests)) == (4, 14)
    assert server.requests[0].headers["user-agent"].startswith("citeground/")


@pytest.mark.parametrize("way", ["imported", "served"])
def test_a_real_volume_verifies_its_cases_and_flags_fakes(way, serve, data, tmp_path, run):
    if way == "imported":
        result = run("corpus", "import", "cap", data / "native/cap/alaska-1.zip", "--corpus", tmp_path, "--format=json")
        imported = json.loads(result.out)["imported"]
        assert (result.status, imported["cases"], imported["texts"]) == (0, 106, 213)
    else:
        serve("CAP", Cap().add_alaska(data))
    checker = citeground.Checker(corpus=tmp_path, online=way == "served")
    real, fakes = alaska_citations(data, seed=len(way))
    assert count(checker, real) == {"verified": 106}
    verdicts = count(checker, fakes)
    assert verdicts["wrong"] + verdicts["suspect"] >= 0.99 * len(fakes)
    head, opinion = CorpusFolder(tmp_path).store("cap").texts("cap:1 Alaska/0005-01")
    assert (head.kind, opinion.kind) == ("head matter", "majority")
    assert [page for _, page in head.pages + opinion.pages][-1] == "10"
