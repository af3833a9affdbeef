import asyncio
import os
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


def test_a_process_that_ends_costs_only_its_own_request(lanes):
    with pytest.raises(Unfinished, match="ended"):
        asyncio.run(lanes.do(30_000, False, call, os._exit, 1))
    assert asyncio.run(lanes.do(30_000, False, call, os.getpid)) != os.getpid()
