"""Who asks for a page, and what their form says.

No route sees a form that another site sent, or one that it has acted on already. A form that outlives its sign-in is
handed back, and reaches its route once its sender has signed in again.
"""

import hashlib
import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.datastructures import ImmutableMultiDict, UploadFile

from citeground.model.errors import CitegroundError, Conflict, Forbidden, Throttled
from citeground.service.accounts.sessions import form_token, owner_of_secret, owner_of_token, sign_in, signed_in
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.database.tokens import digest, new_id, new_secret
from citeground.service.review.authorities import MOST_FILES
from citeground.service.review.checking import MOST_CITATIONS
from citeground.service.review.decisions import Seen
from citeground.service.web.pages.receipts import Receipt
from citeground.service.web.pages.rendering import render
from citeground.service.web.problems import status_of
from citeground.service.web.service import Service, Serving

PAGE_SIZE = 50
COOKIE, _OPEN_TO_NEWCOMERS = "citeground", ("/limits", "/sign-out")
_LIMITS_OF_A_STRANGER = {"max_files": 0, "max_fields": 20, "max_part_size": 100_000}
_PASSWORD = "password_to_resume"

Number = Annotated[int | None, Query(ge=1, le=10**8)]


class Answered(Exception):
    """The request does not reach its route. The one argument is the response that it gets."""


async def send_answer(_request: Request, error: Exception) -> Response:
    response: Response = error.args[0]
    return response


def go_to(path: str) -> Response:
    return RedirectResponse(path, 303)


@dataclass(slots=True)
class Visit:
    request: Request
    service: Service
    secret: str
    """The cookie. Before sign-in it is no session's, and only ties a form to the browser."""
    visitor: User | None
    form: ImmutableMultiDict[str, str] = field(default_factory=ImmutableMultiDict)
    upload: tuple[str, bytes] | None = None
    authorities: list[tuple[str, bytes]] = field(default_factory=list)
    problem: CitegroundError | None = None
    owner: str | None = None
    """For a form, the name of the person whose session the cookie is or was."""
    receipt: Receipt | None = None
    has_new_secret: bool = False

    @property
    def database(self) -> Database:
        return self.service.database

    @property
    def user(self) -> User:
        if not self.visitor:
            raise Forbidden("you are not signed in, so nothing was saved")
        return self.visitor

    @property
    def token(self) -> str:
        """Its second half is new on each page, which tells a form sent twice from one filled in twice."""
        return f"{form_token(self.secret)}.{new_id()}"

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    def __getitem__(self, name: str) -> str:
        return self.form.get(name, "")

    def number(self, name: str) -> int:
        if not re.fullmatch("[0-9]{1,8}", self[name]):
            raise CitegroundError(f"the form lacks its {name}; load the page again")
        return int(self[name])

    def seen(self, memo: str) -> Seen:
        """A form that names no version or revision is taken to be as old as any can be."""
        version, revision = (
            self.number(name) if self[name] else least for name, least in (("version", 1), ("revision", 0))
        )
        return Seen(memo, version, revision)

    def page(self, template: str, status: int = 200, /, **shown: Any) -> Response:
        status, problem = (status_of(self.problem), str(self.problem)) if self.problem else (status, None)
        own = {"user": self.visitor, "token": self.token, "typed": self.form, "problem": problem}
        if self.request.cookies.get(COOKIE) != self.secret:
            self.adopt(self.secret)
        return render(self.request, template, status, **own | shown)

    def adopt(self, secret: str) -> None:
        """The answer, whatever it is, gives the browser this cookie."""
        self.secret, self.has_new_secret = secret, True

    def attempt(self, act: Callable[[], Response], again: Callable[[], Response]) -> Response:
        """If it is refused, the form is shown `again` with the reason, and with what was typed."""
        try:
            return act()
        except CitegroundError as error:
            if status_of(error) in (404, 503):
                raise
            self.problem = error
        return again()


