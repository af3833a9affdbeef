"""API keys. Only a hash of each is kept: a key is 256 random bits, so a slow hash would add nothing."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import bindparam, case, select

from citeground.database.connection import Database
from citeground.database.tables import LONGEST_NAME, api_keys
from citeground.model.errors import CitegroundError

_columns = api_keys.c
_USE = (
    api_keys.update()
    .where(_columns.digest == bindparam("offered"), _columns.revoked.is_(None))
    # A worker that read the clock just before the minute turned must not turn it back.
    .values(
        uses=case((_columns.minute >= bindparam("now"), _columns.uses + 1), else_=1),
        minute=case((_columns.minute >= bindparam("now"), _columns.minute), else_=bindparam("now")),
    )
    .returning(_columns.rate, _columns.uses, _columns.minute)
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Key:
    id: str
    """It is the start of the key, and no secret."""
    name: str
    rate: int
    """Requests a minute; 0 for no limit."""
    created: datetime
    last_used: datetime | None
    revoked: datetime | None


@dataclass(frozen=True, slots=True)
class Use:
    rate: int
    wait_until: datetime | None
    """Set if this use is over the rate."""


def create_key(database: Database, name: str, rate: int) -> tuple[str, str]:
    """Its id, and the key itself. That has only letters and digits, as clients of CourtListener expect."""
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise CitegroundError(f"a key's name must have from 1 to {LONGEST_NAME} printable characters")
    id = f"cg{secrets.token_hex(3)}"
    secret = id + secrets.token_hex(32)
    with database.writing() as connection:
        values = {"id": id, "name": name, "digest": _digest(secret), "created": datetime.now(UTC), "rate": rate}
        connection.execute(api_keys.insert().values(**values, uses=0))
    return id, secret


def list_keys(database: Database) -> list[Key]:
    with database.reading() as connection:
        rows = connection.execute(select(api_keys).order_by(_columns.created)).all()
    return [
        Key(
            id=row.id,
            name=row.name,
            rate=row.rate,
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
    return meant[0]


def use_key(database: Database, secret: str, now: datetime) -> Use | None:
    """None for a key that is unknown or revoked. One statement counts the use, so all workers share the rate."""
    with database.writing() as connection:
        row = connection.execute(_USE, {"offered": _digest(secret), "now": int(now.timestamp() // 60)}).first()
    return Use(row.rate, _start_of(row.minute + 1) if 0 < row.rate < row.uses else None) if row else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _start_of(minute: int) -> datetime:
    return datetime.fromtimestamp(60 * minute, UTC)
