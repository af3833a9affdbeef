"""The audit log. Triggers refuse to change or delete a row."""

from sqlalchemy import Column, Integer, Table

from citeground.service.database.columns import Name, Words, metadata

audit_log = Table(
    "audit_log",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    # The time and the details are text, so that they are read back exactly as they were hashed.
    Column("time", Name(32), nullable=False),
    Column("actor", Name, nullable=False),
    Column("action", Name(32), nullable=False),
    Column("memo", Name(32), index=True),
    Column("version", Integer),
    Column("model", Name),
    Column("details", Words, nullable=False),
    Column("previous", Name(64), nullable=False),
    Column("hash", Name(64), nullable=False),
)
