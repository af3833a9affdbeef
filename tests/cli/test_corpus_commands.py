"""`corpus fetch`, `update` and `status`."""

import json
import subprocess
import sys
import threading
from datetime import date, timedelta

import pytest

import citeground
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.courtlistener.recent import weeks_due
from tests.bulk_files import citation, cluster, docket, write_dump
from tests.corpus.sources.courtlistener.test_fetch import Bucket
from tests.publishers import TOKEN, Cap, CourtListener, cap_case, search_hit

TODAY = date.today()
VOLUMES = [f"{number} F.3d" for number in range(900, 930)]


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEGROUND_CORPUS", str(tmp_path / "corpus"))
    return tmp_path / "corpus"


@pytest.fixture
def cap(serve):
    site = Cap().add("5 A.3d", "a3d", [cap_case("Ash v. Elm", "5 A.3d", 1, 9, court="Pa.")])
    for volume in VOLUMES:
        site.add(volume, "f3d", [cap_case("Lark v. Tern", volume, 1, 9), cap_case("Ash v. Elm", volume, 10, 19)])
    return serve("CAP", site)


def dump(folder, day, count=1):
    numbers = range(1, count + 1)
    tables = {
        "opinion-clusters": [cluster(n, "Quillon v. Harbor Line", "2022-01-05") for n in numbers],
        "citations": [citation(n, 30, "F.4th", n) for n in numbers],
        "dockets": [docket(n, "ca2", f"21-{n}") for n in numbers],
        "courts": [{"id": "ca2", "full_name": "Second Circuit", "citation_string": "2d Cir."}],
    }
    return write_dump(folder, tables, day)


@pytest.fixture
def holding(run, corpus, tmp_path, serve):
    """Import a dump of so many days ago, and serve it as the latest."""

    def load(days_ago, count=1):
        files = dump(tmp_path / "dump", TODAY - timedelta(days_ago), count)
        serve("COURTLISTENER_BULK", Bucket(files))
        assert run("corpus", "import", "courtlistener", files).status == 0

    return load


def verdict(text):
    return citeground.check(text).citations[0].verdict


def tables_fetched(server):
    return [request.path for request in server.requests if request.method == "GET" and "Cases" in request.path]


def test_fetch_us_states_the_sizes_first_and_then_works_offline(run, cap, serve, corpus, tmp_path):
    serve("COURTLISTENER_BULK", Bucket(dump(tmp_path / "dump", TODAY)))
    result = run("corpus", "fetch", "us")
    volumes, bulk, *progress = result.err.splitlines()
    assert ("31 volumes" in volumes, "kB to download" in volumes, "kB to download" in bulk) == (True, True, True)
    assert "citeground: volumes: 100%" in progress
    assert (result.status, result.out) == (0, f"Added 62 cases to {corpus}.\n")
    assert not any("html" in path for path in cap.paths)
    assert verdict("Oxbow v. Perrin, 929 F.3d 5 (2019)") == "wrong"
    assert verdict("Quillon v. Harbor Line, 30 F.4th 1 (2d Cir. 2022)") == "verified"
    again = run("corpus", "fetch", "us")
    assert (again.err.count("nothing to download"), len(tables_fetched(cap))) == (2, 31)


def test_a_dry_run_gives_the_size_and_writes_nothing(run, cap, corpus):
    [download] = json.loads(run("corpus", "fetch", "us", "--reporter", "F. 3d", "--dry-run", "--format=json").out)[
        "downloads"
    ]
    assert download["bytes"] == sum(
        len(json.dumps(cases)) for path, cases in cap.respond.files.items() if path.startswith("/f3d/9")
    )
    assert (corpus.exists(), tables_fetched(cap)) == (False, [])


def test_an_unknown_reporter_is_refused(run, cap, corpus):
    assert run("corpus", "fetch", "us", "--reporter", "F.4th")[::2] == (
        2,
        "citeground: The Caselaw Access Project has no reporter “F.4th”\n",
    )


def test_a_volume_that_fails_is_named_and_fetched_next_time(run, cap, corpus):
    site = cap.respond
    cap.respond = lambda r: (500, b"", {}) if r.method == "GET" and "/905/" in r.path else site(r)
    result = run("corpus", "fetch", "us", "--only", "cap")
    assert (result.status, "905 F.3d: The Caselaw Access Project: it answered HTTP 500" in result.err) == (1, True)
    cap.respond = site
    assert run("corpus", "fetch", "us", "--only", "cap")[:2] == (0, f"Added 2 cases to {corpus}.\n")


