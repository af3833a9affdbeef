"""A memo's particulars: its title, its people, its opt-in, and the date and forum that it is checked for."""

from datetime import date

from sqlalchemy import Connection, select

from citeground.jurisdictions.forums import forum_named
from citeground.model.errors import CitegroundError, Conflict, Forbidden
from citeground.model.typed import one_line
from citeground.service.accounts.users import User, active_user
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import members, memos
from citeground.service.review.access import note, open_memo
from citeground.service.review.records import Memo

_EARLIEST_YEAR, _MOST_YEARS_AHEAD = 1900, 5


def date_and_forum(as_of: date | None, forum: str | None) -> tuple[date | None, str | None]:
    """As they are stored. A slip in the year would make every authority too new, or every source too old."""
    last = date.today().year + _MOST_YEARS_AHEAD
    if as_of and not _EARLIEST_YEAR <= as_of.year <= last:
        raise CitegroundError(f"the law cannot be checked as of {as_of}; give a date from {_EARLIEST_YEAR} to {last}")
    if name := one_line(forum, "the forum", LONGEST_NAME, is_needed=False):
        forum_named(name)
    return as_of, name or None


def people_on(connection: Connection, memo: Memo) -> set[str]:
    return set(connection.execute(select(members.c.person).where(members.c.memo == memo.id)).scalars())


def add_person(database: Database, user: User, id: str, name: str) -> None:
    with database.writing() as connection:
        memo, _ = open_memo(connection, user, id)
        if (name := active_user(connection, name).name) not in people_on(connection, memo):
            connection.execute(members.insert().values(memo=id, person=name))
            note(connection, user.name, "person-added", memo, None, account=name)


def remove_person(database: Database, user: User, id: str, name: str) -> None:
    with database.writing() as connection:
        memo, _ = open_memo(connection, user, id)
        if not (user.is_attorney or user.name == name):
            raise Forbidden("only an attorney can take someone else off a memo")
        if people_on(connection, memo) == {name}:
            raise Conflict("nobody else is on this memo; add someone first, or purge it")
        if connection.execute(members.delete().where(members.c.memo == id, members.c.person == name)).rowcount:
            note(connection, user.name, "person-removed", memo, None, account=name)


def rename(database: Database, user: User, id: str, title: str, seen: str) -> None:
    """`seen` is the title that the user had before them. A certificate keeps the title that it was given under."""
    with database.writing() as connection:
        memo, _ = open_memo(connection, user, id)
        if memo.title != seen:
            raise Conflict(
                f"this memo has been renamed “{memo.title}” meanwhile; rename it again to replace that title"
            )
        connection.execute(
            memos.update().where(memos.c.id == id).values(title=one_line(title, "a title", LONGEST_NAME))
        )
        note(connection, user.name, "renamed", memo, None)


def set_opt_in(database: Database, user: User, id: str, *, opts_in: bool) -> None:
    with database.writing() as connection:
        memo, _ = open_memo(connection, user, id)
        if memo.opts_in != opts_in:
            connection.execute(memos.update().where(memos.c.id == id).values(opts_in=opts_in))
            note(connection, user.name, "opted-in" if opts_in else "opted-out", memo, None)
