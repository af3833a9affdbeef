"""List, report and resolve incidents."""

from fastapi import APIRouter, Response

from citeground.service.accounts.users import everyone
from citeground.service.monitoring.incidents import counts_by_kind, listed, report_error, resolve, retype
from citeground.service.review.access import items_of, numbered, open_memo
from citeground.service.web.pages.visits import PAGE_SIZE, Number, SignedIn, go_to

router = APIRouter()


@router.get("/incidents")
def incidents_page(visit: SignedIn, resolved: bool = False, kind: str = "", page: Number = None) -> Response:
    user, skip = visit.user, PAGE_SIZE * ((page or 1) - 1)
    with visit.database.reading() as connection:
        rows = listed(connection, user, is_open=not resolved, kind=kind, skip=skip, most=PAGE_SIZE + 1)
        shown = {"counts": counts_by_kind(connection, user, is_open=not resolved), "people": everyone(connection)}
    pages = {"rows": rows[:PAGE_SIZE], "page": page or 1, "has_more": len(rows) > PAGE_SIZE}
    return visit.page("incidents", resolved=resolved, kind=kind, **shown, **pages)


@router.get("/incidents/new")
def report_page(visit: SignedIn, memo: str = "", version: Number = None, item: Number = None) -> Response:
    if not memo:
        return visit.page("report", memo=None)
    with visit.database.reading() as connection:
        opened, held = open_memo(connection, visit.user, memo, version)
        typed = {"citation": numbered(items_of(connection, held), item).title} if item else visit.form
    return visit.page("report", memo=opened, typed=typed)


@router.post("/incidents/new")
def report(visit: SignedIn, memo: str = "") -> Response:
    def act() -> Response:
        with visit.database.writing() as connection:
            about: dict[str, str | None] = {"event": visit["event"].strip() or None}
            if memo:
                about = {"memo": memo, "model": open_memo(connection, visit.user, memo)[0].model, "query_type": "memo"}
            report_error(connection, visit.user.name, visit["kind"], visit["description"], visit["citation"], **about)
        return go_to("/incidents")

    return visit.attempt(act, lambda: report_page(visit, memo))


@router.post("/incidents/{id}/type")
def retype_incident(visit: SignedIn, id: str) -> Response:
    retype(visit.database, visit.user, id, visit["kind"], visit["seen"])
    return go_to(f"/incidents?{visit.request.url.query}")


@router.post("/incidents/{id}/resolve")
def resolve_incident(visit: SignedIn, id: str, kind: str = "", page: Number = None) -> Response:
    def act() -> Response:
        resolve(visit.database, visit.user, id, visit["kind"], visit["resolution"])
        return go_to(f"/incidents?{visit.request.url.query}")

    return visit.attempt(act, lambda: incidents_page(visit, False, kind, page))