def test_a_killed_fetch_resumes_to_the_same_corpus(run, cap, corpus, tmp_path):
    site, reached, killed = cap.respond, threading.Event(), threading.Event()

    def respond(request):
        if request.method == "GET" and "/915/" in request.path:
            reached.set()
            killed.wait(60)
        return site(request)

    cap.respond = respond
    fetch = ["corpus", "fetch", "us", "--only", "cap"]
    with subprocess.Popen([sys.executable, "-m", "citeground", *fetch], stdin=subprocess.DEVNULL) as process:
        assert reached.wait(60)
        process.kill()
    killed.set()
    assert (verdict("Oxbow v. Perrin, 900 F.3d 5"), verdict("Oxbow v. Perrin, 915 F.3d 5")) == ("wrong", "unchecked")
    cap.requests.clear()
    assert run(*fetch).status == run(*fetch, "--corpus", tmp_path / "unbroken").status == 0
    assert 31 + 15 <= len(tables_fetched(cap)) < 31 + 25
    resumed, unbroken = (CorpusFolder(path).store("cap") for path in (corpus, tmp_path / "unbroken"))
    for read in (lambda s: [(s.cases_in(f"us:{v}"), s.coverages(f"us:{v}")) for v in VOLUMES], lambda s: s.tallies()):
        assert read(resumed) == read(unbroken)


def test_update_brings_the_decisions_since_the_dump_and_then_nothing(run, holding, serve, monkeypatch):
    holding(days_ago=20)
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    day = TODAY - timedelta(9)
    hits = [search_hit(f"Selwick v. Dun{n}", "ca2", str(day), f"25-{n}", cluster_id=900 + n) for n in range(1, 46)]
    hits.append(search_hit("Trial v. Court", "nysd", str(day), "25-1"))
    api = serve("COURTLISTENER", CourtListener(hits=hits))
    result = run("corpus", "update", "--format", "json")
    assert (result.status, json.loads(result.out)["added"]["cases"], result.err.count("%")) == (0, 45, 0)
    assert verdict(f"Selwick v. Dun45, No. 25-45 (2d Cir. {day.year})") == "verified"
    api.requests.clear()
    assert (run("corpus", "update").out.startswith("Added nothing"), api.requests) == (True, [])
    next_week = weeks_due(CorpusFolder(), TODAY + timedelta(7))
    assert 2 <= len(next_week) <= 3


def test_update_stops_at_a_spent_quota_and_goes_on_from_there(run, holding, serve, monkeypatch):
    holding(days_ago=200)
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    real, spent = CourtListener(), (429, {"detail": "Rate limit exceeded: 50/hour."}, {"Retry-After": 3000})
    hit = search_hit("Selwick v. Dunmore", "ca2", "2025-01-01", "25-1")
    api = serve("COURTLISTENER", lambda r: spent if len(api.requests) == 4 else real(r) | {"results": [hit]})
    result = run("corpus", "update")
    assert (result.status, len(api.requests), "quota is spent" in result.err) == (1, 4, True)
    assert [finding.rule for finding in citeground.check("Lark v. Tern, 30 F.4th 9").findings] == ["stale-source"]
    assert run("corpus", "update").status == 0
    assert api.requests[4].query == api.requests[3].query
    assert citeground.check("Lark v. Tern, 30 F.4th 9").findings == ()


def test_update_says_what_it_leaves(run, holding, tmp_path):
    holding(days_ago=100)
    dump(tmp_path / "dump", TODAY)
    result = run("corpus", "update")
    assert (result.status, "set CITEGROUND_COURTLISTENER_TOKEN" in result.err) == (0, True)
    assert f"a newer dump, of {TODAY}" in result.err


def test_update_of_an_empty_corpus_asks_nobody(run, corpus):
    assert run("corpus", "update") == (0, f"Added nothing to {corpus}.\n", "")


def test_a_stale_corpus_is_a_warning_and_no_fault(run, holding):
    holding(days_ago=200)
    result = run("check", "a.txt", "--strict", files={"a.txt": "Quillon v. Harbor Line, 30 F.4th 1 (2d Cir. 2022)"})
    assert (result.status, "200 days before the date checked" in result.out) == (0, True)
    assert "days before" not in run("check", "a.txt", "--as-of", TODAY - timedelta(190)).out


@pytest.mark.parametrize(
    ("days_ago", "count", "gap"),
    [(10, 1000, None), (10, 5, "scattered cases only"), (200, 1000, f"nothing after {TODAY - timedelta(200)}")],
)
def test_status_gives_sources_ages_volumes_and_gaps(run, holding, cap, days_ago, count, gap):
    holding(days_ago, count)
    run("corpus", "fetch", "us", "--reporter", "F.3d")
    status = json.loads(run("corpus", "status", "--format", "json").out)
    [bulk] = [source for source in status["sources"] if source["store"] == "courtlistener-bulk"]
    assert (bulk["cases"], bulk["age_in_days"], bulk["is_stale"]) == (count, days_ago, days_ago > 120)
    assert status["whole_volumes"]["F.3d"] == list(range(900, 930))
    gaps = {court["court"]: court["gap"] for court in status["courts"]}
    assert (len(gaps), gaps["ca2"], gaps["cadc"], gaps["wyo"]) == (67, gap, "scattered cases only", "not covered")
    assert ("ca2" in status["gaps"]) == bool(gap)
    assert "F.3d: 900-929" in run("corpus", "status").out
