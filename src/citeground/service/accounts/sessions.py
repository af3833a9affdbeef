"""Sign people in and out, and limit their guesses at passwords."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from citeground.model.errors import Forbidden, Throttled
from citeground.service.accounts.passwords import hashed, matches
from citeground.service.accounts.users import User, ended, folded, shut_out, user_named
from citeground.service.audit.log import append
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.database.connection import Database
from citeground.service.database.tables.access import attempts, sessions, users
from citeground.service.database.tokens import digest, new_id, new_secret

IDLE_LIMIT = timedelta(hours=12)
_RENEWED_AFTER, _REMEMBERED_FOR = timedelta(minutes=10), timedelta(days=30)
MINUTES = 15
# The first is low. The others are high, so that one stranger cannot shut out an attorney, nor one typist an office.
_OF_A_NAME_FROM_AN_ADDRESS, _OF_A_NAME, _FROM_AN_ADDRESS = 5, 30, 50


def sign_in(database: Database, name: str, password: str, address: str) -> str:
    """Returns the session's secret."""
    name = folded(name)
    kept = _proven(database, name, password, address, "the user name or the password is wrong")
    with database.writing() as connection:
        if _password_of(connection, name) != kept:
            raise Forbidden("the account has just been changed; try again")
        append(connection, name, "signed-in")
        return begin_session(connection, name)


def change_password(database: Database, user: User, old: str, new: str, address: str) -> str:
    """Every session ends. Returns the secret of a new one."""
    _proven(database, user.name, old, address, "the present password is wrong")
    password_hash = hashed(new)
    with database.writing() as connection:
        connection.execute(users.update().where(users.c.name == user.name).values(password=password_hash))
        shut_out(connection, user.name)
        append(connection, user.name, "password-set")
        return begin_session(connection, user.name)


def begin_session(connection: Connection, name: str) -> str:
    secret, now = new_secret(), datetime.now(UTC)
    connection.execute(sessions.delete().where(sessions.c.expires < now - _REMEMBERED_FOR))
    digests = {"digest": digest(secret), "token_digest": digest(form_token(secret))}
    connection.execute(sessions.insert().values(person=name, expires=now + IDLE_LIMIT, **digests))
    return secret


def form_token(secret: str) -> str:
    """What ties a form to the browser that has this cookie."""
    return digest(f"form:{secret}")


def owner_of_secret(database: Database, secret: str) -> str | None:
    """Whose session this is or was. It does not say that they are signed in."""
    return _owner(database, sessions.c.digest == digest(secret))


def owner_of_token(database: Database, token: str) -> str | None:
    """Who was given the forms with this token, in a session that may since have ended."""
    return _owner(database, sessions.c.token_digest == digest(token))


def signed_in(database: Database, secret: str, now: datetime) -> User | None:
    is_it = (sessions.c.digest == digest(secret)) & (sessions.c.expires > now)
    with database.reading() as connection:
        if not (session := connection.execute(select(sessions).where(is_it)).first()):
            return None
        user = user_named(connection, session.person)
    if session.expires < now + IDLE_LIMIT - _RENEWED_AFTER:
        with database.counting() as connection:
            connection.execute(sessions.update().where(is_it).values(expires=now + IDLE_LIMIT))
    return user if user.is_active else None


def sign_out(database: Database, secret: str) -> None:
    with database.writing() as connection:
        connection.execute(sessions.update().where(sessions.c.digest == digest(secret)).values(expires=ended()))


def _owner(database: Database, is_it: ColumnElement[bool]) -> str | None:
    with database.reading() as connection:
        name: str | None = connection.scalar(select(sessions.c.person).where(is_it))
    return name


def _proven(database: Database, name: str, password: str, address: str, otherwise: str) -> str | None:
    with database.writing() as connection:
        count_attempt(connection, name, address, datetime.now(UTC))
        kept = _password_of(connection, name)
    if not matches(kept, password):
        raise Forbidden(otherwise)
    with database.writing() as connection:
        forgive(connection, name, address)
    return kept


def _password_of(connection: Connection, name: str) -> str | None:
    kept: str | None = connection.scalar(select(users.c.password).where(users.c.name == name, users.c.is_active))
    return kept


def count_attempt(connection: Connection, name: str, address: str, now: datetime) -> None:
    address = address[:LONGEST_NAME]
    connection.execute(attempts.delete().where(attempts.c.time <= now - timedelta(minutes=MINUTES)))
    of_name, from_address = attempts.c.digest == digest(name), attempts.c.address == address
    limits = (
        (of_name & from_address, _OF_A_NAME_FROM_AN_ADDRESS),
        (of_name, _OF_A_NAME),
        (from_address, _FROM_AN_ADDRESS),
    )
    if any(connection.execute(select(func.count()).where(which)).scalar_one() >= most for which, most in limits):
        raise Throttled(f"too many wrong passwords; try again in {MINUTES} minutes")
    connection.execute(attempts.insert().values(id=new_id(), digest=digest(name), address=address, time=now))


def forgive(connection: Connection, name: str, address: str) -> None:
    mine = attempts.c.digest == digest(name), attempts.c.address == address[:LONGEST_NAME]
    connection.execute(attempts.delete().where(*mine))
