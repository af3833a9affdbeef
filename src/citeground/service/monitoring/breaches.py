"""Find the rates that are past their limits, and the model or the query type that is the cause of each."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from math import log
from typing import NamedTuple

from sqlalchemy import Connection

from citeground.service.monitoring.rates import Counts, Share, by_model_and_type, days_until, totals
from citeground.service.monitoring.settings import Thresholds

_SURE = log(100)
"""The answers must be a hundred times likelier at their own rate than at the limit."""
_MOST_OF_AN_ANSWER = 5
"""One answer's citations tend to fail together, so a long one weighs as no more than this many."""
_DAYS_OF_BASELINE, _LEAST_BASELINE, _FAR_WORSE = 28, 200, 1.5


class Subject(NamedTuple):
    dimension: str = ""
    """Either "model" or "query_type"; empty for all answers."""
    name: str = ""


ALL = Subject()


@dataclass(frozen=True, slots=True)
class Signal:
    """A rate that is bad when it is high. `limit` is None where that depends on what is usual."""

    kind: str
    share: Callable[[Counts], Share]
    limit: float | None
    least: int


def signals(limits: Thresholds) -> list[Signal]:
    """The gravest first."""
    citations, answers = limits.least_citations, limits.least_answers
    return [
        Signal("failures", lambda counts: counts.failure, limits.failures, citations),
        Signal("verification", lambda counts: counts.doubted, round(1 - limits.verification_warning, 9), citations),
        Signal("unchecked", lambda counts: counts.unchecked_share, limits.unchecked, citations),
        Signal("unchecked-rising", lambda counts: counts.unchecked_share, None, citations),
        Signal("refusals", lambda counts: counts.refusal, limits.refusals, answers),
        Signal("blocked", lambda counts: counts.blocked_share, limits.blocked, answers),
    ]


