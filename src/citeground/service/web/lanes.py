"""Keep long work from delaying short work.

Python's threads take turns on one core, so only a short text is checked in the process that serves. A longer text,
and any file, since a small one can be a scan, gets a process to itself at a low priority.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import active_children
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from citeground.checks.checker import Checker
from citeground.graph.building.pool import pool_of
from citeground.model.errors import CitegroundError, Unfinished
from citeground.service.web.logs import keep_logs_discreet

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_LONGEST_SHORT, _LONGEST_ORDINARY = 20_000, 1_000_000
"""In characters, or in bytes of a file."""
# Each thread keeps its own caches, so there are few, unless they wait on publishers.
_SHORT_AT_ONCE, _SHORT_AT_ONCE_ONLINE = 3, 16
_SECONDS_OF_PATIENCE = 0.1
_ORDINARY_AT_ONCE, _LARGE_AT_ONCE = 5, 3
_KEPT_IDLE, _NICENESS = 2, 10
_log = logging.getLogger("citeground")


@dataclass(frozen=True, slots=True)
class Recipe:
    """How another process makes the same checker."""

    corpus: str | None
    graph: str | None
    online: bool

    def checker(self) -> Checker:
        return Checker(corpus=self.corpus, graph=self.graph, online=self.online)


class _ShortLane:
    """One thread does the work, in order. The next task gets another only if it has waited `patience` for the last.

    Threads that check side by side are slower in all than one, since each has to fill caches of its own.
    """

    def __init__(self, threads: int, patience: float) -> None:
        self._threads, self._patience = [ThreadPoolExecutor(1) for _ in range(threads)], patience
        self._turn, self._free = asyncio.Lock(), asyncio.PriorityQueue[int]()
        for number in range(threads):
            self._free.put_nowait(number)

    async def do(self, work: Callable[[], _Result]) -> _Result:
        async with self._turn:
            number = await self._free.get()
            result = asyncio.wrap_future(self._threads[number].submit(work))
            result.add_done_callback(lambda _: self._free.put_nowait(number))
            await asyncio.wait([result], timeout=self._patience)
        # A thread is not free until its work has ended, even if nobody waits for that any more.
        return await asyncio.shield(result)


class Lanes:
    def __init__(self, checker: Checker, recipe: Recipe) -> None:
        self._checker, self._recipe = checker, recipe
        self._short = (
            _ShortLane(_SHORT_AT_ONCE_ONLINE, 0) if recipe.online else _ShortLane(_SHORT_AT_ONCE, _SECONDS_OF_PATIENCE)
        )
        # Each of these threads waits on one process. However many large documents wait, an ordinary one passes them.
        self._ordinary, self._large = ThreadPoolExecutor(_ORDINARY_AT_ONCE), ThreadPoolExecutor(_LARGE_AT_ONCE)
        self._lock = Lock()
        self._idle: list[ProcessPoolExecutor] = []

    async def do(
        self,
        size: int,
        is_a_file: bool,
        task: Callable[Concatenate[Checker, _Arguments], _Result],
        *values: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """`task` is a module's function, and its arguments and its result can be pickled."""
        if size <= _LONGEST_SHORT and not is_a_file:
            return await self._short.do(partial(task, self._checker, *values, **named))
        lane = self._ordinary if size <= _LONGEST_ORDINARY else self._large
        result: _Result = await asyncio.wrap_future(lane.submit(self._in_a_process, task, values, named))
        return result

    def stop(self) -> None:
        """Work that is still going on has no client now, and would hold up the exit."""
        for lane in self._ordinary, self._large:
            lane.shutdown(wait=False, cancel_futures=True)
        for process in active_children():
            process.kill()

    def _in_a_process(self, *work: Any) -> Any:
        process = self._take()
        try:
            return process.submit(_run, self._recipe, *work).result()
        except BrokenProcessPool:
            raise Unfinished("the process that checked a document ended, perhaps for lack of memory") from None
        finally:
            with self._lock:
                self._idle.append(process)
                spare, self._idle = self._idle[:-_KEPT_IDLE], self._idle[-_KEPT_IDLE:]
            for each in spare:
                each.shutdown(wait=False)

    def _take(self) -> ProcessPoolExecutor:
        """One that has ended meanwhile is passed over, so that it costs no request."""
        while True:
            with self._lock:
                if not self._idle:
                    return background_process()
                process = self._idle.pop()
            with suppress(BrokenProcessPool):
                process.submit(os.getpid).result()
                return process


def background_process() -> ProcessPoolExecutor:
    """It ends with this one. The programs that it starts, such as Tesseract, have its priority too."""
    process = pool_of(1)
    if hasattr(os, "nice"):
        process.submit(os.nice, _NICENESS)
    process.submit(keep_logs_discreet)
    return process


_checker_of = cache(Recipe.checker)


def _run(recipe: Recipe, task: Callable[..., _Result], values: tuple[object, ...], named: dict[str, object]) -> _Result:
    try:
        return task(_checker_of(recipe), *values, **named)
    except CitegroundError:
        raise
    except Exception as error:  # Its frames cannot be sent to the other process, so they are logged here.
        _log.error("a document could not be checked", exc_info=error)
        raise Unfinished("a document could not be checked") from None
