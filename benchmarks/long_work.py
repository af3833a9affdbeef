"""How much longer a one-sentence guard request takes while three long pieces of work are in flight."""

import argparse
import io
import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pypdfium2

from citeground.service.database.connection import Database
from tests.firm import hire
from tests.service.web.running import new_key, serving

TARGET = 5
"""The most that a median may be of the idle one."""
_AT_ONCE, _PAGES, _DOTS_AN_INCH, _CHARACTERS = 3, 4, 200, 1_000_000
_SENTENCE = {"text": "Federal rules govern service. Hanna v. Plumer, 380 U.S. 460 (1965)."}


def scan_of(pdf: Path) -> bytes:
    """Its first pages, as pictures alone."""
    document, scan = pypdfium2.PdfDocument(pdf), io.BytesIO()
    first, *rest = (document[number].render(_DOTS_AN_INCH / 72, grayscale=True).to_pil() for number in range(_PAGES))
    first.save(scan, "PDF", save_all=True, append_images=rest, resolution=_DOTS_AN_INCH)
    return scan.getvalue()


def _guard_times(client: httpx.Client, goes_on: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    while goes_on(len(times)):
        start = time.perf_counter()
        client.post("/v1/guard", json=_SENTENCE).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(0.1)
    return times


def _beside(client: httpx.Client, work: Callable[[], object]) -> dict[str, object]:
    """Requests are timed until the first of the three ends."""
    idle = statistics.median(_guard_times(client, lambda done: done < 30))
    load, start = os.getloadavg()[0], time.perf_counter()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        running = [pool.submit(work) for _ in range(_AT_ONCE)]
        time.sleep(0.5)
        times = sorted(_guard_times(client, lambda done: not (done and any(each.done() for each in running))))
        for each in running:
            each.result()
    busy = {"median": statistics.median(times), "95th": times[len(times) * 95 // 100], "slowest": times[-1]}
    return {
        "ratio": round(busy["median"] / idle, 1),
        "ms": {name: round(each, 1) for name, each in {"idle": idle, **busy}.items()},
        "requests": len(times),
        "long_work_s": round(time.perf_counter() - start),
        "load_before": round(load, 1),
    }


def delays(data: Path) -> dict[str, dict[str, object]]:
    scan = {"file": ("scan.pdf", scan_of(data / "eval/rosario/rosario_brief.pdf"))}
    filings = "\n\n".join(path.read_text(encoding="utf-8") for path in sorted(data.glob("eval/filings/*.txt")))
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as client:
        with closing(Database(client.database)) as database:
            hire(database)
        client.headers["Authorization"], client.timeout = f"Bearer {new_key(client.database, owner='author')}", 900

        def memo() -> None:
            place = client.post("/v1/memos", files=scan).raise_for_status().headers["Location"]
            while (state := client.get(place).json()["state"]) == "checking":
                time.sleep(1)
            assert state == "draft", state

        work = {
            "scans": lambda: client.post("/v1/check", files=scan).raise_for_status(),
            "texts": lambda: client.post("/v1/check", json={"text": filings[:_CHARACTERS]}).raise_for_status(),
            "scanned_memos": memo,
        }
        return {name: _beside(client, each) for name, each in work.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_work", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    print(json.dumps(found := delays(parser.parse_args().data)))
    raise SystemExit(any(each["ratio"] > TARGET for each in found.values()))
