"""Speed, as ratios to a peer measured in the same run."""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import citeground
from benchmarks.data_sets import read_rows

_EXAMPLE = Path(__file__).parent.parent / "examples/us_brief.md"
_ROUNDS = 3


def cpu_seconds(scan: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    scan(text)
    return time.process_time() - start


def _race(texts: Sequence[str], *scans: Callable[[str], object]) -> list[float]:
    """Each scanner's total, from its best time on each text. They take turns, so a busy machine slows all alike."""
    rounds = [[[cpu_seconds(scan, text) for scan in scans] for text in texts] for _ in range(_ROUNDS)]
    return [sum(min(times[text][scan] for times in rounds) for text in range(len(texts))) for scan in range(len(scans))]


def throughput(data: Path) -> dict[str, float]:
    from eyecite import get_citations
    from eyecite.tokenizers import HyperscanTokenizer

    with gzip.open(data / "eval/speed_corpus/docs.json.gz") as file:
        documents = json.load(file)
    decisions = [row["text"] for row in read_rows(data / "ua/decisions.jsonl.xz")]
    citeground.extract(_EXAMPLE.read_text(encoding="utf-8"))
    first_sight = sum(cpu_seconds(citeground.extract, text) for text in documents)
    with tempfile.TemporaryDirectory() as folder:
        tokenizer = HyperscanTokenizer(cache_dir=folder)
        ours, peer = _race(documents, citeground.extract, lambda text: get_citations(text, tokenizer=tokenizer))
    joined, apart = _race(
        ["\n\n".join(documents)], citeground.extract, lambda _: [citeground.extract(d) for d in documents]
    )
    ukrainian, bare = _race(decisions, citeground.extract, re.compile(r"[сС]т(?<!\w..)(?:\.|атт|атей)").findall)
    return {
        "us_mb_per_s": round(sum(len(text.encode()) for text in documents) / 1e6 / ours, 1),
        "times_faster_than_eyecite": round(peer / ours, 1),
        "the_same_with_cold_caches": round(peer / first_sight, 1),
        "one_long_document_slowdown": round(joined / apart, 2),
        "ua_decisions_per_s": round(len(decisions) / ukrainian),
        "ua_times_a_bare_scan": round(ukrainian / bare, 1),
    }


def start_up(_: Path) -> dict[str, float]:
    """A cold check of the example, against importing eyecite and parsing the same text."""
    parse = "import sys, pathlib, eyecite; eyecite.get_citations(pathlib.Path(sys.argv[1]).read_text(encoding='utf-8'))"
    commands = ([sys.executable, "-m", "citeground", "check", _EXAMPLE], [sys.executable, "-c", parse, _EXAMPLE])
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    best = [float("inf")] * len(commands)
    for _round in range(10):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            run = subprocess.run(command, env=environment, capture_output=True, check=False)
            best[index] = min(best[index], time.perf_counter() - start)
            if run.stderr:
                raise RuntimeError(run.stderr.decode())
    return {"check_s": round(best[0], 3), "eyecite_s": round(best[1], 3), "ratio": round(best[0] / best[1], 2)}
