"""Find the thresholds that are breached, and keep one alert for each episode of a breach."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Row, select

from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import alerts
from citeground.service.database.tokens import new_id
from citeground.service.monitoring.rates import Counts, days_until, percent, totals
from citeground.service.monitoring.settings import Thresholds

QUIET = timedelta(hours=24)
"""So long without a breach ends an episode. A rate that hovers at its threshold thus alerts once."""
WARNING, CRITICAL = "warning", "critical"
_DAYS_OF_BASELINE = 28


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Breach:
    kind: str
    subject: str = ""
    severity: str = WARNING
    message: str
    value: float
    threshold: float
    has_sample: bool = True
    """Without the least sample, it can prolong an episode but not begin one."""


def breaches(connection: Connection, limits: Thresholds, today: date, corpus_date: date) -> Iterator[Breach]:
    window = days_until(today, limits.window_days)
    by_type = totals(connection, window, "query_type")
    recent = Counts.of_all(by_type.values())
    earlier = Counts.of_all(totals(connection, days_until(window[0] - timedelta(days=1), _DAYS_OF_BASELINE)).values())
    of_rates = chain(
        *(_failures(query_type, counts, limits) for query_type, counts in by_type.items()),
        _verification(recent, limits),
        _refusals(recent, limits),
        _unchecked(recent, earlier, limits),
    )
    period = f"In the last {limits.window_days} days" if limits.window_days > 1 else "Today"
    yield from (replace(breach, message=f"{period}, {breach.message}") for breach in of_rates)
    if (age := (today - corpus_date).days) > limits.stale_days:
        message = f"The corpus dates from {corpus_date}, {age} days ago; run citeground corpus update."
        yield Breach(kind="stale-corpus", message=message, value=age, threshold=limits.stale_days)


def _failures(query_type: str, counts: Counts, limits: Thresholds) -> Iterator[Breach]:
    if (rate := counts.failure.rate or 0) > limits.failures:
        yield Breach(
            kind="failures",
            subject=query_type,
            message=f"failures for “{query_type}” are at {percent(rate)} of {counts.checked:,} checked citations, "
            f"over {percent(limits.failures)}.",
            value=rate,
            threshold=limits.failures,
            has_sample=counts.checked >= limits.least_citations,
        )


def _verification(counts: Counts, limits: Thresholds) -> Iterator[Breach]:
    for severity, least in (WARNING, limits.verification_warning), (CRITICAL, limits.verification_critical):
        if (rate := counts.verification.rate) is not None and rate < least:
            yield Breach(
                kind=f"verification-{severity}",
                severity=severity,
                message=f"verification is at {percent(rate)} of {counts.checked:,} checked citations, "
                f"under {percent(least)}.",
                value=rate,
                threshold=least,
                has_sample=counts.checked >= limits.least_citations,
            )


def _refusals(counts: Counts, limits: Thresholds) -> Iterator[Breach]:
    if (rate := counts.refusal.rate or 0) > limits.refusals:
        yield Breach(
            kind="refusals",
            message=f"refusals are at {percent(rate)} of {counts.answers:,} queries, over {percent(limits.refusals)}.",
            value=rate,
            threshold=limits.refusals,
            has_sample=counts.answers >= limits.least_answers,
        )


def _unchecked(recent: Counts, earlier: Counts, limits: Thresholds) -> Iterator[Breach]:
    now, then = recent.unchecked_share, earlier.unchecked_share
    if now.rate is not None and then.rate is not None and now.rate - then.rate > limits.unchecked_rise:
        yield Breach(
            kind="unchecked-rising",
            message=f"the unchecked share has risen from {percent(then.rate)} to {percent(now.rate)} "
            f"of {now.whole:,} citations.",
            value=now.rate,
            threshold=then.rate + limits.unchecked_rise,
            has_sample=min(now.whole, then.whole) >= limits.least_citations,
        )
