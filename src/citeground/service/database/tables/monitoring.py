"""The guard's events, and what is made of them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Float, ForeignKey, Index, Integer, Table

from citeground.service.database.columns import Moment, Name, Words, metadata

VERDICTS = ("wrong", "suspect", "unchecked", "verified")
COUNTS = ("answers", "refused", "blocked", *VERDICTS)

events = Table(
    "events",
    metadata,
    Column("id", Name(32), primary_key=True),
    Column("time", Moment, nullable=False, index=True),
    Column("policy", Name, nullable=False),
    Column("model", Name),
    Column("query_type", Name, nullable=False),
    *(Column(name, Integer, nullable=False) for name in VERDICTS),
    Column("rules", JSON, nullable=False),
    *(Column(name, Boolean, nullable=False) for name in ("blocked", "requires_review", "refused")),
    Column("confidence", Float),
    Column("repairs", Integer, nullable=False),
    Column("question", Words),
    Column("answer", Words),
    # A memo's event has no text of its own, and outlives the memo.
    Column("memo", Name(32)),
    Column("trace_id", Words),
    Column("at_fault", JSON(none_as_null=True)),
)

# Summed as events come, so that no chart or alert reads the events themselves.
days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("query_type", Name, primary_key=True),
    Column("model", Name, primary_key=True),
    Column("coverage", Name(16), primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in COUNTS),
)

alerts = Table(
    "alerts",
    metadata,
    Column("id", Name(32), primary_key=True),
    Column("kind", Name(32), nullable=False),
    Column("subject", Name, nullable=False),
    Column("severity", Name(16), nullable=False),
    Column("message", Words, nullable=False),
    Column("value", Float, nullable=False),
    Column("threshold", Float, nullable=False),
    Column("started", Moment, nullable=False),
    Column("last_seen", Moment, nullable=False),
    Column("ended", Moment),
    # When to try the webhook next; null if there is none, or once it has answered.
    Column("due", Moment),
    Column("tries", Integer, nullable=False),
    # What the subject is: "model", "query_type" or "corpus"; empty for all answers.
    Column("dimension", Name(16), nullable=False, server_default=""),
    Column("rule", Name(32)),
    Column("recovered", Moment),
    Column("recovery", Words),
)

incidents = Table(
    "incidents",
    metadata,
    Column("id", Name(32), primary_key=True),
    Column("time", Moment, nullable=False),
    Column("origin", Name(16), nullable=False),
    Column("kind", Name(16), nullable=False),
    Column("event", Name(32)),
    Column("memo", Name(32), ForeignKey("memos.id", ondelete="CASCADE"), index=True),
    Column("model", Name),
    Column("query_type", Name),
    Column("reporter", Name),
    Column("resolver", Name),
    Column("resolved", Moment),
    Column("resolution", Words),
    Column("citation", Words),
    Column("description", Words, nullable=False),
    Column("context", Words),
    Index(None, "origin", "time"),
    Index(None, "resolved", "time"),
)

spot_checks = Table(
    "spot_checks",
    metadata,
    Column("event", Name(32), ForeignKey("events.id"), primary_key=True),
    # The Monday of the week in which the answer was given.
    Column("week", Date, nullable=False, index=True),
    Column("memo", Name(32), ForeignKey("memos.id", ondelete="CASCADE")),
    Column("judge", Name, ForeignKey("users.name")),
    Column("judged", Moment),
    *(Column(name, Integer) for name in ("accurate", "misstated", "found", "missed")),
    # Places in the answer and none of its words, since the row outlives a purged memo.
    Column("judgement", JSON(none_as_null=True)),
)
