"""Drop each item's fingerprint, which was a hash of its messages.

A decision is now matched to the next version by the rules and evidence that are stored beside it, so none is lost.
"""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("items") as items:
        items.drop_column("fingerprint")
