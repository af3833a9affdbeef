"""`/v1/events` and `/v1/incidents`."""

import io
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from citeground.checks.checker import Checker
from citeground.documents.tables.json_lines import json_lines
from citeground.documents.tables.row import Line
from citeground.guard.events import Event, FalseCitation
from citeground.model.errors import CitegroundError
from citeground.model.finding import Rule, Verdict
from citeground.reports.as_json import as_json
from citeground.service.database.connection import Database
from citeground.service.monitoring.incidents import Kind, report_error
from citeground.service.monitoring.recording import record
from citeground.service.web.bodies import Confidence, Fields, Reply, documented_body, json_body, json_response
from citeground.service.web.fields import body_in_utf_8, read_json
from citeground.service.web.problems import in_words
from citeground.service.web.service import Serving

router = APIRouter()

# Every request counts its key's use, and on SQLite that waits for the transaction in progress.
_IN_ONE_TRANSACTION = 200
_EARLIEST, _CLOCKS_DIFFER = datetime(2000, 1, 1, tzinfo=UTC), timedelta(days=1)
_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class _FalseCitation(BaseModel):
    citation: str
    rule: Rule
    message: str | None = None
    context: str | None = None


class _Event(BaseModel):
    """A line of an event file. Fields that a later release adds are passed over."""

    format: Literal[1]
    id: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,32}$")]
    time: AwareDatetime
    policy: str
    model: str | None = None
    query_type: str
    verdicts: dict[Verdict, _Count]
    rules: dict[str, _Count]
    blocked: bool
    requires_review: bool
    refused: bool = False
    confidence: Confidence = None
    repairs: _Count = 0
    false_citations: tuple[_FalseCitation, ...] = ()
    question: str | None = None
    answer: str | None = None
    trace_id: str | None = None
    at_fault: tuple[str, ...] | None = None


class ToReport(Fields):
    description: Annotated[str, Field(examples=["The case cited says the opposite."])]
    kind: Kind = Kind.OTHER
    citation: str = ""
    event: Annotated[str | None, Field(description="The `id` of the guarded answer.")] = None


class Imported(Reply):
    added: int
    known: int


class Incident(Reply):
    id: str


@router.post(
    "/v1/events",
    response_model=Imported,
    openapi_extra=documented_body({"text/plain": {"type": "string", "description": "JSON Lines"}}),
)
async def post_events(request: Request, service: Serving) -> Response:
    """Add a guard's event file to the dashboard. Events that are known already are passed over."""
    body = await body_in_utf_8(request)
    counts = await service.lanes.do(len(body), False, _add, service.settings.database, body)
    service.watch.wake()
    return json_response(as_json(Imported(**counts).model_dump()))


@router.post("/v1/incidents", status_code=201, response_model=Incident, openapi_extra=json_body(ToReport))
async def post_incident(request: Request, service: Serving) -> Response:
    """Pass on a user's report of an error in an answer."""
    asked = await read_json(request, ToReport)

    def report() -> str:
        with service.database.writing() as connection:
            return report_error(connection, None, asked.kind, asked.description, asked.citation, event=asked.event)

    return json_response(as_json(Incident(id=await run_in_threadpool(report)).model_dump()), 201)


def _add(_checker: Checker, location: str | None, body: bytes) -> dict[str, int]:
    """One bad line refuses them all."""
    given, added = list(map(_event, json_lines(io.BytesIO(body), "the events"))), 0
    with closing(Database(location)) as database:
        for start in range(0, len(given), _IN_ONE_TRANSACTION):
            with database.writing() as connection:
                added += record(connection, given[start : start + _IN_ONE_TRANSACTION])
    return {"added": added, "known": len(given) - added}


def _event(line: Line) -> Event:
    if line.fault:
        raise CitegroundError(f"{line.place}: {line.fault}")
    try:
        read = _Event.model_validate(dict(line.cells))
    except ValidationError as error:
        raise CitegroundError(f"{line.place}: {in_words(error.errors())}") from None
    if not _EARLIEST <= read.time <= datetime.now(UTC) + _CLOCKS_DIFFER:
        raise CitegroundError(f"{line.place}: its time is in the future, or before 2000")
    false = tuple(FalseCitation(**dict(each)) for each in read.false_citations)
    return Event(**read.model_dump(exclude={"format", "false_citations"}), false_citations=false)
