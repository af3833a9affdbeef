"""Why a chat model gave no answer, sorted by what is to be done about it."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from citeground import settings
from citeground.model.errors import CitegroundError

_LONGEST_DETAIL = 200
_ABOUT_ONE_QUESTION = (400, 413, 422)
_PASSING = (408, 409, 424, 425)


class LlmError(CitegroundError):
    """The chat model gave no answer."""


class BadQuestion(LlmError):
    """This question is at fault, as by its length, and the next may be answered."""


class Rejected(BadQuestion):
    """The service would not take the request. The fault may yet lie with the model or an option."""

    def __init__(self, status: int, said: str, parameter: str | None) -> None:
        super().__init__(f"the LLM refused the question with status {status}{': ' if said else ''}{said}")
        self.said = said or f"status {status}"
        self.parameter = parameter


class Refused(LlmError):
    """No question will be answered until the user mends something, such as the key or the model's name."""


class Unavailable(LlmError):
    """Worth trying again, after `wait` seconds if the service says how long."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class RateLimited(Unavailable):
    """Every question must wait, and not only this one."""


class Unreachable(Unavailable):
    """From an endpoint that has never answered, this means a wrong address."""


class Garbled(Unreachable):
    def __init__(self) -> None:
        super().__init__(f"the LLM did not answer as a chat model does: see {settings.LLM_URL}")


def timed_out(seconds: float) -> Unavailable:
    return Unavailable(f"the LLM gave no answer within {seconds:g} s")


def failure_of(
    status: int,
    detail: str,
    headers: Mapping[str, str],
    credentials: str,
    codes: Collection[str] = (),
    parameter: str | None = None,
) -> LlmError:
    """Sort an error by its status, and by the `codes` and the `parameter` that its body names.

    `detail` is the service's own message, which is only passed on. `credentials` says in words what it was offered.
    """
    said = " ".join(detail.split())[:_LONGEST_DETAIL]
    if status in (401, 403) or "invalid_api_key" in codes:
        return Refused(f"the LLM refused {credentials}")
    if status == 404:
        return Refused(f"the LLM has no such address or model: see {settings.LLM_URL} and the model's name")
    if status == 402 or "insufficient_quota" in codes:
        return Refused("the LLM's account is out of credit")
    if status == 429:
        return RateLimited("the LLM has reached its rate limit or quota", _wait_asked_for(headers))
    if status in _ABOUT_ONE_QUESTION:
        if "model_not_found" in codes:
            return Refused(f"the LLM refused the model: {said}")
        return Rejected(status, said, parameter)
    message = f"the LLM answered with status {status}"
    return Unavailable(message, _wait_asked_for(headers)) if status >= 500 or status in _PASSING else Refused(message)


def _wait_asked_for(headers: Mapping[str, str]) -> float | None:
    written = headers.get("retry-after", "").strip()
    for number, unit in ((written, 1), (headers.get("retry-after-ms", ""), 0.001)):
        if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", number):
            return float(number) * unit
    with suppress(ValueError, TypeError, OverflowError):
        return max((parsedate_to_datetime(written) - datetime.now(UTC)).total_seconds(), 0)
    return None
