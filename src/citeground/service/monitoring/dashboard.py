"""What the dashboard shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, select

from citeground.service.database.tables.monitoring import events
from citeground.service.monitoring.charts import Chart, chart
from citeground.service.monitoring.incidents import reports_since
from citeground.service.monitoring.rates import Counts, Share, daily, days_until
from citeground.service.monitoring.settings import Monitoring
from citeground.service.monitoring.spot_checks import WEEK, Week, monday_of, weeks

_MOST_LINES, _WEEKS = 6, 12
_NEWEST, _MOST_BLOCKED = 2000, 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Rates:
    whole: Counts
    reports: Share
    groups: dict[str, Counts]
    """In the order of the charts' lines."""
    charts: dict[str, Chart]


@dataclass(frozen=True, slots=True, kw_only=True)
class Quality:
    weeks: dict[date, Week]
    charts: dict[str, Chart]


def rates(connection: Connection, settings: Monitoring, today: date, how_many_days: int, by: str | None) -> Rates:
    period, limits = days_until(today, how_many_days), settings.alerts
    series = _largest(daily(connection, period, by), "not named" if by else "all answers")
    groups = {name: Counts.of_all(own.values()) for name, own in series.items()}
    whole = Counts.of_all(groups.values())
    lines = {
        "verification": {"warning": limits.verification_warning, "critical": limits.verification_critical},
        "failure": {"alert": limits.failures},
        "unchecked_share": {},
        "refusal": {"alert": limits.refusals},
    }
    charts = {
        rate: chart({name: _of_each(own, rate) for name, own in series.items()}, period, drawn)
        for rate, drawn in lines.items()
    }
    reports = Share(reports_since(connection, period[0]), whole.answers)
    return Rates(whole=whole, reports=reports, groups=groups, charts=charts)


def lately_blocked(connection: Connection) -> Sequence[Row[Any]]:
    """With no word of an answer. Only the newest events are read, so the time does not grow with the table."""
    shown = events.c.id, events.c.time, events.c.model, events.c.query_type, events.c.rules
    newest = select(*shown, events.c.blocked, events.c.memo).order_by(events.c.time.desc()).limit(_NEWEST).subquery()
    blocked = select(newest).where(newest.c.blocked, newest.c.memo.is_(None))
    return connection.execute(blocked.order_by(newest.c.time.desc()).limit(_MOST_BLOCKED)).all()


def quality(connection: Connection, settings: Monitoring, today: date) -> Quality:
    period = [monday_of(today) - back * WEEK for back in range(_WEEKS, 0, -1)]
    found = weeks(connection, period[0])
    charts = {
        rate: chart({rate: _of_each(found, rate)}, period, {"target": getattr(settings.targets, rate)})
        for rate in ("accuracy", "recall")
    }
    return Quality(weeks=dict(sorted(found.items(), reverse=True)), charts=charts)


def _of_each(by_day: Mapping[date, Counts | Week], rate: str) -> dict[date, Share]:
    return {day: getattr(counts, rate) for day, counts in by_day.items()}


def _largest(series: dict[str, dict[date, Counts]], for_no_name: str) -> dict[str, dict[date, Counts]]:
    """Clients choose the names, so there can be any number. The small ones are summed."""
    ranked = sorted(series, key=lambda name: (-sum(counts.answers for counts in series[name].values()), name))
    shown = ranked if len(ranked) <= _MOST_LINES else ranked[: _MOST_LINES - 1]
    largest = {name or f"({for_no_name})": series[name] for name in shown}
    if rest := [series[name] for name in ranked[len(shown) :]]:
        days = {day for own in rest for day in own}
        largest[f"({len(rest):,} others)"] = {
            day: Counts.of_all(own[day] for own in rest if day in own) for day in days
        }
    return largest
