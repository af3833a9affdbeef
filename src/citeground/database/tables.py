"""The tables as they are now. A change here needs a revision under `migrations/`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
)

LONGEST_NAME = 200


class Moment(TypeDecorator[datetime]):
    """Kept in UTC, since SQLite has no time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("name", String(LONGEST_NAME), nullable=False),
    Column("digest", String(64), nullable=False, unique=True),
    Column("created", Moment, nullable=False),
    Column("revoked", Moment),
    Column("rate", Integer, nullable=False),
    # The latest minute since 1970 in which it was used, and how often.
    Column("minute", BigInteger),
    Column("uses", Integer, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("time", Moment, nullable=False, index=True),
    Column("policy", String(LONGEST_NAME), nullable=False),
    Column("model", String(LONGEST_NAME)),
    Column("query_type", String(LONGEST_NAME), nullable=False),
    Column("wrong", Integer, nullable=False),
    Column("suspect", Integer, nullable=False),
    Column("unchecked", Integer, nullable=False),
    Column("verified", Integer, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("blocked", Boolean, nullable=False),
    Column("requires_review", Boolean, nullable=False),
    Column("refused", Boolean, nullable=False),
    Column("confidence", Float),
    Column("repairs", Integer, nullable=False),
    Column("question", Text),
    Column("answer", Text),
)
