"""`/v1/check` and `/v1/extract`."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from citeground.checks.checker import snapshot_of
from citeground.documents import read_bytes
from citeground.documents.limits import MAX_CHARACTERS, enforce
from citeground.jurisdictions.scanner import scan
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.reports.as_json import render_citations_json, render_json
from citeground.server import bodies, shapes
from citeground.server.bodies import AsOf, Fields, ForumName, json_response
from citeground.server.service import Service, Serving

router = APIRouter()

_NAME_OF_TYPE = {"text/html": "upload.html"}
_BINARY = {"type": "string", "format": "binary"}


class ToExtract(Fields):
    text: Annotated[str, Field(examples=["See Smith v. Jones, 347 U.S. 483 (1954)."])]
    as_of: AsOf = None


class ToCheck(ToExtract):
    forum: ForumName = None
    question: Annotated[str | None, Field(description="What it answers, to note irrelevant citations.")] = None


_Asked = TypeVar("_Asked", bound=ToExtract)


def _three_ways(model: type[ToExtract]) -> dict[str, Any]:
    schema = model.model_json_schema()
    options = {name: {"type": "string"} for name in schema["properties"] if name != "text"}
    upload = {"type": "object", "properties": {"file": _BINARY, **options}, "required": ["file"]}
    return bodies.documented_body({bodies.JSON: schema, bodies.MULTIPART: upload, "text/plain": {"type": "string"}})


@router.post("/v1/check", response_model=shapes.Report, openapi_extra=_three_ways(ToCheck))
async def check(request: Request, service: Serving) -> Response:
    """Check a text, or a PDF, DOCX, RTF, HTML or text file. The answer is that of `check --format json`."""
    asked, read = await _asked(request, service, ToCheck)

    def work() -> Response:
        report = service.checker.check(read(), as_of=asked.as_of, forum=asked.forum, question=asked.question)
        service.metrics.count_citations(report.citations)
        return json_response(render_json(report))

    return await service.check_in_a_thread(work)


@router.post("/v1/extract", response_model=shapes.Extraction, openapi_extra=_three_ways(ToExtract))
async def extract(request: Request, service: Serving) -> Response:
    """List the citations without checking them."""
    asked, read = await _asked(request, service, ToExtract)

    def work() -> Response:
        document, day = read(), asked.as_of or date.today()
        with snapshot_of(service.checker) as corpus:
            return json_response(render_citations_json([(document, scan(document, day, corpus))], day, ()))

    return await service.check_in_a_thread(work)


async def _asked(request: Request, service: Service, model: type[_Asked]) -> tuple[_Asked, Callable[[], Document]]:
    """The options, which may also be in the query, and a way to read the document in a thread."""
    kind = bodies.media_type(request)
    if kind == bodies.JSON:
        fields = await bodies.json_fields(request)
    elif kind in (bodies.FORM, bodies.MULTIPART):
        fields = await bodies.form_fields(request, service.settings.largest_body)
    else:
        fields = {"file": (_NAME_OF_TYPE.get(kind, "upload"), await request.body())}
    upload = fields.pop("file") if isinstance(fields.get("file"), tuple) else None
    if bool(upload) == ("text" in fields):
        raise HTTPException(
            422, 'send one document: as "text", as an upload named "file", or as the body with its type'
        )
    asked = model.model_validate({**request.query_params, "text": "", **fields})
    return asked, lambda: _uploaded(*upload) if upload else _typed(asked.text)


def _uploaded(name: str, data: bytes) -> Document:
    document = read_bytes(data, name[-200:])
    if document.is_unreadable:
        raise DocumentError(document.source, document.why_unreadable)
    return document


def _typed(text: str) -> Document:
    enforce("text", len(text), MAX_CHARACTERS, "characters")
    return Document.from_text(text)
