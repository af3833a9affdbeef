"""Run the graph's commands as a user would, and measure the whole process."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from citeground.graph.folder import GraphFolder
from citeground.graph.store import Graph


class Run(NamedTuple):
    seconds: float
    megabytes: int
    """The most that it and its workers held together."""
    output: Any


def measured(*arguments: object) -> Run:
    import psutil

    start, peak = time.perf_counter(), 0
    with psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        while True:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=0.1)
                break
    if process.returncode:
        raise RuntimeError(f"{arguments} exited with {process.returncode}")
    return Run(time.perf_counter() - start, peak // 10**6, json.loads(output))


def command(corpus: Path, *arguments: object) -> Run:
    return measured("-m", "citeground", *arguments, "--corpus", corpus, "--format", "json")


def build(corpus: Path, *arguments: object) -> Run:
    return command(corpus, "graph", "build", *arguments)


def opened(corpus: Path) -> Graph:
    folder = GraphFolder(str(corpus / "graph"))
    return Graph(folder, folder.manifest())
