"""What the dashboard shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, case, select

from citeground.service.accounts.users import User
from citeground.service.database.tables.monitoring import events
from citeground.service.monitoring.alerts import open_alerts
from citeground.service.monitoring.breaches import Reading, signals
from citeground.service.monitoring.charts import Chart, chart
from citeground.service.monitoring.incidents import reports_since
from citeground.service.monitoring.rates import Counts, Share, daily, days_until
from citeground.service.monitoring.settings import Monitoring, Thresholds
from citeground.service.monitoring.spot_checks import WEEK, Week, monday_of, weeks
from citeground.service.monitoring.visibility import may_read

_MOST_LINES, _MOST_ROWS, _WEEKS = 6, 100, 12
_NEWEST, _MOST_BLOCKED = 2000, 10
_Series = dict[str, dict[date, Counts]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rates:
    whole: Counts
    reports: Share
    groups: dict[str, Counts]
    """Those in trouble first, and then the largest."""
    lines: list[str]
    """The groups that the charts draw, in their order."""
    charts: dict[str, Chart]


@dataclass(frozen=True, slots=True, kw_only=True)
class Quality:
    weeks: dict[date, Week]
    charts: dict[str, Chart]


def rates(connection: Connection, settings: Monitoring, today: date, how_many_days: int, by: str | None) -> Rates:
    period, limits = days_until(today, how_many_days), settings.alerts
    alerting = {row.subject for row in open_alerts(connection) if row.dimension == by}
    ranked = _ranked(daily(connection, period, by), alerting, limits)
    series = {name or f"({'not named' if by else 'all answers'})": own for name, own in ranked.items()}
    groups = {name: Counts.of_all(own.values()) for name, own in _first(series, _MOST_ROWS).items()}
    whole, lines = Counts.of_all(groups.values()), _first(series, _MOST_LINES)
    marks = {
        "verification": {},
        "doubted": {"warning": 1 - limits.verification_warning, "critical": 1 - limits.verification_critical},
        "failure": {"alert": limits.failures},
        "unchecked_share": {"alert": limits.unchecked},
        "blocked_share": {"alert": limits.blocked},
        "refusal": {"alert": limits.refusals},
    }
    charts = {
        rate: chart({name: _of_each(own, rate) for name, own in lines.items()}, period, drawn)
        for rate, drawn in marks.items()
    }
    reports = Share(reports_since(connection, period[0]), whole.answers)
    return Rates(whole=whole, reports=reports, groups=groups, lines=list(lines), charts=charts)


def lately_blocked(connection: Connection, user: User) -> Sequence[Row[Any]]:
    """Only the newest events are read, so the time does not grow with the table."""
    at_fault = case((may_read(user, events.c.memo), events.c.at_fault)).label("at_fault")
    shown = events.c.id, events.c.time, events.c.model, events.c.query_type, events.c.rules, at_fault
    newest = select(*shown, events.c.blocked, events.c.memo).order_by(events.c.time.desc()).limit(_NEWEST).subquery()
    blocked = select(newest).where(newest.c.blocked, newest.c.memo.is_(None))
    return connection.execute(blocked.order_by(newest.c.time.desc()).limit(_MOST_BLOCKED)).all()


def quality(connection: Connection, settings: Monitoring, today: date) -> Quality:
    period = [monday_of(today) - back * WEEK for back in reversed(range(_WEEKS))]
    found = weeks(connection, period[0])
    charts = {
        rate: chart({rate: _of_each(found, rate)}, period, {"target": getattr(settings.targets, rate)})
        for rate in ("accuracy", "recall")
    }
    return Quality(weeks=dict(sorted(found.items(), reverse=True)), charts=charts)


def _of_each(by_day: Mapping[date, Counts | Week], rate: str) -> dict[date, Share]:
    return {day: getattr(counts, rate) for day, counts in by_day.items()}


def _ranked(series: _Series, alerting: set[str], limits: Thresholds) -> _Series:
    def place(name: str) -> tuple[bool, float, int, str]:
        counts = Counts.of_all(series[name].values())
        readings = (Reading.of(each, counts, each.limit) for each in signals(limits) if each.limit is not None)
        trouble = max((each.evidence for each in readings if each.is_sure), default=0)
        return name not in alerting, -trouble, -counts.answers, name

    return {name: series[name] for name in sorted(series, key=place)}


def _first(series: _Series, most: int) -> _Series:
    """Clients choose the names, so there can be any number. The last ones are summed."""
    names = list(series)
    shown = {name: series[name] for name in (names if len(names) <= most else names[: most - 1])}
    if rest := [series[name] for name in names[len(shown) :]]:
        days = {day for own in rest for day in own}
        shown[f"({len(rest):,} others)"] = {day: Counts.of_all(own[day] for own in rest if day in own) for day in days}
    return shown
