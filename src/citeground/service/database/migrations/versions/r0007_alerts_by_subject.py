"""An alert is of a model or a query type, and recovers. A spot check keeps its judgement, and an event its trace id."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("events", sa.Column("trace_id", sa.Text))
    op.add_column("spot_checks", sa.Column("judgement", sa.JSON))
    op.add_column("alerts", sa.Column("dimension", sa.String(16), nullable=False, server_default=""))
    op.add_column("alerts", sa.Column("rule", sa.String(32)))
    op.add_column("alerts", sa.Column("recovered", sa.DateTime))
    op.add_column("alerts", sa.Column("recovery", sa.Text))
    op.execute("UPDATE alerts SET dimension = 'query_type' WHERE kind = 'failures'")
    op.execute("UPDATE alerts SET dimension = 'corpus' WHERE kind = 'stale-corpus'")
