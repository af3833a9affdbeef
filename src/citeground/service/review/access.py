"""The one way to a memo: through being on it."""

import hmac
from dataclasses import fields
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, select

from citeground.model.errors import Conflict, Missing
from citeground.service.accounts.users import User
from citeground.service.audit.log import Entry, append, canonical
from citeground.service.database.tables.review import items, members, memos, sections, versions
from citeground.service.review.records import Item, Memo, Section, State, Version

_Part = TypeVar("_Part", Item, Section)


def open_memo(connection: Connection, user: User, id: str, number: int | None = None) -> tuple[Memo, Version]:
    """With its latest version, unless another is named."""
    mine = select(memos).join_from(memos, members).where(memos.c.id == id, members.c.person == user.name)
    if not (user.is_active and (row := connection.execute(mine).first())):
        raise Missing("there is no such memo, or you are not on it")
    memo = Memo(**row._asdict())
    return memo, version_of(connection, memo, memo.version if number is None else number)


def open_latest(connection: Connection, user: User, id: str, number: int) -> tuple[Memo, Version]:
    """`number` is the version that the user had before them."""
    memo, version = open_memo(connection, user, id)
    if number != version.number:
        raise Conflict(f"{version.editor} has made version {version.number} meanwhile, so nothing was saved")
    if version.state == State.CHECKING:
        raise Conflict("this version is still being checked")
    return memo, version


def open_for_review(connection: Connection, user: User, id: str, number: int, seen: int) -> tuple[Memo, Version]:
    """`seen` is the revision that the user had before them."""
    open_memo(connection, user, id)
    user.must_be_attorney("review a memo")
    memo, version = open_latest(connection, user, id, number)
    if version.state == State.REVIEWED:
        raise Conflict("this version is reviewed, and cannot change; an edit makes a new one")
    if version.state != State.DRAFT:
        raise Conflict("this version could not be checked, so it cannot be reviewed")
    if seen > version.revision:
        raise Conflict("this page is out of date; load it again")
    return memo, version


def version_of(connection: Connection, memo: Memo, number: int) -> Version:
    query = select(versions).where(versions.c.memo == memo.id, versions.c.number == number)
    if not (row := connection.execute(query).first()):
        raise Missing("this memo has no such version")
    return Version(**row._asdict())


def checked_before(connection: Connection, memo: Memo, version: Version) -> Version | None:
    earlier = (version_of(connection, memo, number) for number in range(version.number - 1, 0, -1))
    return next((each for each in earlier if each.is_checked), None)


def items_of(connection: Connection, version: Version) -> list[Item]:
    return _parts(connection, version, items, Item)


def sections_of(connection: Connection, version: Version) -> list[Section]:
    return _parts(connection, version, sections, Section)


def evidence_of(connection: Connection, version: Version, item: Item) -> dict[str, Any]:
    query = select(items.c.evidence).where(part_of(version, items), items.c.number == item.number)
    return dict(connection.execute(query).scalar_one())


def items_with_evidence(connection: Connection, version: Version) -> list[tuple[Item, dict[str, Any]]]:
    query = select(items.c.evidence).where(part_of(version, items)).order_by(items.c.number)
    return list(zip(items_of(connection, version), connection.execute(query).scalars().all(), strict=True))


def numbered(parts: list[_Part], number: int) -> _Part:
    if not 1 <= number <= len(parts):
        raise Missing("this version has no such citation or section")
    return parts[number - 1]


def part_of(version: Version, table: Table) -> ColumnElement[bool]:
    return (table.c.memo == version.memo) & (table.c.version == version.number)


def change(connection: Connection, version: Version, **values: object) -> None:
    is_it = versions.c.memo == version.memo, versions.c.number == version.number
    connection.execute(versions.update().where(*is_it).values(**values))


def note(connection: Connection, actor: str, action: str, memo: Memo, version: int | None, **details: Any) -> Entry:
    return append(connection, actor, action, memo=memo.id, version=version, model=memo.model, **details)


def sealed(memo: Memo, words: object) -> str:
    """A hash that nobody can test a guess against, once the memo is purged."""
    return hmac.digest(memo.salt.encode(), canonical(words).encode(), "sha256").hex()


def _parts(connection: Connection, version: Version, table: Table, kind: type[_Part]) -> list[_Part]:
    query = select(*(table.c[field.name] for field in fields(kind))).where(part_of(version, table))
    return [kind(**row._asdict()) for row in connection.execute(query.order_by(table.c.number))]
