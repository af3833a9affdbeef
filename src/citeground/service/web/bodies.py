"""Describe a request's fields, and write a response's."""

import json
from collections.abc import Mapping
from datetime import date
from functools import cache
from types import GenericAlias
from typing import Annotated, Any

from fastapi import Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from citeground.reports.as_json import Shape

JSON, FORM, MULTIPART = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"
_FILE = {"type": "string", "format": "binary"}
_FILES = {"type": "array", "items": _FILE, "description": "Your downloads of the cited authorities: files, or a zip."}


def _day(written: object) -> date:
    """Left to itself, pydantic would take the year 2024 for a number of seconds."""
    try:
        return date.fromisoformat(written if isinstance(written, str) else "")
    except ValueError:
        raise ValueError("give a date in the form YYYY-MM-DD") from None


Day = Annotated[date, BeforeValidator(_day)]
AsOf = Annotated[Day | None, Field(description="The date whose law applies; today by default.")]
ForumName = Annotated[str | None, Field(description="The court that it is for.", examples=["S.D.N.Y."])]
Confidence = Annotated[float | None, Field(ge=0, le=1, description="That of your own retrieval, for monitoring.")]


class Fields(BaseModel):
    """A misspelt field is refused: passed over, it would turn a check off."""

    model_config = ConfigDict(extra="forbid")


class Reply(BaseModel):
    """It documents a response, to which fields may be added."""

    model_config = ConfigDict(extra="allow")


@cache
def reply_model(shape: Shape) -> type[Reply]:
    """Make the model from which OpenAPI describes one of the report's objects."""
    fields: dict[str, Any] = {
        name: (GenericAlias(list, reply_model(kind)) if isinstance(kind, Shape) else kind, ...)
        for name, (kind, _) in shape.fields.items()
        if kind is not None
    }
    return create_model(shape.name, __base__=Reply, __doc__=shape.description, **fields)


def documented_body(content: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """For a route that reads its body by itself."""
    return {"requestBody": {"required": True, "content": {kind: {"schema": each} for kind, each in content.items()}}}


def json_body(model: type[Fields]) -> dict[str, Any]:
    return documented_body({JSON: model.model_json_schema()})


def document_body(model: type[Fields], *, takes_authorities: bool = False) -> dict[str, Any]:
    """The three ways in which `document_fields` takes one."""
    schema = model.model_json_schema()
    options = {name: {"type": "string"} for name in schema["properties"] if name != "text"}
    files = {"file": _FILE, "authorities": _FILES} if takes_authorities else {"file": _FILE}
    upload = {"type": "object", "properties": {**files, **options}, "required": ["file"]}
    return documented_body({JSON: schema, MULTIPART: upload, "text/plain": {"type": "string"}})


def file_body() -> dict[str, Any]:
    return documented_body({MULTIPART: {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}})


def authorities_body() -> dict[str, Any]:
    form = {"type": "object", "properties": {"authorities": _FILES}, "required": ["authorities"]}
    return documented_body({MULTIPART: form})


def json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    written = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, default=date.isoformat)
    # Half of a surrogate pair goes back as the escape that it came as.
    return Response(written.encode(errors="backslashreplace"), status, headers, JSON)
