"""Leave a server alone for a while after it has failed, whether it is a publisher's or a chat model's."""

import time
from collections.abc import Callable

# A server that is down, or that refuses the key, should cost one failure and not one for each question.
_SECONDS_TO_LEAVE_ALONE = 60


class Clock:
    """Time as the limits count it."""

    now = staticmethod(time.monotonic)
    sleep = staticmethod(time.sleep)


class CircuitBreaker:
    """Remembers why one server last failed, and repeats that as an `error`. Threads may share it."""

    def __init__(self, error: Callable[[str], Exception]) -> None:
        self._error = error
        self._outage = 0.0, ""

    def trip(self, cause: str) -> None:
        self._outage = Clock.now() + _SECONDS_TO_LEAVE_ALONE, cause

    def raise_if_tripped(self) -> None:
        until, cause = self._outage
        if Clock.now() < until:
            raise self._error(cause)
