"""Who may call the API, and how often. It is settled before a byte of the body is read."""

from asyncio import wrap_future
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from math import ceil

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from citeground.model.errors import DatabaseError, Forbidden
from citeground.service.accounts.keys import Use, use_key
from citeground.service.accounts.users import user_named
from citeground.service.database.connection import Database
from citeground.service.web.pages.rendering import problem_page
from citeground.service.web.problems import fields_of_a_problem, outage, problem, too_large

GUARDED = ("/v1/", "/api/")
_SCHEMES = ("bearer", "token")


class Admission:
    def __init__(self, app: ASGIApp, database: Database, largest_body: int) -> None:
        self._app, self._database, self._largest_body = app, database, largest_body
        self._threads = ThreadPoolExecutor(2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_guarded = scope["type"] == "http" and scope["path"].startswith(GUARDED)
        refusal = await self._refusal(scope) if is_guarded else None
        length = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        if not refusal and length.isdecimal() and int(length) > self._largest_body:
            why = too_large(self._largest_body)
            refusal = problem(scope["path"], 413, why) if is_guarded else problem_page(Request(scope), 413, why)
        await (refusal or self._app)(scope, receive, send)

    async def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        if scheme.lower() not in _SCHEMES:
            return _unknown(scope, 'send the header "Authorization: Bearer KEY"; citeground keys create makes a key')
        now = datetime.now(UTC)
        try:
            use = await wrap_future(self._threads.submit(self._use, secret.strip(), now))
        except Forbidden as error:
            return problem(scope["path"], 403, str(error))
        except DatabaseError as error:
            return problem(scope["path"], 503, outage(error))
        if not use:
            return _unknown(scope, "this key is unknown, or has been revoked")
        if use.wait_until:
            why = f"this key may make {use.rate:,} requests a minute"
            # The last two are what CourtListener's clients read.
            body = fields_of_a_problem(scope["path"], why) | {
                "error_message": why,
                "wait_until": use.wait_until.isoformat(),
            }
            return JSONResponse(body, 429, {"Retry-After": str(ceil((use.wait_until - now).total_seconds()))})
        scope["state"] = {**scope.get("state", {}), "owner": use.owner}
        return None

    def _use(self, secret: str, now: datetime) -> Use | None:
        """Someone who has left the firm may still have a copy of their key."""
        if (use := use_key(self._database, secret, now)) and use.owner:
            with self._database.reading() as connection:
                if not user_named(connection, use.owner).is_active:
                    raise Forbidden("this key's account is disabled")
        return use


def _unknown(scope: Scope, why: str) -> Response:
    return problem(scope["path"], 401, why, {"WWW-Authenticate": "Bearer"})
