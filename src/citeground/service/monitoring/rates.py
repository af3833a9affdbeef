"""Counts and rates over a run of days, in UTC."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from sqlalchemy import Connection, func, literal, select

from citeground.answering.confidence import LEAST_CONFIDENCE
from citeground.service.database.tables.monitoring import COUNTS, days

DIMENSIONS = {"query_type": "Query type", "model": "Model version", "coverage": "Retrieval coverage"}
_HIGH_CONFIDENCE = 0.75


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True, slots=True)
class Counts:
    answers: int = 0
    refused: int = 0
    blocked: int = 0
    wrong: int = 0
    suspect: int = 0
    unchecked: int = 0
    verified: int = 0

    @classmethod
    def of_all(cls, many: Iterable["Counts"]) -> Self:
        return cls(*map(sum, zip(*([getattr(each, name) for name in COUNTS] for each in many), strict=True)))

    @property
    def checked(self) -> int:
        return self.wrong + self.suspect + self.verified

    @property
    def citations(self) -> int:
        return self.checked + self.unchecked

    @property
    def verification(self) -> Share:
        return Share(self.verified, self.citations)

    @property
    def wrong_share(self) -> Share:
        return Share(self.wrong, self.citations)

    @property
    def suspect_share(self) -> Share:
        return Share(self.suspect, self.citations)

    @property
    def doubted(self) -> Share:
        return Share(self.wrong + self.suspect, self.checked)

    @property
    def failure(self) -> Share:
        """A suspect citation is neither verified nor a failure."""
        return Share(self.wrong, self.checked)

    @property
    def unchecked_share(self) -> Share:
        return Share(self.unchecked, self.citations)

    @property
    def refusal(self) -> Share:
        return Share(self.refused, self.answers)

    @property
    def blocked_share(self) -> Share:
        return Share(self.blocked, self.answers)


def coverage_of(confidence: float | None) -> str:
    if confidence is None:
        return "not measured"
    return "low" if confidence < LEAST_CONFIDENCE else "medium" if confidence < _HIGH_CONFIDENCE else "high"


def days_until(last: date, how_many: int) -> list[date]:
    return [last - timedelta(days=back) for back in reversed(range(how_many))]


def daily(connection: Connection, period: list[date], by: str | None = None) -> dict[str, dict[date, Counts]]:
    """For each value of the dimension, the days on which it had answers."""
    groups = [days.c.day, days.c[by]] if by else [days.c.day]
    sums = (func.sum(days.c[name]) for name in COUNTS)
    query = select(days.c.day, days.c[by] if by else literal(""), *sums).group_by(*groups)
    found: defaultdict[str, dict[date, Counts]] = defaultdict(dict)
    for day, value, *counts in connection.execute(query.where(days.c.day.between(period[0], period[-1]))):
        found[value][day] = Counts(*map(int, counts))
    return dict(found)


def totals(connection: Connection, period: list[date], by: str | None = None) -> dict[str, Counts]:
    return {value: Counts.of_all(own.values()) for value, own in daily(connection, period, by).items()}


def by_model_and_type(connection: Connection, period: list[date]) -> dict[tuple[str, str], Counts]:
    groups = days.c.model, days.c.query_type
    query = select(*groups, *(func.sum(days.c[name]) for name in COUNTS)).group_by(*groups).order_by(*groups)
    rows = connection.execute(query.where(days.c.day.between(period[0], period[-1])))
    return {(model, query_type): Counts(*map(int, counts)) for model, query_type, *counts in rows}


def percent(rate: float | None) -> str:
    """Rounding never hides the last failure, nor the first."""
    if rate is None:
        return "–"
    return f"{rate:.1%}" if rate in (0, 1) or 0.001 <= rate <= 0.999 else "<0.1%" if rate < 0.5 else ">99.9%"
