"""Find a sudden run of bad answers, which the sound ones before it would hide in a rate over days."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from math import log

from sqlalchemy import Connection, select

from citeground.service.database.tables.monitoring import COUNTS, events
from citeground.service.monitoring.breaches import ALL, Reading, Subject, signals
from citeground.service.monitoring.rates import Counts
from citeground.service.monitoring.settings import Thresholds

_SURE = log(100_000)
"""Far surer than a rate over days need be, since every stretch of the newest answers is tried, at every look."""
_NEWEST, _LONGEST, _NEARLY_ALL = 2000, 100, 0.9


@dataclass(frozen=True, slots=True)
class Run:
    reading: Reading
    """Over the newest answers."""

    @property
    def evidence(self) -> float:
        """An answer counts once, however many citations it has."""
        reading = self.reading
        return reading.divergence(reading.limit) * min(reading.whole, reading.answers) * (reading.rate > reading.limit)

    @property
    def is_critical(self) -> bool:
        return self.reading.rate >= _NEARLY_ALL


def runs(connection: Connection, limits: Thresholds, since: date) -> dict[Subject, Run]:
    """The gravest of each model, and of all the answers together."""
    query = select(events.c.time, events.c.model, *(events.c[name] for name in COUNTS[1:]))
    query = query.where(events.c.time >= datetime.combine(since, time(), UTC))
    newest: defaultdict[Subject, list[tuple[datetime, Counts]]] = defaultdict(list)
    for when, model, *counts in connection.execute(query.order_by(events.c.time.desc()).limit(_NEWEST)):
        for subject in Subject("model", model or ""), ALL:
            if len(newest[subject]) <= _LONGEST:
                newest[subject].append((when, Counts(1, *map(int, counts))))
    found = {subject: list(_runs_in(answers, limits)) for subject, answers in newest.items()}
    return {subject: max(own, key=lambda run: (run.is_critical, run.evidence)) for subject, own in found.items() if own}


def _runs_in(answers: Sequence[tuple[datetime, Counts]], limits: Thresholds) -> Iterator[Run]:
    counts, fixed = Counts(), [(each, each.limit) for each in signals(limits) if each.limit is not None]
    for at, (when, own) in enumerate(answers[:_LONGEST], 1):
        counts = Counts.of_all([counts, own])
        # Answers of one moment have no order, so a stretch has all of them or none.
        if at >= limits.least_answers and (at == len(answers) or answers[at][0] != when):
            stretches = (Run(Reading.of(signal, counts, limit)) for signal, limit in fixed)
            yield from (run for run in stretches if run.reading.has_sample and run.evidence >= _SURE)
