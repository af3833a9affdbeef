"""The service under many clients, beside the same work done through the library; its errors, and its memory."""

import argparse
import asyncio
import json
import multiprocessing
import re
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import chain
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks import asking, guard_speed
from citeground import Checker, Document, Guard, ask
from tests.service.web.running import serving

_ROUNDS = 10
_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *([0-9]+)")
_take_requests: Callable[[Sequence["Request"]], None]
"""In a process of the library's side."""


class Request(NamedTuple):
    route: str
    words: str


@dataclass
class Cost:
    seconds: float = 0.0
    processor_seconds: float = 0.0

    @contextmanager
    def adding(self, processes: Sequence[psutil.Process]) -> Iterator[None]:
        start, before = time.perf_counter(), _processor_seconds(processes)
        yield
        self.seconds += time.perf_counter() - start
        self.processor_seconds += _processor_seconds(processes) - before


def mixture(data: Path, count: int) -> list[Request]:
    """A tenth of the requests ask a question, with no model. The rest send real texts of 500 words."""
    texts = list(chain.from_iterable(guard_speed.samples(data).values()))
    questions = [question.words for question in asking.questions(0)]
    return [
        Request("ask", questions[number // 10 % len(questions)])
        if number % 10 == 9
        else Request(("guard", "check", "extract")[number % 10 % 3], f"{number}. {texts[number % len(texts)]}")
        for number in range(count)
    ]


def under_load(data: Path, corpus: Path, requests: int, clients: int = 50, workers: int = 2) -> dict[str, object]:
    """The two sides take turns at each tenth of the requests, after one more tenth that warms both and is not timed.

    The library has as many processes as the service has workers. It only checks: it writes no JSON and keeps no event.
    """
    step = requests // _ROUNDS
    everything, spawning = mixture(data, step * (_ROUNDS + 1)), multiprocessing.get_context("spawn")
    warming, *rounds = (everything[first : first + step] for first in range(0, len(everything), step))
    library, service, sending, taken = Cost(), Cost(), Cost(), spawning.Value("i")
    statuses, megabytes = Counter[int](), []
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "--workers", workers, "--corpus", corpus) as client,
        ProcessPoolExecutor(workers, spawning, _open_the_library, (corpus, taken)) as pool,
    ):

        def work_directly(batch: Sequence[Request]) -> None:
            taken.value = 0
            list(pool.map(_work, [batch] * workers))

        work_directly(warming)
        asyncio.run(_send(client, warming, clients))
        server = psutil.Process(client.process.pid)
        servers = [server, *server.children(recursive=True)]
        checkers = [psutil.Process(each.pid) for each in multiprocessing.active_children()]
        for batch in rounds:
            with library.adding(checkers):
                work_directly(batch)
            with service.adding(servers), sending.adding([psutil.Process()]):
                statuses += asyncio.run(_send(client, batch, clients))
            megabytes.append(_megabytes(servers))
        held_by_the_library = _megabytes(checkers)

    def figures(cost: Cost) -> dict[str, float]:
        return {
            "processor_ms_per_request": round(1000 * cost.processor_seconds / statuses.total(), 2),
            "requests_per_s": round(statuses.total() / cost.seconds),
            "cores_busy": round(cost.processor_seconds / cost.seconds, 2),
        }

    return {
        "statuses": statuses,
        "library": figures(library) | {"megabytes": held_by_the_library},
        "service": figures(service) | {"megabytes_after_each_tenth": megabytes},
        "share_of_the_librarys_rate": {
            "by_processor_time": round(library.processor_seconds / service.processor_seconds, 3),
            "by_the_clock": round(library.seconds / service.seconds, 3),
        },
        "clients_share_of_processor_time": round(
            sending.processor_seconds / (sending.processor_seconds + service.processor_seconds), 3
        ),
    }


def _open_the_library(corpus: Path, taken: "Synchronized[int]") -> None:
    global _take_requests
    checker = Checker(corpus=corpus)
    guard = Guard(checker=checker)
    calls = {
        "guard": guard.check_output,
        "check": checker.check,
        # `citeground.extract` knows the built-in index alone, and the route knows the corpus too.
        "extract": lambda text: checker.engine.examine(Document.from_text(text), date.today()),
        "ask": partial(ask, guard=guard),
    }

    def take_requests(batch: Sequence[Request]) -> None:
        """Each process takes the next that is left, so that none is idle while another has several to do."""
        while True:
            with taken.get_lock():
                number, taken.value = taken.value, taken.value + 1
            if number >= len(batch):
                return
            calls[batch[number].route](batch[number].words)

    _take_requests = take_requests


def _work(batch: Sequence[Request]) -> None:
    _take_requests(batch)


async def _send(client: httpx.Client, batch: Sequence[Request], clients: int) -> Counter[int]:
    """Each client keeps one connection. They share the service's cores, so they speak HTTP with no library."""
    host, port, statuses, left = client.base_url.host, client.base_url.port, Counter[int](), iter(batch)
    headers = f"Host: {host}\r\nAuthorization: {client.headers['Authorization']}\r\nContent-Type: application/json"

    async def one_client(number: int) -> None:
        # If all came at one instant, whichever worker woke first would take them all.
        await asyncio.sleep(number / 1000)
        reader, writer = await asyncio.open_connection(host, port)
        for route, words in left:
            body = json.dumps({"question" if route == "ask" else "text": words}, ensure_ascii=False).encode()
            writer.write(
                f"POST /v1/{route} HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body
            )
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(_LENGTH.findall(head)[0]))
            statuses[int(head.split()[1])] += 1
        writer.close()
        await writer.wait_closed()

    await asyncio.wait_for(asyncio.gather(*map(one_client, range(clients))), 120 + len(batch))
    return statuses


def _processor_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(times.user + times.system for times in (each.cpu_times() for each in processes))


def _megabytes(processes: Sequence[psutil.Process]) -> int:
    return sum(each.memory_info().rss for each in processes) // 10**6


def _corpus(data: Path, kept: Path | None) -> Path:
    """Its search index is made here, so that neither side pays for that in time or in memory."""
    if kept and kept.exists():
        return kept
    made = Path(asking.library(data).name)
    Checker(corpus=made).engine.search()
    return shutil.copytree(made, kept) if kept else made


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--corpus", type=Path, help="a folder in which to keep the corpus from one run to the next")
    arguments = parser.parse_args()
    print(json.dumps(under_load(arguments.data, _corpus(arguments.data, arguments.corpus), arguments.requests)))
