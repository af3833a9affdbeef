import asyncio
import os
import threading
import time
from pathlib import Path

import pytest

from citeground.model.errors import Unfinished
from citeground.service.web.lanes import Lanes, Recipe

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX")
RECIPE = Recipe(None, None, online=False)


@pytest.fixture
def lanes():
    yield (lanes := Lanes(RECIPE.checker(), RECIPE))
    lanes.stop()


def call(_checker, function, *values):
    return function(*values)


@pytest.fixture(autouse=True)
def _importable_in_the_other_process(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3])


def test_short_work_and_a_small_file_pass_any_number_of_large_ones(lanes):
    async def race():
        long = [asyncio.ensure_future(lanes.do(5_000_000, True, call, time.sleep, 600)) for _ in range(9)]
        await asyncio.sleep(0)
        short, file = lanes.do(100, False, call, os.getpid), lanes.do(100, True, call, os.nice, 0)
        return await asyncio.wait_for(asyncio.gather(short, file), 120), any(each.done() for each in long)

    (process, niceness), has_any_ended = asyncio.run(race())
    assert (process, niceness, has_any_ended) == (os.getpid(), min(os.nice(0) + 10, 19), False)


def test_short_work_keeps_to_one_thread_and_so_to_one_set_of_caches(monkeypatch):
    monkeypatch.setattr("citeground.service.web.lanes._SECONDS_OF_PATIENCE", 60)
    lanes = Lanes(RECIPE.checker(), RECIPE)

    def slowly():
        time.sleep(0.002)
        return threading.get_ident()

    async def many():
        return await asyncio.wait_for(asyncio.gather(*(lanes.do(100, False, call, slowly) for _ in range(10))), 60)

    assert len(set(asyncio.run(many()))) == 1


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_short_work_passes_short_work_that_is_stuck(lanes, is_abandoned):
    released = threading.Event()

    async def race():
        stuck = asyncio.ensure_future(lanes.do(100, False, call, released.wait, 60))
        first = await lanes.do(100, False, call, abs, -1)
        if is_abandoned:
            stuck.cancel()
            await asyncio.wait([stuck])
        return first, await lanes.do(100, False, call, abs, -2)

    try:
        assert asyncio.run(asyncio.wait_for(race(), 30)) == (1, 2)
    finally:
        released.set()


def test_a_process_that_ends_costs_only_its_own_request(lanes):
    with pytest.raises(Unfinished, match="ended"):
        asyncio.run(lanes.do(30_000, False, call, os._exit, 1))
    assert asyncio.run(lanes.do(30_000, False, call, os.getpid)) != os.getpid()
