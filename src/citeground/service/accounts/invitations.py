"""One-time codes with which people choose their own passwords, so that no admin knows one."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, select

from citeground.model.errors import Conflict, Forbidden
from citeground.service.accounts.passwords import hashed
from citeground.service.accounts.sessions import begin_session
from citeground.service.accounts.users import User, add_user, everyone, folded, shut_out, user_named
from citeground.service.audit.log import append
from citeground.service.database.connection import Database
from citeground.service.database.tables.access import invitations, users
from citeground.service.database.tokens import digest, new_secret

LIFETIME = timedelta(days=7)


def invite_the_first(database: Database) -> str | None:
    """None once there is an account. Without a code, whoever reached a new service first would own it."""
    with database.writing() as connection:
        return None if everyone(connection) else _new_code(connection, None)


def invite(database: Database, actor: str, user: User) -> str:
    with database.writing() as connection:
        return _new_code(connection, add_user(connection, actor, user).name)


def invite_again(database: Database, actor: str, name: str) -> str:
    """The old password works until the code is used."""
    with database.writing() as connection:
        if not (user := user_named(connection, name)).is_active:
            raise Conflict(f"the account {user.name} is disabled")
        append(connection, actor, "password-link-made", account=user.name)
        return _new_code(connection, user.name)


def invited(connection: Connection, code: str) -> User | None:
    """None for the code of the first account."""
    is_live = invitations.c.digest == digest(code.strip()), invitations.c.expires > datetime.now(UTC)
    if not (row := connection.execute(select(invitations.c.person).where(*is_live)).first()):
        raise Forbidden("this link has been used, or is out of date; ask for a new one")
    return user_named(connection, row.person) if row.person else None


def take_up(database: Database, code: str, password: str, first: User) -> str:
    """Returns a session's secret. `first` is the account to make, if the code is that of the first."""
    with database.reading() as connection:
        invited(connection, code)
    password_hash = hashed(password)
    with database.writing() as connection:
        user = invited(connection, code) or add_user(connection, folded(first.name), first)
        connection.execute(users.update().where(users.c.name == user.name).values(password=password_hash))
        shut_out(connection, user.name)
        append(connection, user.name, "password-set")
        return begin_session(connection, user.name)


def _new_code(connection: Connection, name: str | None) -> str:
    code = new_secret()[:32]
    connection.execute(invitations.delete().where(invitations.c.person == name))
    connection.execute(
        invitations.insert().values(digest=digest(code), person=name, expires=datetime.now(UTC) + LIFETIME)
    )
    return code
