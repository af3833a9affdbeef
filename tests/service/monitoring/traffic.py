from datetime import UTC, datetime, timedelta
from uuid import uuid4

from citeground import Event
from citeground.service.monitoring.recording import record

START = datetime(2026, 3, 2, tzinfo=UTC)
"""A Monday."""


def event(time=START, wrong=0, suspect=0, unchecked=0, verified=0, **more):
    verdicts = {"wrong": wrong, "suspect": suspect, "unchecked": unchecked, "verified": verified}
    usual = {"policy": "strict", "model": "m1", "query_type": "general", "blocked": False, "requires_review": False}
    return Event(id=uuid4().hex, time=time, verdicts=verdicts, **{"rules": {}} | usual | more)


def answers(how_many, time=START, **each):
    return [event(time, **each) for _ in range(how_many)]


def day(number, hours=12):
    return START + timedelta(days=number, hours=hours)


def keep(database, events):
    with database.writing() as connection:
        return record(connection, events)
