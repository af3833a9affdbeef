"""The geometry of a line chart of rates. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor
from typing import NamedTuple

from citeground.service.monitoring.rates import Share, percent

WIDTH, HEIGHT = 560, 220
LEFT, RIGHT, TOP, BOTTOM = 46, 536, 12, 194
_STEPS = 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25
_MOST_TICKS, _MOST_LABELS = 5, 7


class Point(NamedTuple):
    x: float
    y: float
    label: str


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    path: str
    points: list[Point]


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    lines: list[Line]
    rates: list[Point]
    days: list[Point]
    limits: list[Point]


def chart(series: Mapping[str, Mapping[date, Share]], days: Sequence[date], limits: Mapping[str, float]) -> Chart:
    """The axis takes in every value and every limit. A day with nothing to measure is a gap, and not a zero."""
    values = [share.rate for own in series.values() for share in own.values() if share.rate is not None]
    ticks = _ticks([*values, *limits.values()] or [0, 1])
    xs = {day: round(LEFT + (RIGHT - LEFT) * place / max(len(days) - 1, 1), 1) for place, day in enumerate(days)}

    def y(rate: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rate - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    def line(name: str, shares: Mapping[date, Share]) -> Line:
        path, points, pen = [], [], "M"
        for day in days:
            share = shares.get(day, Share(0, 0))
            if share.rate is not None:
                label = f"{name}, {_short(day)}: {percent(share.rate)} ({share.part:,} of {share.whole:,})"
                points.append(Point(xs[day], y(share.rate), label))
                path.append(f"{pen}{xs[day]} {y(share.rate)}")
            pen = "M" if share.rate is None else "L"
        return Line(name, "".join(path), points)

    return Chart(
        lines=[line(name, shares) for name, shares in series.items()],
        rates=[Point(LEFT, y(tick), f"{round(100 * tick, 1):g}%") for tick in ticks],
        days=[Point(xs[day], HEIGHT - 8, _short(day)) for day in days[:: -ceil(len(days) / _MOST_LABELS)]],
        limits=[Point(LEFT, y(rate), f"{name} {round(100 * rate, 2):g}%") for name, rate in limits.items()],
    )


def _ticks(values: Sequence[float]) -> list[float]:
    """From zero, unless all is in the upper half, where it is the distance from 100% that matters."""
    low, high = (min(values), 1) if min(values) > 0.5 else (0, max(values))
    step = next((step for step in _STEPS if (high - low) / step < _MOST_TICKS), _STEPS[-1])
    first, last = floor(round(low / step, 6)), ceil(round(high / step, 6))
    if first == last:
        first, last = (first - 1, last) if first else (0, 1)
    return [number * step for number in range(first, last + 1)]


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"
