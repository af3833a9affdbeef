"""False citations, and the errors that people report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, case, func, or_, select

from citeground.guard.events import FalseCitation
from citeground.model.errors import CitegroundError, Conflict, Forbidden, Missing
from citeground.model.finding import Rule
from citeground.model.typed import paragraphs
from citeground.service.accounts.users import User
from citeground.service.audit.log import append
from citeground.service.database.columns import storable
from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import events, incidents
from citeground.service.database.tokens import new_id
from citeground.service.monitoring.visibility import may_read

LONGEST_NOTE, LONGEST_CITATION = 4000, 500
LONGEST_SEARCH, MOST_AT_ONCE, _MOST_NAMES = 300, 10_000, 200
_WITH_EVENTS = incidents.outerjoin(events, incidents.c.event == events.c.id)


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """What is empty lets everything through."""

    resolved: bool = False
    words: str = ""
    kind: str = ""
    origin: str = ""
    model: str = ""
    query_type: str = ""
    since: date | None = None
    until: date | None = None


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


def resolve_ticked(database: Database, user: User, ids: Sequence[str], kind: str, resolution: str) -> None:
    """Each keeps its type, unless `kind` names one. Any that a colleague has resolved meanwhile stays as it is."""
    _must_be_staff(user)
    if not ids:
        raise CitegroundError("tick the incidents to resolve")
    with database.writing() as connection:
        rows = connection.execute(select(incidents).where(incidents.c.id.in_(ids), _is_for(user))).all()
        if len(rows) < len(set(ids)):
            raise Missing("there is no such incident")
        _resolve_all(connection, user, [row for row in rows if not row.resolved], kind, resolution)


def resolve_matching(
    database: Database, user: User, wanted: Filter, seen: tuple[datetime, int], kind: str, resolution: str
) -> None:
    """`seen` is when the user's page was made, and how many it counted. What has come since stays open."""
    _must_be_staff(user)
    query = _matching(user, wanted, incidents.c.id, incidents.c.memo).where(incidents.c.resolved.is_(None))
    with database.writing() as connection:
        rows = connection.execute(query.where(incidents.c.time <= seen[0]).limit(MOST_AT_ONCE + 1)).all()
        if len(rows) > MOST_AT_ONCE:
            raise CitegroundError(f"at most {MOST_AT_ONCE:,} incidents can be resolved at once; narrow the search")
        if len(rows) > seen[1]:
            raise Conflict("more incidents match than the page showed, so none was resolved; look again")
        _resolve_all(connection, user, rows, kind, resolution)


def _resolve_all(connection: Connection, user: User, rows: Sequence[Row[Any]], kind: str, resolution: str) -> None:
    values = {"kind": kind_named(kind)} if kind else {}
    closing = incidents.update().values(resolution=paragraphs(resolution, "what was done", LONGEST_NOTE), **values)
    if not rows:
        raise Conflict("a colleague has resolved these incidents already")
    by_memo = defaultdict(list)
    for row in rows:
        by_memo[row.memo].append(row.id)
    for memo, ids in by_memo.items():
        connection.execute(
            closing.where(incidents.c.id.in_(ids)).values(resolver=user.name, resolved=datetime.now(UTC))
        )
        append(connection, user.name, "incident-resolved", memo=memo, incidents=ids, kind=kind or None)


def retype(database: Database, user: User, id: str, kind: str, seen: str) -> None:
    """`seen` is the type that the user's page showed."""
    with database.writing() as connection:
        row = _to_change(connection, user, id)
        if row.kind not in (seen, kind):
            raise Conflict("a colleague has changed this incident's type since the page was opened; reload it")
        connection.execute(incidents.update().where(incidents.c.id == id).values(kind=kind_named(kind)))
        append(connection, user.name, "incident-retyped", memo=row.memo, incident=id, kind=kind)


def _must_be_staff(user: User) -> None:
    if not (user.is_attorney or user.is_admin):
        raise Forbidden("only an attorney or an admin can change an incident")


def _to_change(connection: Connection, user: User, id: str) -> Row[Any]:
    _must_be_staff(user)
    if not (row := connection.execute(select(incidents).where(incidents.c.id == id, _is_for(user))).first()):
        raise Missing("there is no such incident")
    return row


