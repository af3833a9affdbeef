"""Try again while a service is busy, and let every thread keep to its rate limit."""

import logging
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from citeground.llm.conversation import Answer
from citeground.llm.failures import Garbled, LlmError, RateLimited, Refused, Unavailable, Unreachable

_log = logging.getLogger("citeground")

_FIRST_WAIT, _LONGEST_BACK_OFF = 0.5, 30
_WORTH_SAYING = 10
_RETRIES_OF_AN_UNTRIED_ADDRESS = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Patience:
    retries: int = 2
    longest_wait: float = 60
    """A service that asks for more seconds than this is given up on."""


def back_off(failures: int) -> float:
    """Spread at random, or questions that failed together would come back together."""
    return min(_FIRST_WAIT * 2.0 ** min(failures - 1, 16), _LONGEST_BACK_OFF) * random.uniform(1, 1.25)


class Retrier:
    """One for each model, shared by the threads that ask it."""

    def __init__(self, patience: Patience) -> None:
        self._patience = patience
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._answers = 0
        self._not_before = 0.0

    def stop(self) -> None:
        self._stopped.set()

    def until_answered(self, send: Callable[[], Answer]) -> Answer:
        failures, again_at, answers = 0, 0.0, self._answers
        while True:
            self._wait_for(again_at)
            try:
                answer = send()
            except Unavailable as error:
                # While others are being answered, a question that meets the limit has only lost its turn.
                is_crowded_out = isinstance(error, RateLimited) and self._answers > answers
                failures, answers = 1 if is_crowded_out else failures + 1, self._answers
                again_at = self._next_try(error, failures)
                continue
            with self._lock:
                self._answers += 1
            return answer

    def _next_try(self, error: Unavailable, failures: int) -> float:
        retries = self._patience.retries
        doubts = 0 if isinstance(error, Garbled) else min(retries, _RETRIES_OF_AN_UNTRIED_ADDRESS)
        if isinstance(error, Unreachable) and not self._answers and failures > doubts:
            raise Refused(str(error)) from error
        if error.wait and error.wait > self._patience.longest_wait:
            raise Refused(f"{error}, and asks for a wait of {error.wait:,.0f} s; try again then") from error
        wait = error.wait or back_off(failures)
        again_at = time.monotonic() + wait
        if isinstance(error, RateLimited):
            with self._lock:
                if wait >= _WORTH_SAYING and again_at - self._not_before >= _WORTH_SAYING:
                    _log.info("%s; waiting %.0f s", error, wait)
                self._not_before = max(self._not_before, again_at)
        if failures > retries:
            raise error
        return again_at

    def _wait_for(self, moment: float) -> None:
        while not self._stopped.wait(max(max(moment, self._not_before) - time.monotonic(), 0)):
            if time.monotonic() >= max(moment, self._not_before):
                return
        raise LlmError("the question was withdrawn")
