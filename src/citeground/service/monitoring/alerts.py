"""Keep one alert for each model or query type in breach, from the first sign until it has recovered."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from sqlalchemy import Connection, Row, func, select

from citeground.model.finding import Rule
from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import alerts, events
from citeground.service.database.tokens import new_id
from citeground.service.monitoring.breaches import ALL, Breach, Reading, Subject, Traffic, signals
from citeground.service.monitoring.rates import percent
from citeground.service.monitoring.runs import Run, runs
from citeground.service.monitoring.settings import Thresholds

QUIET = timedelta(hours=24)
"""So long without a breach ends an episode. A rate that hovers at its threshold thus alerts once."""
WARNING, CRITICAL = "warning", "critical"
_CORPUS = Subject("corpus")
_READ_FOR_A_RULE = 500
_WORDS = {
    "failures": "{rate} of {whole:,} checked citations are wrong",
    "verification": "{rate} of {whole:,} checked citations are wrong or suspect",
    "unchecked": "{rate} of {whole:,} citations could not be checked",
    "unchecked-rising": "{rate} of {whole:,} citations could not be checked",
    "refusals": "{rate} of {whole:,} queries were refused",
    "blocked": "{rate} of {whole:,} answers were blocked",
}
_OF_UNCHECKED = {
    Rule.NOT_COVERED,
    Rule.LOOKUP_FAILED,
    Rule.DETAIL_UNCHECKED,
    Rule.QUOTE_UNCHECKED,
    Rule.SUBSECTION_UNCHECKED,
}
_SHOWN_BY = {
    "failures": events.c.wrong > 0,
    "verification": events.c.wrong + events.c.suspect > 0,
    "unchecked": events.c.unchecked > 0,
    "unchecked-rising": events.c.unchecked > 0,
    "refusals": events.c.refused,
    "blocked": events.c.blocked,
}


def evaluate(database: Database, limits: Thresholds, now: datetime, corpus_date: date) -> None:
    with database.reading() as connection:
        traffic, episodes = Traffic(connection, limits, now.date()), _episodes(open_alerts(connection))
        over = {
            subject: breaches
            for subject, breaches in traffic.breaches({key: _signal_of(row) for key, row in episodes.items()}).items()
            if subject in episodes or any(each.may_begin for each in breaches)
        }
        sudden = _own_runs(runs(connection, limits, traffic.days[0]), over, episodes)
        found = {
            subject: _describe(connection, traffic, subject, over.get(subject, []), sudden.get(subject))
            for subject in over | sudden
        }
    if (age := (now.date() - corpus_date).days) > limits.stale_days:
        message = f"The corpus dates from {corpus_date}, {age} days ago; run citeground corpus update."
        found[_CORPUS] = {"kind": "stale-corpus", "severity": WARNING, "message": message}
        found[_CORPUS] |= {"value": age, "threshold": limits.stale_days}
    to_tell = {"due": now if limits.webhook else None, "tries": 0}
    with database.writing() as connection:
        episodes = _episodes(rows := open_alerts(connection))
        for row in rows:
            subject = subject_of(row)
            if episodes[subject] is not row:
                # An upgraded database can have an alert for each rate of one subject.
                change = {"ended": row.last_seen}
            elif values := found.get(subject):
                change = values | {"last_seen": now, "recovered": None, "recovery": None}
                if row.severity == CRITICAL:
                    change["severity"] = CRITICAL
                elif values["severity"] == CRITICAL:
                    change |= to_tell
            else:
                words = f"The corpus dates from {corpus_date}." if subject == _CORPUS else _recovery(traffic, row)
                change = {"recovered": row.recovered or now, "recovery": words}
                if now - row.last_seen >= QUIET:
                    change |= {"ended": row.last_seen} | to_tell
            connection.execute(alerts.update().where(alerts.c.id == row.id), change)
        for subject in (each for each in found if each not in episodes):
            new = {"id": new_id(), "dimension": subject.dimension, "subject": subject.name}
            connection.execute(alerts.insert(), new | {"started": now, "last_seen": now} | to_tell | found[subject])


def open_alerts(connection: Connection) -> Sequence[Row[Any]]:
    """The critical first, and those that have recovered last."""
    order = alerts.c.recovered.is_not(None), alerts.c.severity, alerts.c.started.desc(), alerts.c.kind
    return connection.execute(select(alerts).where(alerts.c.ended.is_(None)).order_by(*order)).all()


def firing_alerts(connection: Connection) -> list[Row[Any]]:
    return [row for row in open_alerts(connection) if not row.recovered]


def past_alerts(connection: Connection, most: int) -> Sequence[Row[Any]]:
    query = select(alerts).where(alerts.c.ended.is_not(None))
    return connection.execute(query.order_by(alerts.c.ended.desc()).limit(most)).all()


def subject_of(alert: Row[Any]) -> Subject:
    return Subject(alert.dimension, alert.subject)


def _episodes(rows: Sequence[Row[Any]]) -> dict[Subject, Row[Any]]:
    return {subject_of(row): row for row in reversed(rows)}


def _signal_of(alert: Row[Any]) -> str:
    return str(alert.kind).removesuffix(f"-{WARNING}").removesuffix(f"-{CRITICAL}")


def _own_runs(
    found: Mapping[Subject, Run], over: Mapping[Subject, list[Breach]], episodes: Container[Subject]
) -> dict[Subject, Run]:
    """One cause gives one alert: a run joins its subject's, and begins one only if no wider alert has that rate."""
    own = {subject: run for subject, run in found.items() if subject in over or subject in episodes}
    wider = {each.reading.signal.kind for subject in over if subject.dimension != "model" for each in over[subject]}
    new = [each for each in found if each not in own and each != ALL and found[each].reading.signal.kind not in wider]
    if ALL in own or (len(new) > 1 and ALL in found):
        new = [ALL]
    return own | {subject: found[subject] for subject in new}


