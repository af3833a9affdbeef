"""Import made-up CourtListener dumps of two sizes, and check briefs against the larger. Needs Linux or macOS."""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.made_up_dump import Dump
from citeground import Checker

_ROUNDS = 7
_CITED, _INVENTED = 80, 20
_PROSE = (
    "The question is whether the complaint, read as a whole and with every fair inference drawn in its favor, states "
    "a claim. Nothing in the record suggests that the defendant had notice before the goods were shipped, and the "
    "plaintiff does not contend otherwise. A party that sleeps on its rights for so long cannot now be heard to say "
    "that the delay did no harm, and courts have said so many times on facts much like these. "
)


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float


def _run(*arguments: object) -> tuple[Cost, str]:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "citeground", *map(str, arguments)], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1, 3) or not output:
        raise RuntimeError(f"citeground {arguments[0]} exited with {child.returncode}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak), output


def _import(citations: int, work: Path) -> dict[str, float]:
    dump, files, corpus = Dump(citations), work / f"files-{citations}", work / f"corpus-{citations}"
    dump.write(files)
    shutil.rmtree(corpus, ignore_errors=True)
    cost, output = _run("corpus", "import", "courtlistener", files, "--corpus", corpus, "--format", "json")
    result = json.loads(output)
    if result["imported"]["cases"] != dump.clusters or result["rejected"]:
        raise RuntimeError(f"of {dump.clusters} clusters, the import gave {result['imported']}")
    return {
        "citations": citations,
        "cases": dump.clusters,
        "wall_s": round(cost.wall, 1),
        "cpu_s": round(cost.cpu, 1),
        "peak_mb": round(cost.peak_mb),
        "store_mb": round(sum(file.stat().st_size for file in corpus.iterdir()) / 1e6),
    }


def _made_up_brief(dump: Dump) -> str:
    """Some twenty-five pages. Most of its cases are in the dump; the rest come from beyond its last cluster."""
    chance = random.Random(1)
    numbers = [chance.randrange(dump.clusters) | 1 for _ in range(_CITED)]
    numbers += [dump.clusters + 2 * number + 1 for number in range(_INVENTED)]
    chance.shuffle(numbers)
    cases = map(dump.case, numbers)
    return "\n\n".join(f"{_PROSE}See {c.name}, {' '.join(map(str, c.citations[0]))} ({c.year})." for c in cases)


def check_ratios(briefs: Sequence[Path], corpus: Path, empty: Path) -> dict[str, float]:
    """The best time for each brief, summed. The two corpora take turns, so a busy machine slows both alike."""
    sides = corpus, empty
    checkers = [Checker(corpus=side) for side in sides]
    wall, cpu, warm = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for brief in briefs:
        text = brief.read_text(encoding="utf-8")
        rounds = [[_run("check", brief, "--corpus", side)[0] for side in sides] for _ in range(_ROUNDS)]
        again = [[_cpu_seconds(checker, text) for checker in checkers] for _ in range(_ROUNDS)]
        for side in range(len(sides)):
            wall[side] += min(costs[side].wall for costs in rounds)
            cpu[side] += min(costs[side].cpu for costs in rounds)
            warm[side] += min(seconds[side] for seconds in again)
    return {
        "briefs": len(briefs),
        "command_cpu_s": round(cpu[0] / len(briefs), 3),
        "command_cpu_ratio": round(cpu[0] / cpu[1], 2),
        "command_wall_ratio": round(wall[0] / wall[1], 2),
        "kept_checker_cpu_s": round(warm[0] / len(briefs), 3),
        "kept_checker_cpu_ratio": round(warm[0] / warm[1], 2),
    }


def _cpu_seconds(checker: Checker, text: str) -> float:
    start = time.process_time()
    checker.check(text)
    return time.process_time() - start


def _say(name: str, figures: object) -> None:
    print(json.dumps({name: figures}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bulk", description=__doc__)
    parser.add_argument("briefs", type=Path, nargs="*", help="real briefs, as plain text, to check as well")
    parser.add_argument("--citations", type=int, nargs=2, default=[10**6, 10**7], metavar=("SMALL", "LARGE"))
    parser.add_argument("--work", type=Path, help="a folder to keep the files in, and use again (needs about 8 GB)")
    arguments = parser.parse_args()
    with ExitStack() as temporary:
        work = arguments.work or Path(temporary.enter_context(tempfile.TemporaryDirectory()))
        imports = []
        for citations in arguments.citations:
            imports.append(_import(citations, work))
            _say("import", imports[-1])
        small, large = imports
        growth = large["citations"] / small["citations"]
        _say(
            "per-citation",
            {f"{t}_ratio": round(large[f"{t}_s"] / small[f"{t}_s"] / growth, 2) for t in ("cpu", "wall")},
        )
        corpus, empty, brief = work / f"corpus-{arguments.citations[1]}", work / "empty", work / "brief.txt"
        empty.mkdir(exist_ok=True)
        brief.write_text(_made_up_brief(Dump(arguments.citations[1])), encoding="utf-8")
        _say("check-made-up-brief", check_ratios([brief], corpus, empty))
        if arguments.briefs:
            _say("check-real-briefs", check_ratios(arguments.briefs, corpus, empty))


if __name__ == "__main__":
    main()
