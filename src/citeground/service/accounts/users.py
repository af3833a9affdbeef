"""Accounts. Everyone is an author; an account may also be an attorney's, an admin's, or both."""

import re
import unicodedata
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, select

from citeground.model.errors import CitegroundError, Conflict, Forbidden, Missing
from citeground.model.typed import one_line
from citeground.service.audit.log import append
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.database.connection import Database
from citeground.service.database.tables.access import invitations, sessions, users
from citeground.service.database.tokens import digest

_NAME = re.compile(r"\w[\w.@+'-]{0,99}")


@dataclass(frozen=True, slots=True, kw_only=True)
class User:
    name: str
    """What they sign in with. It never changes, since the audit log has it."""
    full_name: str
    is_attorney: bool = False
    is_admin: bool = False
    is_active: bool = True
    knows_limits: bool = False

    @property
    def roles(self) -> list[str]:
        return ["attorney"] * self.is_attorney + ["admin"] * self.is_admin or ["author"]

    @property
    def stamp(self) -> str:
        """It changes with anything that an admin can change, so that a form can say what its sender had seen."""
        return digest(repr((self.full_name, self.is_attorney, self.is_admin, self.is_active)))

    def must_be_attorney(self, action: str) -> None:
        if not self.is_attorney:
            raise Forbidden(f"only an attorney can {action}")


_USERS = select(*(users.c[field.name] for field in fields(User)))


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def everyone(connection: Connection) -> dict[str, User]:
    found = (User(**row._asdict()) for row in connection.execute(_USERS))
    return {user.name: user for user in sorted(found, key=lambda user: user.full_name.casefold())}


def user_named(connection: Connection, name: str) -> User:
    if not (row := connection.execute(_USERS.where(users.c.name == folded(name))).first()):
        raise Missing(f"there is no account named {name!r:.60}")
    return User(**row._asdict())


def active_user(connection: Connection, name: str) -> User:
    """For a name given in a field, where a miss is a slip and not a missing page."""
    if not ((user := everyone(connection).get(folded(name))) and user.is_active):
        raise CitegroundError(f"there is no active account named {name!r:.60}")
    return user


def add_user(connection: Connection, actor: str, user: User, password_hash: str | None = None) -> User:
    user = replace(user, name=folded(user.name), full_name=one_line(user.full_name, "the full name", LONGEST_NAME))
    if not _NAME.fullmatch(user.name):
        raise CitegroundError("a user name is an email address, or one word of up to 100 letters and digits")
    known = everyone(connection)
    if user.name in known:
        raise Conflict(f"there is already an account named {user.name}")
    # Otherwise nobody could add the second.
    user = replace(user, is_admin=user.is_admin or not known)
    connection.execute(users.insert(), {**asdict(user), "password": password_hash})
    connection.execute(invitations.delete().where(invitations.c.person.is_(None)))
    append(connection, actor, "account-created", account=user.name, name=user.full_name, roles=user.roles)
    return user


def change_user(
    database: Database,
    actor: str,
    name: str,
    seen: str,
    *,
    full_name: str,
    is_attorney: bool,
    is_admin: bool,
    is_active: bool,
) -> None:
    """`seen` is the stamp of the account as the admin had it before them."""
    full_name = one_line(full_name, "the full name", LONGEST_NAME)
    with database.writing() as connection:
        was = user_named(connection, name)
        user = replace(was, full_name=full_name, is_attorney=is_attorney, is_admin=is_admin, is_active=is_active)
        if user == was:
            return
        if seen != was.stamp:
            raise Conflict(
                f"the account {was.name} has been changed since you opened this page, so nothing was saved; "
                "it is shown below as it is now"
            )
        connection.execute(users.update().where(users.c.name == user.name), asdict(user))
        if not any(each.is_admin and each.is_active for each in everyone(connection).values()):
            raise Conflict("this is the only admin; make another first")
        if not is_active:
            shut_out(connection, user.name)
        append(connection, actor, "account-changed", account=name, name=full_name, roles=user.roles, active=is_active)


def shut_out(connection: Connection, name: str) -> None:
    """Every session ends, with the forms that it gave out, and so does every password link."""
    connection.execute(sessions.update().where(sessions.c.person == name).values(expires=ended(), token_digest=None))
    connection.execute(invitations.delete().where(invitations.c.person == name))


def ended() -> datetime:
    """The expiry of a session that is ended now. It is in the past even for a worker whose clock is behind."""
    return datetime.now(UTC) - timedelta(days=1)


def note_limits_read(database: Database, user: User) -> None:
    with database.writing() as connection:
        connection.execute(users.update().where(users.c.name == user.name).values(knows_limits=True))
        append(connection, user.name, "limits-acknowledged")
