"""Hold every system to thresholds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from math import isclose, isfinite
from typing import TYPE_CHECKING, Literal, Self

from citeground.evaluation.measures import MEASURES, MOST_SOUND, RATES, SCORES, TYPES

if TYPE_CHECKING:
    from citeground.evaluation.summary import Summary

_COUNT = "no_cite"
_NAMES = (*MEASURES, _COUNT)


@dataclass(frozen=True, slots=True)
class Threshold:
    bound: Literal["min", "max"]
    measure: str
    limit: float

    @classmethod
    def parse(cls, bound: Literal["min", "max"], written: str) -> Self:
        """From "cg=0.9". Raises ValueError with a message for the user."""
        name, _, number = (part.strip() for part in written.lower().partition("="))
        try:
            limit = float(number)
        except ValueError:
            raise ValueError(f"{written!r} is not in the form NAME=NUMBER, as in cg=0.9") from None
        if (name := name.replace("-", "_")) not in _NAMES:
            known = get_close_matches(name, _NAMES) or [*SCORES, "covered", "density", _COUNT, "no_cite_share", *TYPES]
            raise ValueError(f"{name!r} is no figure; use {', '.join(known)}")
        is_share = name not in ("density", _COUNT)
        if not isfinite(limit) or limit < 0 or (is_share and limit > 1):
            raise ValueError(f"{name} is {'from 0 to 1' if is_share else '0 or more'}, so {number} can be no limit")
        return cls(bound, name, limit)

    def is_met_by(self, value: float) -> bool:
        return isclose(value, self.limit) or (value > self.limit if self.bound == "min" else value < self.limit)


@dataclass(frozen=True, slots=True, kw_only=True)
class Miss:
    system: str
    threshold: Threshold
    value: float | None
    reason: str | None = None
    reported: float | None = None
    """The report's figure, where repeats, ranges or padding make it another."""

    def __str__(self) -> str:
        name, limit, is_floor = self.threshold.measure, self.threshold.limit, self.threshold.bound == "min"
        if self.value is None:
            return f"{self.system}: {name} cannot be computed ({self.reason}), so it fails its limit of {limit:g}"
        shown = f"{self.value:.3g}" if f"{self.value:.3g}" != f"{limit:.3g}" else f"{self.value:.9g}"
        if self.reported is not None and name in RATES:
            shown += f" with at most {MOST_SOUND} sound citations counted in each response"
        elif self.reported is not None:
            shown += " with each range and each repeated authority counted once"
        return (
            f"{self.system}: {name} is {shown}, {'under the minimum' if is_floor else 'over the maximum'} of {limit:g}"
        )


def misses(systems: Mapping[str, "Summary"], thresholds: Iterable[Threshold]) -> list[Miss]:
    """A figure that cannot be computed meets no threshold."""
    found = []
    for threshold in thresholds:
        for system, summary in systems.items():
            figure = summary.figures.get(threshold.measure)
            value, reason = (summary.gated[threshold.measure], figure.reason) if figure else (summary.no_cite, None)
            if value is None or not threshold.is_met_by(value):
                reported = figure.value if figure and not isclose(figure.value or 0, value or 0) else None
                found.append(Miss(system=system, threshold=threshold, value=value, reason=reason, reported=reported))
    return found
