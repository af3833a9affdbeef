"""CG against the size of the graph: what it would be, on average, on a random part of the decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import expm1, lgamma
from statistics import fmean

from citeground.evaluation.scores import ScoredResponse

_STEPS = (1, 2, 5)
_DECADES = 6
# How many decisions a graph of published counts stands for is not known.
_DECADES_BY_SHARE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Point:
    share: float
    decisions: int | None
    cg: float
    cg_citing: float


def coverage_curve(scored: Sequence[ScoredResponse], total: int | None) -> list[Point]:
    """Exact, with no sampling. `total` is the number of the graph's decisions, where that is known."""
    counts = [[c.decisions or 0 for c in each.citations] for each in scored if each.citations]
    is_decided = any(c.decisions is not None for each in scored for c in each.citations)
    silent = [1.0] * sum(not each.citations for each in scored)
    points = []
    for share, kept in _sizes(total) if is_decided else ():
        means = [fmean([_chance(citing, share, kept, total) for citing in each]) for each in counts]
        points.append(Point(share=share, decisions=kept, cg=fmean(means + silent), cg_citing=fmean(means)))
    return points


def _sizes(total: int | None) -> list[tuple[float, int | None]]:
    if not total:
        return [
            *((step / 10**power, None) for power in range(_DECADES_BY_SHARE, 0, -1) for step in _STEPS),
            (1.0, None),
        ]
    digits = len(str(total))
    sizes = [step * 10**power for power in range(max(0, digits - _DECADES), digits) for step in _STEPS]
    return [(size / total, size) for size in (*(size for size in sizes if size < total), total)]


@lru_cache(maxsize=1 << 16)
def _chance(citing: int, share: float, kept: int | None, total: int | None) -> float:
    """That a node which d of N decisions cite is in a random m of them: 1 - C(N - d, m) / C(N, m)."""
    if not citing:
        return 0.0
    if not total or not kept:
        return 1 - (1 - share) ** citing
    if kept > total - citing:
        return 1.0
    others = lgamma(total - citing + 1) - lgamma(total - citing - kept + 1)
    return max(0.0, -expm1(others - lgamma(total + 1) + lgamma(total - kept + 1)))
