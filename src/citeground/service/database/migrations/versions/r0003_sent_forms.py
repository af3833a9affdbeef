"""Receipts for the forms that were sent, and the session that each form belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("token_digest", sa.String(64)))
    op.create_table(
        "receipts",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("answer", sa.LargeBinary),
        sa.PrimaryKeyConstraint("digest", name="pk_receipts"),
    )
