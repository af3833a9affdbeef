"""`/v1/guard` and `/v1/ask`."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from citeground import api
from citeground.answering.asking import MOST_SOURCES
from citeground.answering.draft import Status
from citeground.answering.showing import draft_fields
from citeground.guard.consulted import Consulted
from citeground.guard.events import emit
from citeground.guard.policy import Action
from citeground.guard.reading import SourceReading
from citeground.jurisdictions.registry import countries
from citeground.reports.as_json import CHECKED_DOCUMENT, FINDING, as_json
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.web import tasks
from citeground.service.web.bodies import (
    AsOf,
    Confidence,
    Day,
    Fields,
    ForumName,
    Reply,
    json_body,
    json_response,
    reply_model,
)
from citeground.service.web.fields import read_json
from citeground.service.web.service import Serving

router = APIRouter()

_MOST_GIVEN = 500
_Name = Annotated[str | None, Field(max_length=LONGEST_NAME, description="For the event.")]
_PolicyName = Annotated[str | None, Field(description="One that the service offers.", examples=["advisory"])]
_Sources = Annotated[
    list[str | dict[str, Any]] | None,
    Field(max_length=_MOST_GIVEN, description='Citations, passages, or objects with a "citation" and a "text".'),
]


class ToGuard(Fields):
    text: Annotated[str, Field(description="The model's answer.", examples=["See Hanna v. Plumer, 380 U.S. 460."])]
    question: str | None = None
    sources: _Sources = None
    policy: _PolicyName = None
    as_of: AsOf = None
    forum: ForumName = None
    model: _Name = None
    query_type: _Name = None
    confidence: Confidence = None


class ToAsk(Fields):
    question: Annotated[str, Field(examples=["When must a buyer give notice of a defect?"])]
    sources: _Sources = None
    policy: _PolicyName = None
    jurisdiction: Annotated[str | None, Field(examples=sorted(countries()))] = None
    since: Day | None = None
    until: Day | None = None
    as_of: AsOf = None
    forum: ForumName = None
    include_bad_law: bool = False
    limit: Annotated[int, Field(ge=1, le=MOST_SOURCES)] = 5


class Objection(reply_model(FINDING)):  # type: ignore[misc]
    action: Action
    start: int
    end: int
    key: str | None


class Guarded(Reply):
    id: str
    blocked: bool
    requires_review: bool
    text: str
    answer: str
    notices: list[str]
    topics: list[str]
    original: str
    objections: list[Objection]
    sources: list[SourceReading]
    report: reply_model(CHECKED_DOCUMENT)  # type: ignore[valid-type]


class Draft(Reply):
    id: str
    status: Status
    text: str
    answer: str
    sources: list[Consulted]
    doubts: list[str]
    notices: list[str]
    requires_review: bool
    confidence: float | None
    repairs: int
    model: str | None
    guarded: Guarded | None


@router.post("/v1/guard", response_model=Guarded, openapi_extra=json_body(ToGuard))
async def guard(request: Request, service: Serving) -> Response:
    """Apply a policy to a model's answer. Show the reader `text`; a blocked answer has status 200 too."""
    asked = await read_json(request, ToGuard)
    policy, size = service.guard(asked.policy).policy, len(await request.body())
    guarded, event = await service.lanes.do(size, False, tasks.guard, policy, asked.model_dump(exclude={"policy"}))
    await run_in_threadpool(emit, event, service.record)
    return json_response(guarded)


@router.post("/v1/ask", response_model=Draft, openapi_extra=json_body(ToAsk))
async def ask(request: Request, service: Serving) -> Response:
    """Answer from the corpus or from `sources`. `status` says whether it was answered, refused or blocked."""
    asked = await read_json(request, ToAsk)
    answer = partial(api.ask, guard=service.guard(asked.policy), **asked.model_dump(exclude={"policy"}))
    return await service.ask_in_a_thread(lambda: json_response(as_json(draft_fields(answer()), indent=None)))