@dataclass(frozen=True, slots=True)
class Reading:
    """One signal, over some of the traffic."""

    signal: Signal
    part: int = 0
    whole: int = 0
    answers: int = 0
    allowed: float = 0
    """The part that would be exactly at the limit."""

    @classmethod
    def of(cls, signal: Signal, counts: Counts, limit: float) -> "Reading":
        part, whole = signal.share(counts)
        return cls(signal, part, whole, counts.answers, limit * whole)

    def plus(self, other: "Reading", times: int = 1) -> "Reading":
        return Reading(
            self.signal,
            self.part + times * other.part,
            self.whole + times * other.whole,
            self.answers + times * other.answers,
            self.allowed + times * other.allowed,
        )

    @property
    def rate(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def limit(self) -> float:
        return round(self.allowed / self.whole, 9) if self.whole else 1

    @property
    def evidence(self) -> float:
        return self.against(self.limit) if self.rate > self.limit else 0

    @property
    def is_sure(self) -> bool:
        return self.is_surely_over(self.limit)

    @property
    def has_sample(self) -> bool:
        return self.whole >= self.signal.least

    def is_surely_over(self, limit: float) -> bool:
        return self.rate > limit and self.against(limit) >= _SURE

    def against(self, rate: float) -> float:
        """The logarithm of how much likelier the answers are at their own rate than at this one."""
        return min(self.whole, _MOST_OF_AN_ANSWER * self.answers) * self.divergence(rate)

    def divergence(self, rate: float) -> float:
        """What each answer or citation adds to that."""
        pairs = (self.rate, rate), (1 - self.rate, 1 - rate)
        return sum(own * log(own / max(other, 1e-9)) for own, other in pairs if own)

    def stands_out_of(self, pool: "Reading") -> bool:
        rest = pool.plus(self, -1)
        differs = self.against(pool.rate) + rest.against(pool.rate) >= _SURE
        return differs and (rest.rate <= rest.limit or self.rate >= _FAR_WORSE * rest.rate)


@dataclass(frozen=True, slots=True)
class Breach:
    reading: Reading
    model: str
    """The one that gave the most of what is at fault."""
    may_begin: bool
    """Otherwise it can only join an alert, or prolong one."""


class Traffic:
    """The answers of the window, by model and query type."""

    def __init__(self, connection: Connection, limits: Thresholds, today: date) -> None:
        self.limits, self.days = limits, days_until(today, limits.window_days)
        self._cells = by_model_and_type(connection, self.days)
        before = days_until(self.days[0] - timedelta(days=1), _DAYS_OF_BASELINE)
        self._earlier = totals(connection, before, "query_type")
        self._by_type = totals(connection, self.days, "query_type")

    def counts(self, subject: Subject) -> Counts:
        return Counts.of_all(counts for cell, counts in self._cells.items() if subject in _subjects_of(cell))

    def breaches(self, open_for: Mapping[Subject, str]) -> dict[Subject, list[Breach]]:
        """Each subject's, the gravest first. `open_for` has the signal of each alert that is open."""
        found: dict[Subject, list[Breach]] = {}
        for signal in signals(self.limits):
            known = {subject: False for subject, own in found.items() if any(each.may_begin for each in own)}
            known |= {subject: kind == signal.kind for subject, kind in open_for.items()}
            for subject, breach in _causes(signal, dict(self._readings(signal)), known):
                found.setdefault(subject, []).append(breach)
        return found

    def _readings(self, signal: Signal) -> Iterator[tuple[tuple[str, str], Reading]]:
        for cell, counts in self._cells.items():
            limit = self._limit_of_a_rise(cell[1], counts) if signal.limit is None else signal.limit
            if limit is not None and signal.share(counts).whole:
                yield cell, Reading.of(signal, counts, limit)

    def _limit_of_a_rise(self, query_type: str, own: Counts) -> float | None:
        """What is usual for the type is known from the weeks before or, on a new install, from the other models."""
        both = self._by_type[query_type]
        others = Share(both.unchecked - own.unchecked, both.citations - own.citations)
        for part, whole in self._earlier.get(query_type, Counts()).unchecked_share, others:
            if whole >= _LEAST_BASELINE:
                return min(part / whole + self.limits.unchecked_rise, 1)
        return None


def _causes(
    signal: Signal, cells: dict[tuple[str, str], Reading], known: Mapping[Subject, bool]
) -> Iterator[tuple[Subject, Breach]]:
    """A bad model raises the rate of every query type too, so each cause is set aside before the next is sought.

    `known` has the subjects that have an alert, and whether it is this signal's: then any rate over the limit keeps it.
    """
    sums = _sums(cells.items(), signal)

    def is_over(subject: Subject) -> bool:
        return sums[subject].rate > sums[subject].limit if known.get(subject) else sums[subject].is_sure

    while cells:
        pool, over = sums[ALL], [each for each in sums if each != ALL and is_over(each)]
        narrow = [each for each in over if each in known] or [each for each in over if sums[each].stands_out_of(pool)]
        if not narrow and ALL not in known:
            narrow = [each for each in over if each.dimension == "model" and sums[each].whole == pool.whole]
        if not (narrow or is_over(ALL)):
            return
        subject = max(narrow, key=lambda each: (round(sums[each].evidence, 6), each.dimension == "model"), default=ALL)
        reading = sums[subject]
        own = _sums([(cell, cells.pop(cell)) for cell in list(cells) if subject in _subjects_of(cell)], signal)
        model = max((each for each in own if each.dimension == "model"), key=lambda each: own[each].part).name
        # A small canary need not wait for a sample of its own, once it has put all the traffic past the limit.
        has_sample = reading.has_sample or (pool.has_sample and pool.is_sure)
        yield subject, Breach(reading, model, reading.is_sure and has_sample)
        for each, taken in own.items():
            sums[each] = sums[each].plus(taken, -1)


def _sums(cells: Iterable[tuple[tuple[str, str], Reading]], signal: Signal) -> dict[Subject, Reading]:
    sums: dict[Subject, Reading] = {}
    for cell, reading in cells:
        for subject in _subjects_of(cell):
            sums[subject] = sums.get(subject, Reading(signal)).plus(reading)
    return sums


def _subjects_of(cell: tuple[str, str]) -> tuple[Subject, ...]:
    return Subject("model", cell[0]), Subject("query_type", cell[1]), ALL
