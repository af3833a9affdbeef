import subprocess
import sys
import threading
from collections import defaultdict
from datetime import date

import pytest

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.rada import volume
from citeground.corpus.sources.rada.fetch import download, update
from citeground.corpus.sync.importing import import_files
from citeground.model.errors import SourceError
from tests.corpus.sources.rada.stand_in import LAW, Document, Rada, articles, cite, contents, outcome, served, wordings

CIVIL, FAMILY = "435-15", "2947-14"
FETCH = """
import sys
from unittest.mock import Mock
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.outages import Clock
from citeground.corpus.sources.rada.fetch import download
Clock.sleep, Clock.now = lambda _: None, iter(range(0, 10**9, 10)).__next__
download(CorpusFolder(sys.argv[1], will_be_written=True)).run(Mock())
"""


class Watcher:
    def __init__(self):
        self.total, self.done, self.rejects = 0, 0, defaultdict(list)

    def begin(self, label, total):
        self.total, self.done = total, 0

    def advance(self, steps):
        self.done += steps

    def reject(self, place, cause):
        self.rejects[cause].append(place)


@pytest.fixture
def rada():
    civil = {
        "2003-01-16": articles("1 2"),
        "2010-01-01": [*articles("1"), *articles("2 2-7", "стоять")],
        "2020-01-01": [*articles("1"), *articles("2", "стоять")],
        "2900-01-01": articles("1"),
    }
    family = {"2002-01-10": articles("1 2"), "2015-01-01": articles("1 2 2-7")}
    return Rada({CIVIL: Document(civil), FAMILY: Document(family), LAW: Document({"2003-04-03": articles("1 2")})})


@pytest.fixture
def server(serve, rada):
    return serve("RADA", rada)


@pytest.fixture
def folder(tmp_path):
    return CorpusFolder(tmp_path / "corpus", will_be_written=True)


def fetched(server):
    paths = [path.removeprefix("/laws/show/") for path in server.paths if "/show/" in path]
    server.requests.clear()
    return paths


def test_the_size_is_stated_first_and_the_current_law_comes_first(server, folder, waits):
    plan, watcher = download(folder), Watcher()
    assert (fetched(server), folder.path.exists(), plan.is_estimate) == ([], False, True)
    assert plan.title.startswith("5 editions")
    plan.run(watcher)
    assert watcher.done == watcher.total == plan.size > 0
    assert fetched(server)[:2] == [f"{CIVIL}/ed20200101", f"{FAMILY}/ed20150101"]
    assert waits.count(5) == 5
    assert outcome(folder.path, "ст. 2-7 ЦК України", "2019-12-31") == "verified"
    assert outcome(folder.path, "ст. 2-7 ЦК України", "2009-12-31") == "wrong not-in-force"
    assert outcome(folder.path, "ст. 2-7 ЦК України") == "suspect not-in-force"
    assert outcome(folder.path, "ст. 2-7 СК України", online=True) == "verified"
    assert server.paths == []
    assert download(folder).size == 0


def test_a_wording_that_editions_share_is_kept_once(server, folder):
    download(folder).run(Watcher())
    assert wordings(folder.path, f"ua:{CIVIL}/1") == [("пливуть.", "2003-01-16", "None")]
    assert wordings(folder.path, f"ua:{CIVIL}/2") == [
        ("пливуть.", "2003-01-16", "2010-01-01"),
        ("стоять.", "2010-01-01", "None"),
    ]


def test_since_leaves_out_what_had_been_replaced_by_then(server, folder):
    download(folder, since=date(2015, 1, 1)).run(Watcher())
    assert "/laws/card/1540-06.json" not in server.paths
    assert sorted(fetched(server)) == [f"{FAMILY}/ed20150101", f"{CIVIL}/ed20100101", f"{CIVIL}/ed20200101"]


