"""Every error is `{"detail": one line}`, and repeats no more of a request than a field's name."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from citeground.model.errors import CitegroundError, CorpusError, DatabaseError, GraphError
from citeground.server.bodies import json_response

_log = logging.getLogger("citeground")


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "The body cannot be parsed.",
        401: "No key, or one that is unknown or revoked.",
        413: "The body is over the limit.",
        422: "A field, or the document, cannot be used.",
        429: "The key is over its rate. See Retry-After.",
        503: "The corpus, the graph or the database cannot be read.",
    }.items()
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_response({"detail": detail}, status, headers)


def outage(error: CitegroundError) -> Response:
    """Its message has paths, which are for the operator."""
    _log.error("%s", error)
    return problem(503, "the service cannot read its own data; its log says why")


def in_words(errors: Sequence[Any]) -> str:
    fields = (".".join(str(step)[:60] for step in error["loc"] if step != "body") or "the body" for error in errors)
    return "; ".join(f"{field}: {error['msg']}" for field, error in list(zip(fields, errors, strict=True))[:5])


def explain_errors(app: FastAPI) -> None:
    async def explained(_request: Request, error: Exception) -> Response:
        if isinstance(error, CorpusError | GraphError | DatabaseError):
            return outage(error)
        if isinstance(error, RequestValidationError | ValidationError):
            return problem(422, in_words(error.errors()))
        return problem(422, str(error))

    for kind in CitegroundError, RequestValidationError, ValidationError, ClientDisconnect:
        app.add_exception_handler(kind, explained)
