"""The downloads that were added to a memo."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "authorities",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("adder", sa.String(200), nullable=False),
        sa.Column("added", sa.DateTime, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary),
        sa.Column("download", sa.JSON),
        sa.PrimaryKeyConstraint("memo", "id", name="pk_authorities"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], name="fk_authorities_memo", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["adder"], ["users.name"], name="fk_authorities_adder"),
    )
