"""The last step of every page's answer, whether a route or an error made it: its cookie, and its form's receipt."""

from contextlib import suppress

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeground.model.errors import DatabaseError
from citeground.service.web.pages.receipts import Answer
from citeground.service.web.pages.visits import COOKIE, Visit


class Finishing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})
        start: Message = {}

        async def send_on(message: Message) -> None:
            if not (visit := state.get("visit")):
                await send(message)
            elif message["type"] == "http.response.start":
                start.update(message, headers=[*message["headers"], *_new_cookie(visit)])
            else:
                # The receipt comes first, since the browser has stopped listening if the form was sent again.
                secrets = [visit.request.cookies.get(COOKIE, ""), visit.secret]
                await _settle(visit, Answer(start["status"], start["headers"], message["body"], secrets))
                await send(start)
                await send(message)

        try:
            await self._app(scope, receive, send_on)
        finally:
            if visit := state.get("visit"):
                await _settle(visit, None)


def _new_cookie(visit: Visit) -> list[tuple[bytes, bytes]]:
    if not visit.has_new_secret:
        return []
    response, is_secure = Response(), visit.request.url.scheme == "https"
    response.set_cookie(COOKIE, visit.secret, httponly=True, samesite="lax", secure=is_secure)
    return [header for header in response.raw_headers if header[0] == b"set-cookie"]


async def _settle(visit: Visit, answer: Answer | None) -> None:
    receipt, visit.receipt = visit.receipt, None
    # What was done must still be reported as done if its receipt cannot be written.
    with suppress(DatabaseError):
        if receipt and answer and answer.status < 400:
            await run_in_threadpool(receipt.keep, answer)
        elif receipt:
            await run_in_threadpool(receipt.cancel)
