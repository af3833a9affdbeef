"""Accounts, memos and their review, the audit log, and monitoring."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_SUM_THE_EVENTS = """
    INSERT INTO days (day, query_type, model, coverage, answers, refused, blocked, wrong, suspect, unchecked, verified)
    SELECT date(time), query_type, coalesce(model, ''),
        CASE WHEN confidence IS NULL THEN 'not measured' WHEN confidence < 0.59 THEN 'low'
            WHEN confidence < 0.75 THEN 'medium' ELSE 'high' END,
        count(*), sum(CAST(refused AS INTEGER)), sum(CAST(blocked AS INTEGER)),
        sum(wrong), sum(suspect), sum(unchecked), sum(verified)
    FROM events GROUP BY 1, 2, 3, 4
"""
_APPEND_ONLY = {
    "sqlite": [
        f"CREATE TRIGGER audit_log_no_{statement} BEFORE {statement} ON audit_log "
        "BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END"
        for statement in ("update", "delete")
    ],
    "postgresql": [
        "CREATE FUNCTION audit_log_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION 'the audit log is append-only'; END $$",
        "CREATE TRIGGER audit_log_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log "
        "FOR EACH STATEMENT EXECUTE FUNCTION audit_log_refuse()",
    ],
}


def upgrade() -> None:
    op.add_column("api_keys", sa.Column("owner", sa.String(200)))
    op.add_column("events", sa.Column("memo", sa.String(32)))
    _create_tables()
    for statement in _SUM_THE_EVENTS, *_APPEND_ONLY[op.get_bind().dialect.name]:
        op.execute(statement)


def _create_tables() -> None:
    op.create_table(
        "alerts",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("subject", sa.String(200), nullable=False),
        sa.Column("severity", sa.String(16), nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("value", sa.Float, nullable=False),
        sa.Column("threshold", sa.Float, nullable=False),
        sa.Column("started", sa.DateTime, nullable=False),
        sa.Column("last_seen", sa.DateTime, nullable=False),
        sa.Column("ended", sa.DateTime),
        sa.Column("due", sa.DateTime),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_alerts"),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("address", sa.String(200), nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
    )
    op.create_table(
        "audit_log",
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("time", sa.String(32), nullable=False),
        sa.Column("actor", sa.String(200), nullable=False),
        sa.Column("action", sa.String(32), nullable=False),
        sa.Column("memo", sa.String(32)),
        sa.Column("version", sa.Integer),
        sa.Column("model", sa.String(200)),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("previous", sa.String(64), nullable=False),
        sa.Column("hash", sa.String(64), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_audit_log"),
    )
    op.create_index("ix_audit_log_memo", "audit_log", ["memo"])
    op.create_table(
        "days",
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("query_type", sa.String(200), nullable=False),
        sa.Column("model", sa.String(200), nullable=False),
        sa.Column("coverage", sa.String(16), nullable=False),
        sa.Column("answers", sa.BigInteger, nullable=False),
        sa.Column("refused", sa.BigInteger, nullable=False),
        sa.Column("blocked", sa.BigInteger, nullable=False),
        sa.Column("wrong", sa.BigInteger, nullable=False),
        sa.Column("suspect", sa.BigInteger, nullable=False),
        sa.Column("unchecked", sa.BigInteger, nullable=False),
        sa.Column("verified", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("day", "query_type", "model", "coverage", name="pk_days"),
    )
    op.create_table(
        "users",
        sa.Column("name", sa.String(200), nullable=False),
        sa.Column("full_name", sa.String(200), nullable=False),
        sa.Column("is_attorney", sa.Boolean, nullable=False),
        sa.Column("is_admin", sa.Boolean, nullable=False),
        sa.Column("is_active", sa.Boolean, nullable=False),
        sa.Column("knows_limits", sa.Boolean, nullable=False),
        sa.Column("password", sa.String(200)),
        sa.PrimaryKeyConstraint("name", name="pk_users"),
    )
    op.create_table(
        "invitations",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("person", sa.String(200)),
        sa.Column("expires", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_invitations"),
        sa.ForeignKeyConstraint(["person"], ["users.name"], "fk_invitations_person"),
    )
    op.create_table(
        "memos",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("title", sa.String(200), nullable=False),
        sa.Column("author", sa.String(200), nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("question", sa.Text),
        sa.Column("model", sa.String(200)),
        sa.Column("as_of", sa.Date),
        sa.Column("forum", sa.String(200)),
        sa.Column("is_high_stakes", sa.Boolean, nullable=False),
        sa.Column("opts_in", sa.Boolean, nullable=False),
        sa.Column("retrieval", sa.JSON, nullable=False),
        sa.Column("salt", sa.String(64), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_memos"),
        sa.ForeignKeyConstraint(["author"], ["users.name"], "fk_memos_author"),
    )
    op.create_table(
        "sessions",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("person", sa.String(200), nullable=False),
        sa.Column("expires", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_sessions"),
        sa.ForeignKeyConstraint(["person"], ["users.name"], "fk_sessions_person"),
    )
    op.create_table(
        "incidents",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("origin", sa.String(16), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("event", sa.String(32)),
        sa.Column("memo", sa.String(32)),
        sa.Column("model", sa.String(200)),
        sa.Column("query_type", sa.String(200)),
        sa.Column("reporter", sa.String(200)),
        sa.Column("resolver", sa.String(200)),
        sa.Column("resolved", sa.DateTime),
        sa.Column("resolution", sa.Text),
        sa.Column("citation", sa.Text),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("context", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_incidents"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_incidents_memo", ondelete="CASCADE"),
    )
    op.create_index("ix_incidents_memo", "incidents", ["memo"])
    op.create_index("ix_incidents_origin_time", "incidents", ["origin", "time"])
    op.create_index("ix_incidents_resolved_time", "incidents", ["resolved", "time"])
    op.create_table(
        "jobs",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("claim", sa.String(32)),
        sa.Column("due", sa.DateTime, nullable=False),
        sa.Column("starts", sa.Integer, nullable=False),
        sa.Column("stage", sa.String(200), nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("memo", name="pk_jobs"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_jobs_memo", ondelete="CASCADE"),
    )
    op.create_table(
        "members",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("person", sa.String(200), nullable=False),
        sa.PrimaryKeyConstraint("memo", "person", name="pk_members"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_members_memo", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["users.name"], "fk_members_person"),
    )
    op.create_index("ix_members_person", "members", ["person"])
    op.create_table(
        "spot_checks",
        sa.Column("event", sa.String(32), nullable=False),
        sa.Column("week", sa.Date, nullable=False),
        sa.Column("memo", sa.String(32)),
        sa.Column("judge", sa.String(200)),
        sa.Column("judged", sa.DateTime),
        sa.Column("accurate", sa.Integer),
        sa.Column("misstated", sa.Integer),
        sa.Column("found", sa.Integer),
        sa.Column("missed", sa.Integer),
        sa.PrimaryKeyConstraint("event", name="pk_spot_checks"),
        sa.ForeignKeyConstraint(["event"], ["events.id"], "fk_spot_checks_event"),
        sa.ForeignKeyConstraint(["judge"], ["users.name"], "fk_spot_checks_judge"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_spot_checks_memo", ondelete="CASCADE"),
    )
    op.create_index("ix_spot_checks_week", "spot_checks", ["week"])
    op.create_table(
        "uploads",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("name", sa.String(200), nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("memo", name="pk_uploads"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_uploads_memo", ondelete="CASCADE"),
    )
    op.create_table(
        "versions",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("origin", sa.String(16), nullable=False),
        sa.Column("editor", sa.String(200), nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("failure", sa.Text),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("wrong", sa.Integer, nullable=False),
        sa.Column("suspect", sa.Integer, nullable=False),
        sa.Column("unchecked", sa.Integer, nullable=False),
        sa.Column("verified", sa.Integer, nullable=False),
        sa.Column("file_hash", sa.String(64)),
        sa.Column("text_hash", sa.String(64)),
        sa.Column("summary", sa.JSON),
        sa.Column("certificate", sa.JSON),
        sa.Column("layout", sa.JSON),
        sa.Column("text", sa.Text),
        sa.PrimaryKeyConstraint("memo", "number", name="pk_versions"),
        sa.ForeignKeyConstraint(["editor"], ["users.name"], "fk_versions_editor"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], "fk_versions_memo", ondelete="CASCADE"),
    )
    op.create_table(
        "items",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("section", sa.Integer, nullable=False),
        sa.Column("verdict", sa.String(16), nullable=False),
        sa.Column("whole_start", sa.Integer),
        sa.Column("whole_end", sa.Integer),
        sa.Column("subject", sa.String(64), nullable=False),
        sa.Column("fingerprint", sa.String(64), nullable=False),
        sa.Column("decision", sa.String(16)),
        sa.Column("reason", sa.Text),
        sa.Column("replacement", sa.Text),
        sa.Column("decider", sa.String(200)),
        sa.Column("decided", sa.DateTime),
        sa.Column("evidence", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("memo", "version", "number", name="pk_items"),
        sa.ForeignKeyConstraint(["decider"], ["users.name"], "fk_items_decider"),
        sa.ForeignKeyConstraint(
            ["memo", "version"], ["versions.memo", "versions.number"], "fk_items_memo_version", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "sections",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("signer", sa.String(200)),
        sa.Column("signed", sa.DateTime),
        sa.PrimaryKeyConstraint("memo", "version", "number", name="pk_sections"),
        sa.ForeignKeyConstraint(
            ["memo", "version"], ["versions.memo", "versions.number"], "fk_sections_memo_version", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["signer"], ["users.name"], "fk_sections_signer"),
    )
