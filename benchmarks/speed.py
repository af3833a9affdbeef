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
from benchmarks.quotations import corpus_of

_EXAMPLE = Path(__file__).parent.parent / "examples/us_brief.md"
_ROUNDS = 3
_CHECK = (sys.executable, "-m", "citeground", "check")
# An ordinary brief, and one with a text at hand for nearly every case that it cites.
_BRIEFS = {"ordinary": "eval/filings/boehringer-*.txt", "all_held": "eval/sanctioned/fletcher_*.txt"}
_FIRST_SIGHT = """
import json, sys, time
texts = json.load(sys.stdin)
start = time.process_time()
import citeground
for text in texts:
    citeground.extract(text)
print(time.process_time() - start)
"""


def cpu_seconds(scan: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    scan(text)
    return time.process_time() - start


def _race(texts: Sequence[str], *scans: Callable[[str], object]) -> list[float]:
    """Each scanner's total, from its best time on each text. They take turns, so a busy machine slows all alike."""
    rounds = [[[cpu_seconds(scan, text) for scan in scans] for text in texts] for _ in range(_ROUNDS)]
    return [sum(min(times[text][scan] for times in rounds) for text in range(len(texts))) for scan in range(len(scans))]


def _first_sight(texts: Sequence[str]) -> float:
    """The best time of a new interpreter to import citeground and extract each text once."""
    command, given = [sys.executable, "-c", _FIRST_SIGHT], json.dumps(texts).encode()
    runs = (
        subprocess.run(command, input=given, env=_environment(), capture_output=True, check=True)
        for _ in range(_ROUNDS)
    )
    return min(float(run.stdout) for run in runs)


def _environment() -> dict[str, str]:
    """One in which a command keeps its bytecode, as an installed package does."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def throughput(data: Path) -> dict[str, float]:
    from eyecite import get_citations
    from eyecite.tokenizers import HyperscanTokenizer

    with gzip.open(data / "eval/speed_corpus/docs.json.gz") as file:
        documents = json.load(file)
    decisions = [row["text"] for row in read_rows(data / "ua/decisions.jsonl.xz")]
    first_sight = _first_sight(documents)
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


def quotations(data: Path) -> dict[str, float]:
    """Fifty pages of real briefs, checked with the cited opinions at hand and without."""
    figures = {}
    with_texts = corpus_of("jsonl", data / "us/opinions").name
    for name, path in _BRIEFS.items():
        pages = citeground.read_document(next(data.glob(path))).text.split("\f")
        brief = "\f".join((pages * 2)[:50])
        with tempfile.TemporaryDirectory() as empty:
            kept = _race([brief], *(citeground.Checker(corpus=folder).check for folder in (with_texts, empty)))
            (file := Path(empty) / "brief.txt").write_text(brief, encoding="utf-8")
            commands = [[*_CHECK, file, "--corpus", folder] for folder in (with_texts, empty)]
            cold = _best_seconds(commands)
        figures |= {f"{name}_command": round(cold[0] / cold[1], 2), f"{name}_kept_checker": round(kept[0] / kept[1], 2)}
    return figures


def start_up(_: Path) -> dict[str, float]:
    """A cold check of the example, against importing eyecite and parsing the same text."""
    parse = "import sys, pathlib, eyecite; eyecite.get_citations(pathlib.Path(sys.argv[1]).read_text(encoding='utf-8'))"
    best = _best_seconds([[*_CHECK, _EXAMPLE], [sys.executable, "-c", parse, _EXAMPLE]])
    return {"check_s": round(best[0], 3), "eyecite_s": round(best[1], 3), "ratio": round(best[0] / best[1], 2)}


def _best_seconds(commands: Sequence[Sequence[str | Path]]) -> list[float]:
    environment = _environment()
    best = [float("inf")] * len(commands)
    for _round in range(10):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            run = subprocess.run(command, env=environment, capture_output=True, check=False)
            best[index] = min(best[index], time.perf_counter() - start)
            if run.stderr:
                raise RuntimeError(run.stderr.decode())
    return best
