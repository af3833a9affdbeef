"""A user's memos."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, ScalarSelect, Select, Table, case, func, select

from citeground.service.accounts.users import User
from citeground.service.database.tables.review import members, memos, sections, versions
from citeground.service.review.records import State

_version = versions.c
_SHOWN = (
    *(memos.c[name] for name in ("id", "title", "author", "model", "version", "is_high_stakes")),
    *(_version[name] for name in ("state", "created", "wrong", "suspect", "unchecked", "verified")),
)
# What is still being checked could be the worst of all. What could not be checked cannot be reviewed.
_RISKIEST_FIRST = (
    case((_version.state == State.CHECKING, 0), (_version.state == State.DRAFT, 1), else_=2),
    *(column.desc() for column in (_version.wrong, _version.suspect, memos.c.is_high_stakes, _version.unchecked)),
    memos.c.created,
)


def listed(
    connection: Connection, user: User, *, is_reviewed: bool, words: str, skip: int, most: int
) -> Sequence[Row[Any]]:
    """`words` must be in the title. Those to review come riskiest first, and the reviewed newest first."""
    counts = _count(sections).label("sections"), _count(sections, sections.c.signer.is_not(None)).label("signed")
    query = _of(user, select(*_SHOWN, *counts), is_reviewed)
    query = query.order_by(*([_version.created.desc()] if is_reviewed else _RISKIEST_FIRST), memos.c.id)
    if not words:
        return connection.execute(query.offset(skip).limit(most)).all()
    # SQLite folds the case of Latin letters only.
    return [row for row in connection.execute(query) if words.casefold() in row.title.casefold()][skip : skip + most]


def how_many(connection: Connection, user: User, *, is_reviewed: bool) -> int:
    return int(connection.execute(_of(user, select(func.count()), is_reviewed)).scalar_one())


def _of(user: User, query: Select[*tuple[Any, ...]], is_reviewed: bool) -> Select[*tuple[Any, ...]]:
    latest = memos.join(members).join(versions, (_version.memo == memos.c.id) & (_version.number == memos.c.version))
    is_wanted = _version.state == State.REVIEWED if is_reviewed else _version.state != State.REVIEWED
    return query.select_from(latest).where(members.c.person == user.name, is_wanted)


def _count(table: Table, *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    of_the_latest = table.c.memo == memos.c.id, table.c.version == memos.c.version
    return select(func.count()).select_from(table).where(*of_the_latest, *conditions).scalar_subquery()
