import hashlib
import shutil
import subprocess
import sys
from datetime import date
from types import SimpleNamespace

import pytest

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.courtlistener.fetch import download, newer_dump
from citeground.model.errors import CorpusError, SourceError
from tests.bulk_files import DAY, contents, many_cases, write_dump

CLUSTERS = f"opinion-clusters-{DAY}.csv.bz2"
# Says when it has come so far in a stage, and waits there to be killed.
FETCH = """
import sys
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.courtlistener.fetch import download

class Progress:
    def begin(self, label, total):
        self.left = total * 0.4 if label == sys.argv[2] else float("inf")
    def advance(self, steps):
        self.left -= steps
        if self.left < 0:
            print("there", flush=True)
            sys.stdin.read()
    reject = print

download(CorpusFolder(sys.argv[1], will_be_written=True)).run(Progress())
"""


class Bucket:
    """A folder, served as Amazon S3 serves a bucket, with three keys to a page."""

    def __init__(self, folder):
        self.folder, self.most_sent, self.honours_ranges = folder, None, True

    @property
    def size(self):
        return sum(file.stat().st_size for file in self.folder.iterdir())

    def __call__(self, request):
        if request.path == "/":
            return self.listing(int(request.query.get("continuation-token", 0)))
        file = self.folder / request.path.removeprefix("/bulk-data/")
        data, headers = file.read_bytes(), {"ETag": etag(file)}
        start = int(request.headers.get("range", "bytes=0-")[6:-1]) if self.honours_ranges else 0
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        return 206 if start else 200, data[start:][: self.most_sent], headers | {"Content-Length": len(data) - start}

    def listing(self, start):
        files = sorted(self.folder.iterdir())
        entries = "".join(
            f"<Contents><Key>bulk-data/{f.name}</Key><ETag>{etag(f)}</ETag><Size>{f.stat().st_size}</Size></Contents>"
            for f in files[start : start + 3]
        )
        more = f"<NextContinuationToken>{start + 3}</NextContinuationToken>" if files[start + 3 :] else ""
        return f'<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">{more}{entries}</ListBucketResult>'.encode()


def etag(file):
    return f'"{hashlib.sha256(file.read_bytes()).hexdigest()[:32]}-2"'


class Watching:
    def __init__(self):
        self.totals, self.done = {}, {}

    def begin(self, label, total):
        self.label, self.totals[label], self.done[label] = label, total, 0

    def advance(self, steps):
        self.done[self.label] += steps

    def reject(self, place, cause):
        pytest.fail(f"{place}: {cause}")


@pytest.fixture
def bucket(tmp_path, serve):
    bucket = Bucket(write_dump(tmp_path / "bucket", many_cases(400)))
    bucket.server = serve("COURTLISTENER_BULK", bucket)
    return bucket


@pytest.fixture
def folder(tmp_path):
    return CorpusFolder(tmp_path / "corpus", will_be_written=True)


def fetch(folder):
    download(folder).run(watching := Watching())
    return watching


def ranges(bucket):
    return [request.headers["range"] for request in bucket.server.requests if "range" in request.headers]


def break_off(bucket, folder):
    """Leave the first 100 bytes of the clusters, and the other files whole."""

    def respond(request):
        if not request.path.endswith(CLUSTERS):
            return bucket(request)
        status, data, headers = bucket(request)
        return (503, b"", {}) if status == 206 else (status, data[:100], headers)

    bucket.server.respond = respond
    with pytest.raises(SourceError, match="HTTP 503; the next fetch goes on from here"):
        fetch(folder)
    bucket.server.respond = bucket


def test_the_latest_whole_dump_is_sized_first_then_imported_and_deleted(bucket, folder):
    size = bucket.size
    write_dump(bucket.folder, many_cases(2), "2025-03-31")
    write_dump(bucket.folder, {"opinions": []})
    write_dump(bucket.folder, many_cases(2), "2025-09-30")
    (bucket.folder / "dockets-2025-09-30.csv.bz2").write_bytes(b"BZh9\x17rE8P\x90\0\0\0\0")  # A failed export.
    write_dump(bucket.folder, {"courts": []}, "2025-12-31")  # One that is still being uploaded.
    plan = download(folder)
    assert (plan.size, plan.is_estimate, DAY in plan.title) == (size, False, True)
    assert not folder.path.exists()
    plan.run(watching := Watching())
    assert watching.totals["downloading"] == watching.done["downloading"] == size
    assert len(folder.store("courtlistener-bulk").cases_in("us:900 F.3d")) == 400
    assert not list(folder.path.glob(".*"))


