"""A memo keeps its files, each under its hash, and a version says which of them has its text.

Until now an upload was deleted once it had been read, so the only ones to move are those that still wait.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("versions", sa.Column("file", sa.JSON))
    op.execute(
        "CREATE TABLE waiting AS SELECT uploads.memo, file_hash, name, data "
        "FROM uploads JOIN versions ON versions.memo = uploads.memo AND number = 1"
    )
    op.drop_table("uploads")
    op.create_table(
        "uploads",
        sa.Column("memo", sa.String(32), nullable=False),
        sa.Column("hash", sa.String(64), nullable=False),
        sa.Column("name", sa.String(200), nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("memo", "hash", name="pk_uploads"),
        sa.ForeignKeyConstraint(["memo"], ["memos.id"], name="fk_uploads_memo", ondelete="CASCADE"),
    )
    op.execute("INSERT INTO uploads (memo, hash, name, data) SELECT memo, file_hash, name, data FROM waiting")
    op.drop_table("waiting")
