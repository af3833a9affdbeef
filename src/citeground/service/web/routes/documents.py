"""`/v1/check` and `/v1/extract`."""

from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from citeground.reports.as_json import EXTRACTION, REPORT
from citeground.service.web import bodies, tasks
from citeground.service.web.bodies import AsOf, Fields, ForumName, json_response, reply_model
from citeground.service.web.fields import Upload, document_fields, take_authorities
from citeground.service.web.service import Serving

router = APIRouter()


class ToExtract(Fields):
    text: Annotated[str, Field(examples=["See Smith v. Jones, 347 U.S. 483 (1954)."])]
    as_of: AsOf = None


class ToCheck(ToExtract):
    forum: ForumName = None
    question: Annotated[str | None, Field(description="What it answers, to note irrelevant citations.")] = None
    language: Annotated[Literal["en", "uk"], Field(description="That of the findings' messages.")] = "en"


_Asked = TypeVar("_Asked", bound=ToExtract)


@router.post(
    "/v1/check", response_model=reply_model(REPORT), openapi_extra=bodies.document_body(ToCheck, takes_authorities=True)
)
async def check(request: Request, service: Serving) -> Response:
    """Check a text, or a file of any type that the command reads. The answer is that of `check --format json`."""
    fields, upload = await document_fields(request, ToCheck, service.settings.largest_body)
    authorities = take_authorities(fields)
    asked = _asked(fields, upload, ToCheck)
    size = _size(asked, upload) + sum(len(data) for _, data in authorities)
    options = asked.model_dump(exclude={"text"})
    report, verdicts = await service.lanes.do(
        size, bool(upload or authorities), tasks.check, _sent(asked, upload), options, authorities
    )
    service.metrics.count_citations(verdicts)
    return json_response(report)


@router.post("/v1/extract", response_model=reply_model(EXTRACTION), openapi_extra=bodies.document_body(ToExtract))
async def extract(request: Request, service: Serving) -> Response:
    """List the citations without checking them."""
    fields, upload = await document_fields(request, ToExtract, service.settings.largest_body)
    asked = _asked(fields, upload, ToExtract)
    sent, day = _sent(asked, upload), asked.as_of or date.today()
    return json_response(await service.lanes.do(_size(asked, upload), bool(upload), tasks.extract, sent, day))


def _asked(fields: dict[str, Any], upload: Upload | None, model: type[_Asked]) -> _Asked:
    if bool(upload) == ("text" in fields):
        raise HTTPException(
            422, 'send one document: as "text", as an upload named "file", or as the body with its type'
        )
    return model.model_validate({"text": "", **fields})


def _sent(asked: ToExtract, upload: Upload | None) -> tasks.Sent:
    """A plain tuple, which the other process can unpickle without loading the web framework."""
    return (upload.name, upload.data, upload.charset) if upload else asked.text


def _size(asked: ToExtract, upload: Upload | None) -> int:
    return len(upload.data if upload else asked.text)