def test_a_dump_that_the_corpus_has_is_not_fetched_again(bucket, folder):
    assert (newer_dump(folder), bucket.server.requests) == (None, [])
    fetch(folder)
    bucket.server.requests.clear()
    assert (download(folder).size, fetch(folder).totals, newer_dump(folder)) == (0, {}, None)
    assert set(bucket.server.paths) == {"/"}
    write_dump(bucket.folder, many_cases(2), "2025-09-30")
    assert newer_dump(folder) == date(2025, 9, 30)
    fetch(folder)
    assert len(folder.store("courtlistener-bulk").cases_in("us:900 F.3d")) == 2


@pytest.mark.parametrize("stage", ["downloading", "importing"])
def test_a_fetch_that_is_killed_and_resumed_gives_the_same_corpus(bucket, folder, tmp_path, stage):
    unbroken = CorpusFolder(tmp_path / "unbroken", will_be_written=True)
    fetch(unbroken)
    bucket.most_sent = 700
    command = [sys.executable, "-c", FETCH, folder.path, stage]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        reached = child.stdout.readline()
        child.kill()
    assert reached.strip() == b"there"
    assert not any(store.parts() for store in folder.stores())
    bucket.most_sent = None
    bucket.server.requests.clear()
    left = download(folder).size
    assert fetch(folder).done["downloading"] == left
    if stage == "downloading":
        assert 0 < left < 0.6 * bucket.size
        assert len(ranges(bucket)) == 1
    else:
        assert (left, set(bucket.server.paths)) == (0, {"/"})
    assert contents(folder.path) == contents(unbroken.path)
    assert not list(folder.path.glob(".*"))


def test_a_mirror_that_ignores_ranges_still_gives_a_sound_file(bucket, folder):
    break_off(bucket, folder)
    bucket.honours_ranges = False
    watching = fetch(folder)
    assert watching.done["downloading"] == watching.totals["downloading"]
    assert len(folder.store("courtlistener-bulk").cases_in("us:900 F.3d")) == 400


def test_a_file_that_was_published_again_is_not_resumed(bucket, folder):
    break_off(bucket, folder)
    write_dump(bucket.folder, many_cases(400, "Wren"))
    bucket.server.requests.clear()
    assert download(folder).size == (bucket.folder / CLUSTERS).stat().st_size
    fetch(folder)
    assert ranges(bucket) == []
    assert folder.store("courtlistener-bulk").cases("us:900 F.3d 1")[0].name.startswith("Wren")


def test_a_download_that_was_damaged_is_fetched_again(bucket, folder):
    break_off(bucket, folder)
    [part] = folder.path.rglob(CLUSTERS)
    part.write_bytes(part.read_bytes()[:50] + bytes(50))
    with pytest.raises(CorpusError, match="damaged"):
        fetch(folder)
    assert fetch(folder).totals["downloading"] == (bucket.folder / CLUSTERS).stat().st_size
    assert folder.store("courtlistener-bulk").cases("us:900 F.3d 400")


def test_nothing_is_downloaded_onto_a_disk_with_no_room_to_import_it(bucket, folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=bucket.size + 1))
    with pytest.raises(CorpusError, match="GB free"):
        fetch(folder)
    assert set(bucket.server.paths) == {"/"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(b"<html><p>Log in", "not in the form"), (None, "not in the form"), (b"<ListBucketResult/>", "lists no dump")],
)
def test_a_listing_with_no_dump_is_an_error(serve, folder, answer, cause):
    serve("COURTLISTENER_BULK", lambda _: answer)
    with pytest.raises(SourceError, match=cause):
        download(folder)
