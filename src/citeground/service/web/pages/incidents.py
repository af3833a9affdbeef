"""List, report and resolve incidents."""

from dataclasses import asdict, replace
from datetime import UTC, date, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from citeground.model.errors import CitegroundError
from citeground.service.accounts.users import everyone
from citeground.service.monitoring import incidents
from citeground.service.monitoring.incidents import Filter, report_error, resolve, retype
from citeground.service.review.access import items_of, numbered, open_memo
from citeground.service.web.pages.visits import PAGE_SIZE, Number, SignedIn, go_to

router = APIRouter()

_Day = Annotated[str, Query(max_length=10)]


def _filter(
    *,
    resolved: bool = False,
    words: str = "",
    kind: str = "",
    origin: str = "",
    model: str = "",
    query_type: str = "",
    since: _Day = "",
    until: _Day = "",
) -> Filter:
    try:
        first, last = (date.fromisoformat(each) if each else None for each in (since, until))
    except ValueError:
        raise CitegroundError("write a day as year, month and day, such as 2026-03-02") from None
    names = {"kind": kind, "origin": origin, "model": model, "query_type": query_type}
    return Filter(resolved=resolved, words=words.strip(), since=first, until=last, **names)


_Wanted = Annotated[Filter, Depends(_filter)]


@router.get("/incidents")
def incidents_page(visit: SignedIn, wanted: _Wanted, page: Number = None) -> Response:
    user, skip, now = visit.user, PAGE_SIZE * ((page or 1) - 1), datetime.now(UTC)
    with visit.database.reading() as connection:
        rows = incidents.listed(connection, user, wanted, skip=skip, most=PAGE_SIZE + 1)
        counts = incidents.counts_of(connection, user, replace(wanted, kind="", origin=""))
        names = {column: incidents.names_in(connection, user, column) for column in ("model", "query_type")}
        people = everyone(connection)

    def how_many(origin: str, kind: str) -> int:
        return sum(count for key, count in counts.items() if origin in ("", key[0]) and kind in ("", key[1]))

    pages = {"rows": rows[:PAGE_SIZE], "page": page or 1, "has_more": len(rows) > PAGE_SIZE}
    asked = asdict(wanted) | {"resolved": int(wanted.resolved)}
    return visit.page("incidents", asked=asked, how_many=how_many, names=names, people=people, now=now, **pages)


@router.post("/incidents/resolve")
def resolve_many(visit: SignedIn, wanted: _Wanted, page: Number = None) -> Response:
    def act() -> Response:
        done = visit["new_kind"], visit["resolution"]
        if visit["all"]:
            seen = _moment(visit["shown"]), visit.number("all")
            incidents.resolve_matching(visit.database, visit.user, wanted, seen, *done)
        else:
            incidents.resolve_ticked(visit.database, visit.user, visit.form.getlist("ids"), *done)
        return go_to(f"/incidents?{visit.request.url.query}")

    return visit.attempt(act, lambda: incidents_page(visit, wanted, page))


def _moment(written: str) -> datetime:
    try:
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        raise CitegroundError("the form lacks its time; load the page again") from None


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


@router.get("/incidents/{id}")
def incident_page(visit: SignedIn, id: str) -> Response:
    with visit.database.reading() as connection:
        return visit.page("incident", row=incidents.opened(connection, visit.user, id), people=everyone(connection))


@router.post("/incidents/{id}/type")
def retype_incident(visit: SignedIn, id: str) -> Response:
    retype(visit.database, visit.user, id, visit["kind"], visit["seen"])
    return go_to(f"/incidents?{visit.request.url.query}")


@router.post("/incidents/{id}/resolve")
def resolve_incident(visit: SignedIn, id: str, wanted: _Wanted, page: Number = None) -> Response:
    def act() -> Response:
        resolve(visit.database, visit.user, id, visit["kind"], visit["resolution"])
        return go_to(f"/incidents?{visit.request.url.query}")

    return visit.attempt(act, lambda: incidents_page(visit, wanted, page))
