"""A memo's people, versions and history; its opt-in; and its purge."""

from fastapi import APIRouter, Response

from citeground.model.errors import CitegroundError
from citeground.service.accounts.users import everyone
from citeground.service.audit.log import entries
from citeground.service.database.tables.audit import audit_log
from citeground.service.review.access import open_memo, version_of
from citeground.service.review.decisions import signers_of
from citeground.service.review.details import add_person, people_on, remove_person, rename, set_opt_in
from citeground.service.review.purging import may_purge, purge
from citeground.service.web.pages.visits import SignedIn, go_to

router = APIRouter()


@router.get("/memos/{id}/details")
def details_page(visit: SignedIn, id: str) -> Response:
    with visit.database.reading() as connection:
        memo, latest = open_memo(connection, visit.user, id)
        return visit.page(
            "details",
            memo=memo,
            version=latest,
            versions=[version_of(connection, memo, number) for number in range(memo.version, 0, -1)],
            people=everyone(connection),
            signers=signers_of(connection, latest),
            may_purge=may_purge(connection, visit.user, memo),
            on_it=people_on(connection, memo),
            history=list(entries(connection, audit_log.c.memo == id))[::-1],
        )


@router.post("/memos/{id}/people")
def change_people(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        is_leaving = visit["remove"] == visit.user.name
        if is_leaving and not visit["is_sure"]:
            raise CitegroundError("tick the box to leave this memo")
        if visit["remove"]:
            remove_person(visit.database, visit.user, id, visit["remove"])
        else:
            add_person(visit.database, visit.user, id, visit["add"])
        return go_to("/?done=left" if is_leaving else f"/memos/{id}/details")

    return visit.attempt(act, lambda: details_page(visit, id))


@router.post("/memos/{id}/title")
def change_title(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        rename(visit.database, visit.user, id, visit["title"], visit["seen"])
        return go_to(f"/memos/{id}/details")

    return visit.attempt(act, lambda: details_page(visit, id))


@router.post("/memos/{id}/opt-in")
def change_opt_in(visit: SignedIn, id: str) -> Response:
    set_opt_in(visit.database, visit.user, id, opts_in=bool(visit["opts_in"]))
    return go_to(f"/memos/{id}/details")


@router.post("/memos/{id}/purge")
def purge_memo(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        if not visit["is_sure"]:
            raise CitegroundError("tick the box to purge this memo")
        purge(visit.database, visit.user, visit.seen(id))
        return go_to("/?done=purged")

    return visit.attempt(act, lambda: details_page(visit, id))
