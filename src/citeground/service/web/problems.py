"""Every error is one line with a status. The API sends it as `{"detail": ...}`, and repeats no more than a name."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from citeground.model.errors import OUTAGES, CitegroundError, Conflict, Forbidden, Missing, Throttled, Unfinished
from citeground.service.web.bodies import json_response

_log = logging.getLogger("citeground")
PROXY = "/v1/chat/completions"
_FOR_PROGRAMS = ("/v1/", "/api/", "/healthz", "/metrics", "/openapi.json")
_STATUSES: dict[type[Exception], int] = {Forbidden: 403, Missing: 404, Conflict: 409, Throttled: 429}
_STATUSES |= dict.fromkeys(OUTAGES, 503)


class Problem(BaseModel):
    detail: str


def documented(meanings: Mapping[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": meaning} for status, meaning in meanings.items()}


PROBLEMS = documented(
    {
        400: "The body cannot be parsed.",
        401: "No key, or one that is unknown or revoked.",
        403: "The key's account is disabled.",
        413: "The body is over the limit.",
        422: "A field, or the document, cannot be used.",
        429: "The key is over its rate. See Retry-After.",
        503: "The service cannot use its own data, or failed at the work.",
    }
)


def problem(path: str, status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_response(fields_of_a_problem(path, detail), status, headers)


def fields_of_a_problem(path: str, detail: str) -> dict[str, Any]:
    """OpenAI's clients read the reason from `error`."""
    return {"detail": detail} | ({"error": {"message": detail, "type": "citeground_error"}} if path == PROXY else {})


def outage(error: Exception) -> str:
    """Its message has paths, which are for the operator."""
    _log.error("%s", error)
    what = "could not finish this" if isinstance(error, Unfinished) else "cannot read or write its own data"
    return f"the service {what}; its log says why"


def too_large(largest_body: int) -> str:
    return f"a request is limited to {largest_body:,} bytes; split the document, or see --max-megabytes"


def in_words(errors: Sequence[Any]) -> str:
    fields = (".".join(str(step)[:60] for step in error["loc"] if step != "body") or "the body" for error in errors)
    return "; ".join(f"{field}: {error['msg']}" for field, error in list(zip(fields, errors, strict=True))[:5])


def status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def explain_errors(app: FastAPI, largest_body: int, as_a_page: Callable[[Request, int, str], Response]) -> None:
    async def explained(request: Request, error: Exception) -> Response:
        if (status := status_of(error)) in (413, 503):
            why = too_large(largest_body) if status == 413 else outage(error)
        elif isinstance(error, RequestValidationError | ValidationError):
            why = in_words(error.errors())
        else:
            why = error.detail if isinstance(error, HTTPException) else str(error)
        if request.url.path.startswith(_FOR_PROGRAMS):
            return problem(request.url.path, status, why, getattr(error, "headers", None))
        return as_a_page(request, status, why)

    for kind in CitegroundError, HTTPException, RequestValidationError, ValidationError, ClientDisconnect:
        app.add_exception_handler(kind, explained)
