"""One record for each guarded answer, and where it goes."""

import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from citeground.guard.assessment import Exchange
from citeground.guard.guarded import Guarded
from citeground.guard.messages import cut_short
from citeground.guard.policy import Action, Policy
from citeground.guard.screening import GENERAL
from citeground.model.errors import CitegroundError, for_a_log
from citeground.model.finding import Severity, Verdict
from citeground.model.report import DocumentReport
from citeground.reports import digest

FORMAT_VERSION = 1
CONTEXT = 200
"""Characters on each side of a false citation."""
_MOST_AT_FAULT = 5
_log = logging.getLogger("citeground")


@dataclass(frozen=True, slots=True, kw_only=True)
class FalseCitation:
    citation: str
    """Its address alone, such as "347 U.S. 483"."""
    rule: str
    message: str | None = field(default=None, repr=False)
    context: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Unless the policy says so, it holds nothing of the question or the answer but the addresses that were wrong."""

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
    """Of the retrieval."""
    repairs: int = 0
    false_citations: tuple[FalseCitation, ...] = ()
    question: str | None = field(default=None, repr=False)
    answer: str | None = field(default=None, repr=False)
    trace_id: str | None = None
    """The caller's own name for the request, by which the event is found from its logs."""
    at_fault: tuple[str, ...] | None = field(default=None, repr=False)
    """The citations or other words for which the answer was blocked."""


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
        confidence=exchange.confidence,
        false_citations=false_citations(guarded.report.documents[0], with_words=policy.logs_text),
        question=exchange.question if policy.logs_text else None,
        answer=guarded.original if policy.logs_text else None,
        at_fault=_at_fault(guarded) if policy.logs_text and guarded.blocked else None,
    )


def _at_fault(guarded: Guarded) -> tuple[str, ...]:
    stopping = (each for each in guarded.objections if each.action in (Action.BLOCK, Action.REMOVE))
    written = (guarded.original[each.start : each.end] for each in stopping)
    return tuple(dict.fromkeys(cut_short(" ".join(words.split()), CONTEXT) for words in written))[:_MOST_AT_FAULT]


def false_citations(report: DocumentReport, *, with_words: bool) -> tuple[FalseCitation, ...]:
    """Each address once for each rule, however often it is cited."""
    found: dict[tuple[str, str], FalseCitation] = {}
    for citation in (each for each in report.citations if each.verdict is Verdict.WRONG):
        finding = next(finding for finding in citation.findings if finding.severity is Severity.WRONG)
        false = FalseCitation(citation=citation.label if citation.key else "a short form", rule=finding.rule.value)
        if with_words:
            context = "".join(digest.context(report.document, citation, CONTEXT))
            false = replace(false, message=finding.message, context=context)
        found.setdefault((false.citation, false.rule), false)
    return tuple(found.values())


def emit(event: Event, sink: Sink | None) -> None:
    """A sink that fails must not cost the reader an answer."""
    try:
        if sink:
            sink(event)
    except Exception as error:
        _log.error("the event %s was lost: %s", event.id, for_a_log(error))


def file_sink(location: str | os.PathLike[str]) -> Sink:
    """Each event is one write to a file opened anew, so that processes can share it and it can be rotated."""
    if os.fspath(location).startswith(("http://", "https://")):
        raise CitegroundError(f"{location}: a sink is a file or a function; name a file, and post that to the service")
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
