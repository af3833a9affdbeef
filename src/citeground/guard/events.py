"""One record for each guarded answer, and where it goes."""

import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from citeground.guard.assessment import Exchange
from citeground.guard.guarded import Guarded
from citeground.guard.policy import Policy
from citeground.guard.screening import GENERAL
from citeground.model.errors import CitegroundError
from citeground.reports import digest

FORMAT_VERSION = 1
_log = logging.getLogger("citeground")


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """It holds none of the client's words, nor its citations, unless the policy says so."""

    id: str
    time: datetime
    policy: str
    model: str | None
    query_type: str
    verdicts: Mapping[str, int]
    rules: Mapping[str, int]
    """How many objections each gave."""
    blocked: bool
    requires_review: bool
    refused: bool = False
    confidence: float | None = None
    """Of the retrieval, where citeground did it."""
    repairs: int = 0
    question: str | None = field(default=None, repr=False)
    answer: str | None = field(default=None, repr=False)


Sink = Callable[[Event], object]


def event_of(guarded: Guarded, exchange: Exchange, policy: Policy) -> Event:
    return Event(
        id=guarded.id,
        time=datetime.now(UTC),
        policy=policy.name,
        model=exchange.model,
        query_type=exchange.query_type or next(iter(guarded.topics), GENERAL),
        verdicts={verdict.value: count for verdict, count in digest.counts(guarded.report.documents[0]).items()},
        rules=dict(Counter(objection.finding.rule.value for objection in guarded.objections)),
        blocked=guarded.blocked,
        requires_review=guarded.requires_review,
        question=exchange.question if policy.logs_text else None,
        answer=guarded.original if policy.logs_text else None,
    )


def emit(event: Event, sink: Sink | None) -> None:
    """A sink that fails must not cost the reader an answer."""
    try:
        if sink:
            sink(event)
    except Exception as error:
        _log.error("the event %s was lost: %s: %s", event.id, type(error).__name__, str(error).partition("\n")[0])


def file_sink(location: str | os.PathLike[str]) -> Sink:
    """Each event is one write to a file opened anew, so that processes can share it and it can be rotated."""
    path = Path(location).absolute()

    def append(data: bytes) -> None:
        with open(path, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)

    def write(event: Event) -> None:
        fields = {"format": FORMAT_VERSION, **asdict(event), "time": event.time.isoformat()}
        append(f"{json.dumps(fields, ensure_ascii=False)}\n".encode(errors="backslashreplace"))

    try:
        append(b"")
    except OSError as error:
        raise CitegroundError(f"{location}: events cannot be written there ({error.strerror})") from error
    return write