async def _arrival(request: Request, service: Service) -> Visit:
    secret = request.cookies.get(COOKIE, "")
    secret = secret if re.fullmatch("[0-9a-f]{64}", secret) else new_secret()
    user = await run_in_threadpool(signed_in, service.database, secret, datetime.now(UTC))
    request.state.visit = visit = Visit(request, service, secret, user)
    if request.method == "POST":
        if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            raise Forbidden("this form was sent from another site")
        visit.owner = user.name if user else await run_in_threadpool(owner_of_secret, service.database, secret)
        await _read_form(visit)
        await _answer_a_repeat(visit)
        await run_in_threadpool(_refuse_a_foreign_form, visit)
    return visit


async def _read_form(visit: Visit) -> None:
    limits = {"max_files": MOST_FILES + 1, "max_fields": MOST_CITATIONS + 200}
    limits["max_part_size"] = visit.service.settings.largest_body
    async with visit.request.form(**limits if visit.owner else _LIMITS_OF_A_STRANGER) as form:
        visit.form = ImmutableMultiDict([(name, each) for name, each in form.multi_items() if isinstance(each, str)])
        if isinstance(file := form.get("file"), UploadFile) and file.filename:
            visit.upload = file.filename, await file.read()
        for each in form.getlist("authorities"):
            if isinstance(each, UploadFile) and each.filename:
                visit.authorities.append((each.filename, await each.read()))


async def _answer_a_repeat(visit: Visit) -> None:
    """This comes before the token is checked, since the first sending may have changed the cookie."""
    if "." not in visit["token"]:
        return
    request, sent = visit.request, filter(None, (visit.upload, *visit.authorities))
    files = [(name, hashlib.sha256(data).hexdigest()) for name, data in sent]
    receipt = Receipt(visit.database, [request.url.path, request.url.query, visit.form.multi_items(), files])
    if not (answer := await receipt.earlier_answer()):
        visit.receipt = receipt
    elif visit.secret in answer.secrets:
        raise Answered(answer.response())
    else:
        raise Conflict("this form has been sent and acted on already")


def _refuse_a_foreign_form(visit: Visit) -> None:
    """A form is good if it was given to this cookie, or to an earlier sign-in of the same person."""
    token = visit["token"].partition(".")[0]
    if hmac.compare_digest(digest(token), digest(form_token(visit.secret))):
        return
    if not (visit.owner and visit.owner == owner_of_token(visit.database, token)):
        raise Forbidden("this form is from before you last signed in or out, so nothing was saved; load it again")


def _resume(visit: Visit) -> None:
    """Hand a form back to someone whose sign-in has ended, and take it once it comes with their password."""
    if not visit.owner:
        return
    # There is nothing to keep of these two, and a password must not be written into a page.
    if visit.request.url.path in ("/sign-out", "/account"):
        raise Answered(go_to("/sign-in"))
    if _PASSWORD in visit.form:
        try:
            visit.adopt(sign_in(visit.database, visit.owner, visit[_PASSWORD], visit.address))
            visit.visitor = signed_in(visit.database, visit.secret, datetime.now(UTC))
            return
        except (Forbidden, Throttled) as error:
            visit.problem = error
    shown = {"sender": visit.owner, "password_field": _PASSWORD, "file_name": visit.upload and visit.upload[0]}
    raise Answered(visit.page("resume", 403, authorities=len(visit.authorities), **shown))


async def _anyone(request: Request, service: Serving) -> Visit:
    return await _arrival(request, service)


async def _signed_in(request: Request, service: Serving) -> Visit:
    visit, path = await _arrival(request, service), request.url.path
    onward = "" if path == "/" or request.method != "GET" else f"?{urlencode({'next': path})}"
    if not visit.visitor and request.method == "GET":
        raise Answered(go_to(f"/sign-in{onward}"))
    if not visit.visitor:
        await run_in_threadpool(_resume, visit)
    if not (visit.user.knows_limits or path in _OPEN_TO_NEWCOMERS):
        raise Answered(go_to(f"/limits{onward}"))
    return visit


async def _admin(request: Request, service: Serving) -> Visit:
    if not (visit := await _signed_in(request, service)).user.is_admin:
        raise Forbidden("only an admin can manage accounts")
    return visit


Anyone = Annotated[Visit, Depends(_anyone)]
SignedIn = Annotated[Visit, Depends(_signed_in)]
Admin = Annotated[Visit, Depends(_admin)]
