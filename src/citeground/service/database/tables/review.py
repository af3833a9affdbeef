"""Memos and their review. Deleting a memo deletes all the rest."""

from sqlalchemy import JSON, Boolean, Column, Date, ForeignKey, ForeignKeyConstraint, Integer, LargeBinary, Table
from sqlalchemy.schema import SchemaItem

from citeground.service.database.columns import Moment, Name, Words, metadata


def _of_a_memo() -> Column[str]:
    return Column("memo", Name(32), ForeignKey("memos.id", ondelete="CASCADE"), primary_key=True)


def _part_of_a_version() -> list[SchemaItem]:
    return [
        Column("memo", Name(32), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("number", Integer, primary_key=True),
        ForeignKeyConstraint(["memo", "version"], ["versions.memo", "versions.number"], ondelete="CASCADE"),
        Column("title", Words, nullable=False),
        Column("start", Integer, nullable=False),
        Column("end", Integer, nullable=False),
        # The version's revision when this last changed.
        Column("revision", Integer, nullable=False),
    ]


memos = Table(
    "memos",
    metadata,
    Column("id", Name(32), primary_key=True),
    Column("title", Name, nullable=False),
    Column("author", Name, ForeignKey("users.name"), nullable=False),
    Column("created", Moment, nullable=False),
    Column("version", Integer, nullable=False),
    Column("question", Words),
    Column("model", Name),
    Column("as_of", Date),
    Column("forum", Name),
    Column("is_high_stakes", Boolean, nullable=False),
    Column("opts_in", Boolean, nullable=False),
    Column("retrieval", JSON, nullable=False),
    # Keys the audit log's hashes of short texts, which could otherwise be guessed after a purge.
    Column("salt", Name(64), nullable=False),
)

members = Table(
    "members",
    metadata,
    _of_a_memo(),
    Column("person", Name, ForeignKey("users.name"), primary_key=True, index=True),
)

versions = Table(
    "versions",
    metadata,
    _of_a_memo(),
    Column("number", Integer, primary_key=True),
    Column("origin", Name(16), nullable=False),
    Column("editor", Name, ForeignKey("users.name"), nullable=False),
    Column("created", Moment, nullable=False),
    Column("state", Name(16), nullable=False),
    Column("failure", Words),
    # Counts every decision and sign-off, so that a form can say what its sender had seen.
    Column("revision", Integer, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("wrong", "suspect", "unchecked", "verified")),
    Column("file_hash", Name(64)),
    Column("file", JSON(none_as_null=True)),
    Column("text_hash", Name(64)),
    Column("summary", JSON(none_as_null=True)),
    Column("certificate", JSON(none_as_null=True)),
    Column("layout", JSON(none_as_null=True)),
    Column("text", Words),
)

# Each file as it was uploaded, and each copy of it that has corrections.
uploads = Table(
    "uploads",
    metadata,
    _of_a_memo(),
    Column("hash", Name(64), primary_key=True),
    Column("name", Name, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

authorities = Table(
    "authorities",
    metadata,
    _of_a_memo(),
    Column("id", Name(32), primary_key=True),
    Column("name", Words, nullable=False),
    Column("adder", Name, ForeignKey("users.name"), nullable=False),
    Column("added", Moment, nullable=False),
    # An upload has its bytes, and a size of 0. Once it is read, each file in it has a row with its download instead.
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary),
    Column("download", JSON(none_as_null=True)),
)

jobs = Table(
    "jobs",
    metadata,
    _of_a_memo(),
    Column("claim", Name(32)),
    # When any worker may take it: at once for a new job, and when its claim lapses for one that was begun.
    Column("due", Moment, nullable=False),
    Column("starts", Integer, nullable=False),
    Column("stage", Name, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
)

sections = Table(
    "sections",
    metadata,
    *_part_of_a_version(),
    Column("signer", Name, ForeignKey("users.name")),
    Column("signed", Moment),
)

items = Table(
    "items",
    metadata,
    *_part_of_a_version(),
    Column("section", Integer, nullable=False),
    Column("verdict", Name(16), nullable=False),
    # What a correction replaces; null for a finding on the whole document.
    Column("whole_start", Integer),
    Column("whole_end", Integer),
    Column("subject", Name(64), nullable=False),
    Column("decision", Name(16)),
    Column("reason", Words),
    Column("replacement", Words),
    Column("decider", Name, ForeignKey("users.name")),
    Column("decided", Moment),
    Column("evidence", JSON, nullable=False),
)