def _describe(
    connection: Connection, traffic: Traffic, subject: Subject, breaches: list[Breach], run: Run | None
) -> dict[str, Any]:
    readings = [each.reading for each in breaches] or [each.reading for each in filter(None, [run])]
    limits, by_kind = traffic.limits, {each.signal.kind: each for each in readings}
    lead, doubted = readings[0], by_kind.get("verification")
    is_critical = (run and run.is_critical) or (doubted and doubted.is_surely_over(1 - limits.verification_critical))
    severity = CRITICAL if is_critical else WARNING
    rule = _commonest_rule(connection, subject, lead.signal.kind, traffic.days[0])
    said = "; ".join(f"{_in_words(each)} ({_limit_in_words(each, limits)})" for each in _distinct(by_kind))
    message = f"{_opening(subject, limits, None if breaches else run)} {said}."
    if breaches and run and run.reading.answers < traffic.counts(subject).answers:
        message += f" In the last {run.reading.answers} answers, {_in_words(run.reading)}."
    if breaches and subject.dimension != "model" and (model := breaches[0].model):
        message += f" The model “{model}” gave the most of them."
    if rule:
        message += f" The commonest rule is {rule}."
    own = {"kind": lead.signal.kind, "value": lead.rate, "threshold": lead.limit}
    if lead is doubted:
        least = limits.verification_critical if severity == CRITICAL else limits.verification_warning
        own = {"kind": f"verification-{severity}", "value": 1 - lead.rate, "threshold": least}
    return own | {"severity": severity, "message": message, "rule": rule}


def _distinct(by_kind: Mapping[str, Reading]) -> list[Reading]:
    """Two signals can count the very same citations."""
    repeats = {"unchecked-rising"} if "unchecked" in by_kind else set()
    if {"failures", "verification"} <= by_kind.keys() and by_kind["failures"].part == by_kind["verification"].part:
        repeats.add("verification")
    return [reading for kind, reading in by_kind.items() if kind not in repeats]


def _recovery(traffic: Traffic, alert: Row[Any]) -> str:
    subject, limits = subject_of(alert), traffic.limits
    signal = next(each for each in signals(limits) if each.kind == _signal_of(alert))
    reading = Reading.of(signal, traffic.counts(subject), signal.limit or 1)
    if not reading.whole:
        return f"{_opening(subject, limits)} there has been nothing to measure."
    # Its faults are then all those of another model or type, which has the alert.
    elsewhere = ", all but a few of them under another alert" * (reading.rate > reading.limit)
    return f"{_opening(subject, limits)} {_in_words(reading)}{elsewhere}."


def _opening(subject: Subject, limits: Thresholds, run: Run | None = None) -> str:
    who = {"model": f"Model “{subject.name}”", "query_type": f"Query type “{subject.name}”", "": "All answers"}
    period = f"in the last {limits.window_days} days" if limits.window_days > 1 else "today"
    period = f"in the last {run.reading.answers} answers" if run else period
    return f"{'Answers that name no model' if subject == Subject('model') else who[subject.dimension]}, {period}:"


def _in_words(reading: Reading) -> str:
    return _WORDS[reading.signal.kind].format(rate=percent(reading.rate), whole=reading.whole)


def _limit_in_words(reading: Reading, limits: Thresholds) -> str:
    if reading.signal.limit is None:
        return f"{percent(max(reading.limit - limits.unchecked_rise, 0))} is usual"
    return f"the limit is {percent(reading.limit)}"


def _commonest_rule(connection: Connection, subject: Subject, kind: str, since: date) -> str | None:
    """Among the newest answers at fault, leaving out the rules that cannot have caused this kind of fault."""
    query = select(events.c.rules).where(events.c.time >= datetime.combine(since, time(), UTC), _SHOWN_BY[kind])
    if subject.dimension:
        query = query.where(func.coalesce(events.c[subject.dimension], "") == subject.name)
    counts: Counter[str] = Counter()
    for rules in connection.execute(query.order_by(events.c.time.desc()).limit(_READ_FOR_A_RULE)).scalars():
        counts.update(rules)
    known = set(Rule) - {Rule.UNCITED_CLAIM} - (_OF_UNCHECKED if kind in ("failures", "verification") else set())
    return next((rule for rule, times in counts.most_common() if times and rule in known), None)