def test_a_fetch_that_is_killed_and_resumed_gives_the_same_corpus(server, rada, folder, tmp_path):
    reached, killed = threading.Event(), threading.Event()

    def stall(request):
        if request.path.endswith("ed20100101"):
            reached.set()
            killed.wait(60)
        return rada(request)

    server.respond = stall
    with subprocess.Popen([sys.executable, "-c", FETCH, folder.path]) as process:
        was_reached = reached.wait(60)
        process.kill()
    killed.set()
    assert was_reached
    assert len(fetched(server)) == 3
    assert outcome(folder.path, "ст. 2 ЦК України") == "verified"
    download(folder).run(Watcher())
    assert len(fetched(server)) == 3
    unbroken = CorpusFolder(tmp_path / "unbroken", will_be_written=True)
    download(unbroken).run(Watcher())
    assert contents(folder.path, CIVIL, FAMILY) == contents(unbroken.path, CIVIL, FAMILY)


def test_the_daily_volume_stops_every_run_of_that_day(server, folder, monkeypatch):
    monkeypatch.setattr(volume, "DAILY_BYTES", 4000)
    assert "days at the Rada's daily limit" in download(folder).title
    counts = []
    for _ in range(2):
        with pytest.raises(volume.VolumeSpent, match="run again tomorrow"):
            download(folder).run(Watcher())
        counts.append(len(fetched(server)))
    assert counts[0] > counts[1] == 0
    monkeypatch.setattr(volume, "date", type("Later", (date,), {"today": staticmethod(lambda: date.max)}))
    download(folder).run(Watcher())
    assert len(fetched(server)) == 5 - counts[0]


def test_a_bad_edition_is_reported_and_asked_for_again(server, rada, folder):
    whole, watcher = rada[CIVIL].editions["2010-01-01"], Watcher()
    rada[CIVIL].editions["2010-01-01"] = served(CIVIL, "2010-01-01", whole).encode()[:-100]
    download(folder).run(watcher)
    assert [f"{CIVIL}/ed20100101"] in watcher.rejects.values()
    assert len(fetched(server)) == 5
    rada[CIVIL].editions["2010-01-01"] = whole
    download(folder).run(Watcher())
    assert fetched(server) == [f"{CIVIL}/ed20100101"]


def test_a_refusal_ends_the_job(server, folder):
    server.respond = lambda _: (403, b"", {})
    with pytest.raises(SourceError, match="refused"):
        download(folder)
    assert len(server.paths) == 1


def test_an_update_of_nothing_asks_nothing(server, folder):
    update(folder, Watcher())
    assert server.paths == []


def test_an_update_fetches_only_new_editions_and_notices_a_repeal(server, rada, folder):
    download(folder, since=date(2021, 1, 1)).run(Watcher())
    fetched(server)
    rada[FAMILY].editions |= {"2026-01-01": articles("1 2 2-8"), "2026-02-01": articles("1 2 2-9")}
    rada[CIVIL].status, rada[CIVIL].events = 1, [("2026-03-01", 3)]
    update(folder, Watcher())
    assert len(server.paths) == 4
    assert fetched(server) == [f"{FAMILY}/ed20260101", f"{FAMILY}/ed20260201"]
    assert outcome(folder.path, "ст. 2-9 СК України") == "verified"
    assert outcome(folder.path, "ст. 2-7 СК України") == "suspect not-in-force"
    assert outcome(folder.path, "ст. 1 ЦК України") == "suspect not-in-force"


def test_an_update_finds_an_imported_page_still_current(server, folder, tmp_path):
    (tmp_path / "law.html").write_text(served(LAW, "2003-04-03", articles("1 2")), encoding="utf-8")
    import_files("rada", [tmp_path / "law.html"], folder, reject=pytest.fail)
    assert outcome(folder.path, cite(1)) == "verified stale-source"
    update(folder, Watcher())
    import_files("rada", [tmp_path / "law.html"], folder, reject=pytest.fail)
    assert (outcome(folder.path, cite(1)), fetched(server)) == ("verified", [])


def test_an_update_takes_over_an_act_that_was_looked_up(server, rada, folder):
    outcome(folder.path, cite(1), online=True)
    fetched(server)
    update(folder, Watcher())
    assert fetched(server) == []
    rada[LAW].editions["2026-01-01"] = articles("1 2 3")
    update(folder, Watcher())
    assert (fetched(server), outcome(folder.path, cite(3))) == ([f"{LAW}/ed20260101"], "verified")
