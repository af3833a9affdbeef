"""An admin's page of accounts."""

from fastapi import APIRouter, Response

from citeground.service.accounts.invitations import invite, invite_again
from citeground.service.accounts.users import User, change_user, everyone, folded
from citeground.service.web.pages.visits import Admin, Visit, go_to

router = APIRouter()


@router.get("/people")
def people_page(visit: Admin) -> Response:
    return _page(visit)


@router.post("/people")
def add_account(visit: Admin) -> Response:
    roles = {name: bool(visit[name]) for name in ("is_attorney", "is_admin")}
    user = User(name=visit["name"], full_name=visit["full_name"], **roles)
    return visit.attempt(lambda: _page(visit, invite(visit.database, visit.user.name, user)), lambda: _page(visit))


@router.post("/people/change")
def change_account(visit: Admin) -> Response:
    def act() -> Response:
        marks = {name: bool(visit[name]) for name in ("is_attorney", "is_admin", "is_active")}
        change_user(
            visit.database, visit.user.name, visit["name"], visit["seen"], full_name=visit["full_name"], **marks
        )
        return go_to("/people" if marks["is_admin"] or visit["name"] != visit.user.name else "/")

    return visit.attempt(act, lambda: _page(visit))


@router.post("/people/reset")
def reset_password(visit: Admin) -> Response:
    def act() -> Response:
        return _page(visit, invite_again(visit.database, visit.user.name, visit["name"]))

    return visit.attempt(act, lambda: _page(visit))


def _page(visit: Visit, code: str | None = None) -> Response:
    """A code is shown once, since only its hash is kept."""
    with visit.database.reading() as connection:
        people = everyone(connection)
    link = code and f"{visit.request.base_url}join?code={code}"
    is_retyping = visit.problem and visit.request.url.path == "/people"
    typed = visit.form if is_retyping else {}
    return visit.page("people", people=people, link=link, invited=people.get(folded(visit["name"])), typed=typed)