def counts_of(connection: Connection, user: User, wanted: Filter) -> dict[tuple[str, str], int]:
    """By origin and type."""
    groups = incidents.c.origin, incidents.c.kind
    rows = connection.execute(_matching(user, wanted, *groups, func.count().label("found")).group_by(*groups))
    return {(row.origin, row.kind): row.found for row in rows}


def names_in(connection: Connection, user: User, column: str) -> Sequence[str]:
    """The models or the query types that the user's incidents have, the latest first."""
    query = select(incidents.c[column]).where(_is_for(user), incidents.c[column] != "").group_by(incidents.c[column])
    return connection.execute(query.order_by(func.max(incidents.c.time).desc()).limit(_MOST_NAMES)).scalars().all()


def listed(connection: Connection, user: User, wanted: Filter, *, skip: int, most: int) -> Sequence[Row[Any]]:
    """People's reports first, the checker's last, and the newest first within each."""
    rank = case({Origin.REPORT.value: 0, Origin.CHECKER.value: 2}, value=incidents.c.origin, else_=1)
    order = rank, incidents.c.time.desc(), incidents.c.id
    ids = connection.execute(_matching(user, wanted, incidents.c.id).order_by(*order).offset(skip).limit(most))
    return connection.execute(_shown(user).where(incidents.c.id.in_(ids.scalars().all())).order_by(*order)).all()


def opened(connection: Connection, user: User, id: str) -> Row[Any]:
    """With the whole question and answer, if they are kept."""
    query = _shown(user).add_columns(_private(user, events.c.question), _private(user, events.c.answer))
    if not (row := connection.execute(query.where(incidents.c.id == id)).first()):
        raise Missing("there is no such incident")
    return row


def _shown(user: User) -> Select[*tuple[Any, ...]]:
    columns = [_private(user, each) if each is incidents.c.context else each for each in incidents.columns]
    return select(*columns, _private(user, events.c.trace_id)).select_from(_WITH_EVENTS).where(_is_for(user))


def _private(user: User, column: ColumnElement[str]) -> ColumnElement[str]:
    """Reporting an answer does not let its reporter read it, nor search it."""
    return case((may_read(user, incidents.c.memo), column)).label(column.name)


def _matching(user: User, wanted: Filter, *columns: ColumnElement[Any]) -> Select[Any]:
    query = select(*columns).select_from(_WITH_EVENTS if wanted.words else incidents)
    query = query.where(_is_for(user), _is(not wanted.resolved))
    for name in "kind", "origin", "model", "query_type":
        if value := getattr(wanted, name):
            query = query.where(incidents.c[name] == value)
    if wanted.since:
        query = query.where(incidents.c.time >= datetime.combine(wanted.since, time.min, UTC))
    if wanted.until:
        query = query.where(incidents.c.time <= datetime.combine(wanted.until, time.max, UTC))
    if words := paragraphs(wanted.words, "a search", LONGEST_SEARCH, is_needed=False):
        public = (incidents.c[name] for name in ("citation", "description", "resolution", "event", "model"))
        private = incidents.c.context, events.c.trace_id, events.c.question, events.c.answer
        pattern = r"\s+".join("".join(map(_in_either_case, word)) for word in storable(words).split())
        in_private = may_read(user, incidents.c.memo) & or_(*(each.regexp_match(pattern) for each in private))
        query = query.where(or_(*(each.regexp_match(pattern) for each in public), in_private))
    return query


def _in_either_case(character: str) -> str:
    """Neither database folds the case of Cyrillic under every locale."""
    if character.isalpha():
        return f"[{''.join(each for each in (character, character.swapcase()) if len(each) == 1)}]"
    return f"\\{character}" if character.isascii() and not character.isdigit() else character


def reports_since(connection: Connection, day: date) -> int:
    recent = incidents.c.origin == Origin.REPORT, incidents.c.time >= datetime.combine(day, time(), UTC)
    return connection.execute(select(func.count()).where(*recent)).scalar_one()


def _is_for(user: User) -> ColumnElement[bool]:
    """A spot check's findings are the answer's words, so only a report stays with the person who made it."""
    is_their_report = (incidents.c.origin == Origin.REPORT) & (incidents.c.reporter == user.name)
    return may_read(user, incidents.c.memo) | (incidents.c.memo.is_(None) & is_their_report)


def _is(is_open: bool) -> ColumnElement[bool]:
    return incidents.c.resolved.is_(None) if is_open else incidents.c.resolved.is_not(None)
