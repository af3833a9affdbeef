"""Who may read the words that monitoring holds."""

from sqlalchemy import ColumnElement, select

from citeground.service.accounts.users import User
from citeground.service.database.tables.access import users
from citeground.service.database.tables.review import members


def may_read(user: User, memo: ColumnElement[str]) -> ColumnElement[bool]:
    """What comes from a memo is for those on it. The API's traffic is for attorneys and admins."""
    is_on_it = memo.in_(select(members.c.memo).where(members.c.person == user.name))
    return is_on_it | memo.is_(None) if user.is_attorney or user.is_admin else is_on_it


def some_attorney_may_read(memo: ColumnElement[str]) -> ColumnElement[bool]:
    attorneys = select(users.c.name).where(users.c.is_attorney, users.c.is_active)
    with_an_attorney = select(members.c.memo).where(members.c.person.in_(attorneys))
    return (memo.is_(None) & attorneys.exists()) | (memo.is_not(None) & memo.in_(with_an_attorney))
