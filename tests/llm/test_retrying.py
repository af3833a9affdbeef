import threading
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from citeground.llm import retrying
from citeground.llm.failures import LlmError, RateLimited, Refused, Unavailable, Unreachable, failure_of
from citeground.llm.retrying import Patience, Retrier, back_off


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(retrying, "_FIRST_WAIT", 0.0001)


def failing(*errors):
    """Raises each in turn, and then answers with the time."""
    left = list(errors)

    def send():
        if left:
            raise left.pop(0)
        return time.monotonic()

    return send


def test_the_wait_doubles_up_to_a_limit():
    for failures, least in enumerate([0.5, 1, 2, 4, 8, 16, 30, 30], 1):
        assert least <= back_off(failures) <= 1.25 * least


@pytest.mark.parametrize(
    ("headers", "wait"),
    [({"retry-after": "7"}, 7), ({"retry-after-ms": "250"}, 0.25), ({"retry-after": "-1"}, None), ({}, None)],
)
def test_the_wait_that_a_service_asks_for_is_read(headers, wait):
    assert failure_of(429, "", headers, "").wait == failure_of(503, "", headers, "").wait == wait


def test_the_wait_can_be_given_as_a_date():
    moment = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert failure_of(429, "", {"retry-after": moment}, "").wait == pytest.approx(3600, abs=60)


def test_a_rate_limit_holds_back_the_next_question_too():
    retrier, start = Retrier(Patience(retries=0)), time.monotonic()
    with pytest.raises(RateLimited):
        retrier.until_answered(failing(RateLimited("busy", 0.2)))
    assert retrier.until_answered(failing()) >= start + 0.2


def test_a_wait_that_is_too_long_is_not_sat_out():
    with pytest.raises(Refused, match="a wait of 3,600 s"):
        Retrier(Patience()).until_answered(failing(RateLimited("busy", 3600)))


def test_retries_run_out(hasty):
    retrier = Retrier(Patience(retries=3))
    assert retrier.until_answered(failing(*[Unavailable("down")] * 3))
    with pytest.raises(Unavailable):
        retrier.until_answered(failing(*[Unavailable("down")] * 4))


def test_losing_its_turn_to_others_costs_a_question_no_retry(hasty):
    retrier, send = Retrier(Patience(retries=1)), failing(*[RateLimited("busy")] * 5)
    assert retrier.until_answered(lambda: retrier.until_answered(failing()) and send())


def test_an_address_is_thought_wrong_only_until_it_has_answered(hasty):
    retrier, lost = Retrier(Patience(retries=6)), [Unreachable("lost")] * 3
    with pytest.raises(Refused):
        retrier.until_answered(failing(*lost))
    assert retrier.until_answered(failing())
    assert retrier.until_answered(failing(*lost))


def test_stopping_ends_a_wait():
    retrier = Retrier(Patience())
    threading.Timer(0.05, retrier.stop).start()
    with pytest.raises(LlmError, match="withdrawn"):
        retrier.until_answered(failing(Unavailable("down", 30)))
