"""Many streams at once through the proxy: its errors, and whether its memory grows from one round to the next."""

import argparse
import json
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

from tests.guard.law import FILLER, INVENTED, REAL
from tests.service.web.upstream import proxying, streamed


def streams_at_once(streams: int, rounds: int) -> dict[str, object]:
    """The scripted model finishes no answer until all of the round's have begun. Every other one is false."""
    all_begun = threading.Barrier(streams, timeout=100)

    def answer(handler):
        number = int(handler.body["user"])
        chunks = streamed(f"Answer {number}. {FILLER * 3}See {INVENTED if number % 2 else REAL}. {FILLER * 2}", 8)
        yield from chunks[:10]
        all_begun.wait()
        yield from chunks[10:]

    def outcome(number: int) -> str:
        body = {"messages": [{"role": "user", "content": "What is the rule?"}], "stream": True, "user": str(number)}
        lines = http.post("/v1/chat/completions", json=body).text.splitlines()
        chunks = [json.loads(line[6:]) for line in lines if line.startswith("data: {")]
        if not chunks or "citeground" not in chunks[-1]:
            return "error"
        text = "".join(each["choices"][0]["delta"].get("content") or "" for each in chunks)
        is_right = INVENTED not in text if number % 2 else text.startswith(f"Answer {number}.") and REAL in text
        return "right" if is_right else "wrong"

    outcomes, megabytes, start = Counter[str](), [], time.perf_counter()
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    with (
        tempfile.TemporaryDirectory() as folder,
        proxying(Path(folder)) as proxy,
        httpx.Client(
            base_url=proxy.base_url, headers=proxy.headers, limits=limits, timeout=120, trust_env=False
        ) as http,
        ThreadPoolExecutor(streams) as pool,
    ):
        proxy.script, server = answer, psutil.Process(proxy.process.pid)
        for first in range(0, streams * rounds, streams):
            outcomes.update(pool.map(outcome, range(first, first + streams)))
            megabytes.append(server.memory_info().rss // 10**6)
    return {
        "outcomes": outcomes,
        "megabytes_after_each_round": megabytes,
        "seconds": round(time.perf_counter() - start),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proxy_load", description=__doc__)
    parser.add_argument("--streams", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=6)
    arguments = parser.parse_args()
    print(json.dumps(streams_at_once(arguments.streams, arguments.rounds)))
