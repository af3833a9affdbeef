"""API keys. Only a hash of each is kept."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import bindparam, case, select

from citeground.model.errors import CitegroundError
from citeground.model.typed import one_line
from citeground.service.accounts.users import active_user
from citeground.service.audit.log import OPERATOR, append
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.database.connection import Database
from citeground.service.database.tables.access import api_keys
from citeground.service.database.tokens import digest, new_id, new_secret

_columns = api_keys.c
_USE = (
    api_keys.update()
    .where(_columns.digest == bindparam("offered"), _columns.revoked.is_(None))
    # A worker that read the clock just before the minute turned must not turn it back.
    .values(
        uses=case((_columns.minute >= bindparam("now"), _columns.uses + 1), else_=1),
        minute=case((_columns.minute >= bindparam("now"), _columns.minute), else_=bindparam("now")),
    )
    .returning(_columns.rate, _columns.uses, _columns.minute, _columns.owner)
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Key:
    id: str
    """It is the start of the key, and no secret."""
    name: str
    rate: int
    """Requests a minute; 0 for no limit."""
    owner: str | None
    """The account whose memos it may post and read."""
    created: datetime
    last_used: datetime | None
    revoked: datetime | None


@dataclass(frozen=True, slots=True)
class Use:
    rate: int
    wait_until: datetime | None
    """Set if this use is over the rate."""
    owner: str | None


def create_key(database: Database, name: str, rate: int, owner: str | None = None) -> tuple[str, str]:
    """Its id, and the key itself. That has only letters and digits, as clients of CourtListener expect."""
    name, id = one_line(name, "the key's name", LONGEST_NAME), f"cg{new_id()[:6]}"
    secret = id + new_secret()
    with database.writing() as connection:
        owner = None if owner is None else active_user(connection, owner).name
        values = {"id": id, "name": name, "digest": digest(secret), "created": datetime.now(UTC), "rate": rate}
        connection.execute(api_keys.insert().values(**values, owner=owner, uses=0))
        append(connection, OPERATOR, "key-created", key=id, account=owner)
    return id, secret


def list_keys(database: Database) -> list[Key]:
    with database.reading() as connection:
        rows = connection.execute(select(api_keys).order_by(_columns.created)).all()
    return [
        Key(
            id=row.id,
            name=row.name,
            rate=row.rate,
            owner=row.owner,
            created=row.created,
            last_used=row.minute and _start_of(row.minute),
            revoked=row.revoked,
        )
        for row in rows
    ]


def revoke_key(database: Database, named: str) -> Key:
    """`named` is its id, its name, or the key itself."""
    live = [key for key in list_keys(database) if not key.revoked]
    meant = [key for key in live if named.startswith(key.id)] or [key for key in live if key.name == named]
    if len(meant) != 1:
        how_many = "more than one key in use has" if meant else "no key in use has"
        raise CitegroundError(f"{how_many} that name or id; give an id from citeground keys list")
    with database.writing() as connection:
        connection.execute(api_keys.update().where(_columns.id == meant[0].id).values(revoked=datetime.now(UTC)))
        append(connection, OPERATOR, "key-revoked", key=meant[0].id)
    return meant[0]


def use_key(database: Database, secret: str, now: datetime) -> Use | None:
    """None for a key that is unknown or revoked. One statement counts the use, so all workers share the rate."""
    row = next(iter(database.count(_USE, {"offered": digest(secret), "now": int(now.timestamp() // 60)})), None)
    return Use(row.rate, _start_of(row.minute + 1) if 0 < row.rate < row.uses else None, row.owner) if row else None


def _start_of(minute: int) -> datetime:
    return datetime.fromtimestamp(60 * minute, UTC)
