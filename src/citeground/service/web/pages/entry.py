"""Sign in and out, take up an invitation, and read the limits."""

import re

from fastapi import APIRouter, Response

from citeground.corpus.ages import corpus_date
from citeground.model.errors import CitegroundError
from citeground.service.accounts.invitations import invited, take_up
from citeground.service.accounts.passwords import SHORTEST
from citeground.service.accounts.sessions import change_password, sign_in, sign_out
from citeground.service.accounts.users import User, everyone, note_limits_read
from citeground.service.web.pages.visits import Anyone, SignedIn, Visit, go_to

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(visit: Anyone) -> Response:
    with visit.database.reading() as connection:
        return visit.page("sign_in", is_first_run=not everyone(connection))


@router.post("/sign-in")
def sign_in_now(visit: Anyone) -> Response:
    def act() -> Response:
        visit.adopt(sign_in(visit.database, visit["name"], visit["password"], visit.address))
        return _onward(visit)

    return visit.attempt(act, lambda: sign_in_page(visit))


@router.post("/sign-out")
def sign_out_now(visit: SignedIn) -> Response:
    sign_out(visit.database, visit.secret)
    return go_to("/sign-in")


@router.get("/join")
def join_page(visit: Anyone, code: str = "") -> Response:
    with visit.database.reading() as connection:
        return visit.page("join", invited=invited(connection, code), shortest=SHORTEST, user=None)


@router.post("/join")
def join(visit: Anyone, code: str = "") -> Response:
    def act() -> Response:
        first = User(name=visit["name"], full_name=visit["full_name"], is_attorney=bool(visit["is_attorney"]))
        visit.adopt(take_up(visit.database, code, _new_password(visit), first))
        return go_to("/")

    return visit.attempt(act, lambda: join_page(visit, code))


@router.get("/limits")
def limits_page(visit: SignedIn) -> Response:
    day = corpus_date(visit.service.checker.engine.folder)
    return visit.page("limits", corpus_date=day, is_online=visit.service.settings.online)


@router.post("/limits")
def acknowledge_limits(visit: SignedIn) -> Response:
    note_limits_read(visit.database, visit.user)
    return _onward(visit)


@router.get("/account")
def account_page(visit: SignedIn, changed: bool = False) -> Response:
    return visit.page("account", changed=changed, shortest=SHORTEST)


@router.post("/account")
def change_own_password(visit: SignedIn) -> Response:
    def act() -> Response:
        visit.adopt(change_password(visit.database, visit.user, visit["present"], _new_password(visit), visit.address))
        return go_to("/account?changed=1")

    return visit.attempt(act, lambda: account_page(visit))


def _new_password(visit: Visit) -> str:
    if visit["password"] != visit["again"]:
        raise CitegroundError("the two passwords differ")
    return visit["password"]


def _onward(visit: Visit) -> Response:
    """Only ever to one of these pages."""
    path = visit.request.query_params.get("next", "")
    return go_to(path if re.fullmatch(r"(?:/[a-z0-9-]+)+", path) else "/")
