"""One alert for each episode of a breach."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, select

from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import alerts
from citeground.service.database.tokens import new_id
from citeground.service.monitoring.breaches import breaches
from citeground.service.monitoring.settings import Thresholds

QUIET = timedelta(hours=24)
"""So long without a breach ends an episode. A rate that hovers at its threshold thus alerts once."""


def evaluate(database: Database, limits: Thresholds, now: datetime, corpus_date: date) -> None:
    with database.writing() as connection:
        episodes = {(row.kind, row.subject): row for row in open_alerts(connection)}
        for breach in breaches(connection, limits, now.date(), corpus_date):
            values = asdict(breach) | {"last_seen": now}
            has_sample = values.pop("has_sample")
            if episode := episodes.pop((breach.kind, breach.subject), None):
                connection.execute(alerts.update().where(alerts.c.id == episode.id), values)
            elif has_sample:
                due = now if limits.webhook else None
                connection.execute(alerts.insert().values(id=new_id(), started=now, due=due, tries=0, **values))
        for episode in (each for each in episodes.values() if now - each.last_seen >= QUIET):
            connection.execute(alerts.update().where(alerts.c.id == episode.id).values(ended=episode.last_seen))


def open_alerts(connection: Connection) -> Sequence[Row[Any]]:
    """The critical first."""
    query = select(alerts).where(alerts.c.ended.is_(None))
    return connection.execute(query.order_by(alerts.c.severity, alerts.c.started.desc(), alerts.c.kind)).all()


def past_alerts(connection: Connection, most: int) -> Sequence[Row[Any]]:
    query = select(alerts).where(alerts.c.ended.is_not(None))
    return connection.execute(query.order_by(alerts.c.ended.desc()).limit(most)).all()
