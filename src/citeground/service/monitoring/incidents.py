"""False citations, and the errors that people report."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select

from citeground.guard.events import FalseCitation
from citeground.model.errors import CitegroundError, Conflict, Forbidden, Missing
from citeground.model.finding import Rule
from citeground.model.typed import paragraphs
from citeground.service.accounts.users import User
from citeground.service.audit.log import append
from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import events, incidents
from citeground.service.database.tokens import new_id
from citeground.service.monitoring.visibility import may_read

LONGEST_NOTE, LONGEST_CITATION = 4000, 500


class Kind(StrEnum):
    """The first four are the types of hallucination, in their order."""

    FABRICATED = "fabricated"
    MISATTRIBUTED = "misattributed"
    JURISDICTION = "jurisdiction"
    STALE = "stale"
    MISSED = "missed"
    FALSE_ALARM = "false-alarm"
    OTHER = "other"


class Origin(StrEnum):
    CHECKER = "checker"
    CORRECTION = "correction"
    REPORT = "report"
    SPOT_CHECK = "spot-check"


def kind_of(rule: str) -> Kind:
    number = Rule(rule).hallucination_type
    return list(Kind)[number - 1] if number else Kind.OTHER


def kind_named(written: str) -> Kind:
    if written not in list(Kind):
        raise CitegroundError(f"the type must be one of {', '.join(Kind)}")
    return Kind(written)


def incident(origin: Origin, kind: Kind, description: str, **more: object) -> dict[str, object]:
    """A row to insert."""
    known = {"id": new_id(), "time": datetime.now(UTC), "origin": origin, "kind": kind, "description": description}
    return dict.fromkeys(incidents.columns.keys()) | known | more


def incident_of(false: FalseCitation, when: datetime, **more: object) -> dict[str, object]:
    description = false.message or f"Found wrong by the rule {false.rule}. The policy keeps no more of the answer."
    own = {"time": when, "citation": false.citation, "context": false.context}
    return incident(Origin.CHECKER, kind_of(false.rule), description, **own, **more)


def report_error(
    connection: Connection, reporter: str | None, kind: str, description: str, citation: str, **about: str | None
) -> str:
    """`about` is an `event`, or a `memo` that the reporter is on with its `model`."""
    if event := about.get("event"):
        if not (row := connection.execute(select(events).where(events.c.id == event, events.c.memo.is_(None))).first()):
            raise CitegroundError("no answer has that id; leave it out, or send the answer's event first")
        about |= {"model": row.model, "query_type": row.query_type, "context": row.answer and row.answer[:LONGEST_NOTE]}
    new = incident(
        Origin.REPORT,
        kind_named(kind),
        paragraphs(description, "a description of the error", LONGEST_NOTE),
        citation=paragraphs(citation, "the citation", LONGEST_CITATION, is_needed=False) or None,
        reporter=reporter,
        **about,
    )
    connection.execute(incidents.insert(), new)
    return str(new["id"])


def resolve(database: Database, user: User, id: str, kind: str, resolution: str) -> None:
    with database.writing() as connection:
        if (row := _to_change(connection, user, id)).resolved:
            raise Conflict(f"{row.resolver} has resolved this incident already")
        values = {"kind": kind_named(kind), "resolution": paragraphs(resolution, "what was done", LONGEST_NOTE)}
        closing = incidents.update().where(incidents.c.id == id).values(resolver=user.name, resolved=datetime.now(UTC))
        connection.execute(closing.values(**values))
        append(connection, user.name, "incident-resolved", memo=row.memo, incident=id, kind=kind)


def retype(database: Database, user: User, id: str, kind: str, seen: str) -> None:
    """`seen` is the type that the user's page showed."""
    with database.writing() as connection:
        row = _to_change(connection, user, id)
        if row.kind not in (seen, kind):
            raise Conflict("a colleague has changed this incident's type since the page was opened; reload it")
        connection.execute(incidents.update().where(incidents.c.id == id).values(kind=kind_named(kind)))
        append(connection, user.name, "incident-retyped", memo=row.memo, incident=id, kind=kind)


def _to_change(connection: Connection, user: User, id: str) -> Row[Any]:
    if not (user.is_attorney or user.is_admin):
        raise Forbidden("only an attorney or an admin can change an incident")
    if not (row := connection.execute(select(incidents).where(incidents.c.id == id, _is_for(user))).first()):
        raise Missing("there is no such incident")
    return row


def counts_by_kind(connection: Connection, user: User, *, is_open: bool) -> dict[str, int]:
    query = select(incidents.c.kind, func.count()).where(_is_for(user), _is(is_open)).group_by(incidents.c.kind)
    return dict.fromkeys(map(str, Kind), 0) | {kind: count for kind, count in connection.execute(query)}  # noqa: C416


def listed(
    connection: Connection, user: User, *, is_open: bool, kind: str | None, skip: int, most: int
) -> Sequence[Row[Any]]:
    """The newest first. Reporting an answer does not let its reporter read it."""
    context = case((may_read(user, incidents.c.memo), incidents.c.context)).label("context")
    columns = [context if column is incidents.c.context else column for column in incidents.columns]
    query = select(*columns).where(_is_for(user), _is(is_open), *([incidents.c.kind == kind] if kind else []))
    return connection.execute(query.order_by(incidents.c.time.desc(), incidents.c.id).offset(skip).limit(most)).all()


def reports_since(connection: Connection, day: date) -> int:
    recent = incidents.c.origin == Origin.REPORT, incidents.c.time >= datetime.combine(day, time(), UTC)
    return connection.execute(select(func.count()).where(*recent)).scalar_one()


def _is_for(user: User) -> ColumnElement[bool]:
    """A spot check's findings are the answer's words, so only a report stays with the person who made it."""
    is_their_report = (incidents.c.origin == Origin.REPORT) & (incidents.c.reporter == user.name)
    return may_read(user, incidents.c.memo) | (incidents.c.memo.is_(None) & is_their_report)


def _is(is_open: bool) -> ColumnElement[bool]:
    return incidents.c.resolved.is_(None) if is_open else incidents.c.resolved.is_not(None)
