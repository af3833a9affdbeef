"""The service under many clients: its errors, and whether its memory grows."""

import argparse
import json
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import psutil

from benchmarks import asking, guard_speed
from tests.service.web.running import serving

_ROUNDS = 10


def under_load(data: Path, requests: int = 10_000, clients: int = 50, workers: int = 2) -> dict[str, object]:
    """A tenth of the requests ask a question, with no model. The rest send real texts of 500 words."""
    texts = list(chain.from_iterable(guard_speed.samples(data).values()))
    questions = [question.words for question in asking.questions(0)]

    def send(number: int) -> int:
        route = (["guard", "check", "extract"] * 3 + ["ask"])[number % 10]
        text, question = f"{number}. {texts[number % len(texts)]}", questions[number // 10 % len(questions)]
        body = {"question": question} if route == "ask" else {"text": text}
        return client.post(f"/v1/{route}", json=body).status_code

    statuses, megabytes = Counter[int](), []
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "--workers", workers, "--corpus", asking.library(data).name) as client,
        ThreadPoolExecutor(clients) as pool,
    ):
        server, start = psutil.Process(client.process.pid), time.perf_counter()
        for first in range(0, requests, step := requests // _ROUNDS):
            statuses.update(pool.map(send, range(first, first + step)))
            megabytes.append(sum(p.memory_info().rss for p in (server, *server.children(recursive=True))) // 10**6)
        rate = round(requests / (time.perf_counter() - start))
    return {"statuses": statuses, "requests_per_s": rate, "megabytes_after_each_tenth": megabytes}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("--requests", type=int, default=10_000)
    arguments = parser.parse_args()
    print(json.dumps(under_load(arguments.data, arguments.requests)))
