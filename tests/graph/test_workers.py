"""However it is run, and whatever is killed, a build ends with one and the same graph."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from tests.graph.samples import content, decisions, lines, opened


class Log(list):
    def begin(self, label, total):
        pass

    def advance(self, steps):
        pass

    def reject(self, place, cause):
        self.append(cause)


@dataclass
class Fatal:
    """Kills the worker that reads it, so many times."""

    content: object
    lives: Path
    times: int

    def entries(self):
        if len(self.lives.read_text()) < self.times:
            self.lives.write_text(self.lives.read_text() + "x")
            os.kill(os.getpid(), 9)
        return self.content.entries()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Twelve files, each of which repeats some of the one before."""
    folder = tmp_path_factory.mktemp("decisions")
    for number in range(12):
        (folder / f"{number:02}.jsonl").write_text(lines(*decisions(30, start=25 * number)), encoding="utf-8")
    return folder


def build(source, location, workers, fatal=None):
    from citeground.graph.building.inputs import find_inputs, shards_of
    from citeground.graph.building.run import build
    from citeground.graph.folder import GraphFolder

    shards = list(shards_of(find_inputs([str(source)]), None, log := Log()))
    if fatal:
        (lives := location.with_name("lives")).touch()
        shards[5] = replace(shards[5], content=Fatal(shards[5].content, lives, fatal))
    with closing(workers):
        build(GraphFolder(str(location)), shards, workers, log)
    assert not fatal or lives.read_text()
    return log


def pool(workers):
    from citeground.graph.building.workers import LocalPool

    return LocalPool(workers)


@pytest.fixture(scope="module")
def expected(source, tmp_path_factory):
    pytest.importorskip("duckdb", reason="needs the graph extra")
    build(source, location := tmp_path_factory.mktemp("one worker") / "graph", pool(1))
    assert opened(location).size.decisions == 305
    return content(location)


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **loopback) as cluster:
        yield cluster.scheduler_address


def test_a_pool_that_loses_a_worker_gives_the_same_graph(source, expected, tmp_path):
    assert build(source, tmp_path / "graph", pool(2), fatal=1) == []
    assert content(tmp_path / "graph") == expected


def test_a_shard_that_kills_every_worker_is_skipped_and_tried_again_next_time(source, expected, tmp_path):
    assert build(source, tmp_path / "graph", pool(1), fatal=99) == [
        "reading it killed three workers; the next build will try again"
    ]
    assert opened(tmp_path / "graph").size.decisions == 285
    build(source, tmp_path / "graph", pool(1))
    assert content(tmp_path / "graph")[2:] == expected[2:]


def test_a_dask_cluster_gives_the_same_graph(source, expected, scheduler, run, tmp_path):
    assert run("graph", "build", source, "--scheduler", scheduler, "--graph", "graph").status == 0
    assert content(tmp_path / "graph") == expected


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_graph(source, expected, scheduler, tmp_path):
    from citeground.graph.building.workers import Cluster

    assert build(source, tmp_path / "graph", Cluster(scheduler), fatal=1) == []
    assert content(tmp_path / "graph") == expected


def test_a_graph_that_the_workers_cannot_see_is_refused(source, scheduler, run):
    ran = run("graph", "build", source, "--scheduler", scheduler, "--graph", "memory://unseen")
    assert (ran.status, "a worker cannot see it" in ran.err) == (2, True)


# Dies without cleaning up, just before its nth file would appear.
KILLED = """
import os, sys
from citeground.cli import main
from citeground.graph.building import run
run.SMALLEST_BATCH, left, replace = 100, int(sys.argv[1]), os.replace
def dying(*paths):
    global left
    left -= 1
    return replace(*paths) if left else os.kill(os.getpid(), 9)
os.replace = dying
main(sys.argv[2:])
"""


def test_a_run_that_is_killed_again_and_again_resumes_to_the_same_graph(source, expected, tmp_path, run):
    from pyarrow import parquet

    location = tmp_path / "graph"
    arguments = ["graph", "build", str(source), "--graph", str(location), "--workers", "2"]
    for writes in (1, 9, 22, 37):
        # The pipe closes only once the orphaned workers have gone too.
        killed = subprocess.run(
            [sys.executable, "-c", KILLED, str(writes), *arguments], capture_output=True, timeout=90
        )
        assert killed.returncode == -9, killed.stderr
    assert "has no finished graph" in run("graph", "stats", "--graph", location).err
    assert run(*arguments).status == 0
    assert content(location) == expected
    assert parquet.read_table(location / "edges").num_rows == opened(location).size.edges
    assert list(location.rglob("*.unfinished")) == []


def test_a_second_build_of_one_graph_is_refused_while_readers_go_on(graph):
    from citeground.graph.folder import GraphFolder

    graph("build", "d.jsonl", files={"d.jsonl": lines(*decisions(3))})
    is_locked, is_done = threading.Event(), threading.Event()

    def write():
        with GraphFolder("corpus/graph").writing():
            is_locked.set()
            is_done.wait(30)

    threading.Thread(target=write).start()
    is_locked.wait(30)
    try:
        assert "another command is writing" in graph.run("build", "d.jsonl").err
        assert graph("stats")["decisions"] == 3
    finally:
        is_done.set()
