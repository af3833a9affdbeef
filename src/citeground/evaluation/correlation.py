"""Do systems that cite more ground less?"""

from collections.abc import Iterable
from dataclasses import dataclass

_FEWEST = 3
_DIGITS = 9


@dataclass(frozen=True, slots=True, kw_only=True)
class Correlation:
    n: int
    pearson: float | None = None
    p: float | None = None
    """Of Pearson's r."""
    spearman: float | None = None
    reason: str | None = None


def correlate(points: Iterable[tuple[float | None, float | None]], of: str) -> Correlation:
    """Of density with CG. `of` names the points, in the plural."""
    pairs = [(round(x, _DIGITS), round(y, _DIGITS)) for x, y in points if x is not None and y is not None]
    if len(pairs) < _FEWEST:
        return Correlation(n=len(pairs), reason=f"fewer than three {of} have a CG")
    densities, groundings = zip(*pairs, strict=True)
    for name, values in (("density", densities), ("CG", groundings)):
        if len(set(values)) == 1:
            return Correlation(n=len(pairs), reason=f"all {of} have the same {name}")
    from scipy.stats import pearsonr, spearmanr

    linear, ranked = pearsonr(densities, groundings), spearmanr(densities, groundings)
    return Correlation(
        n=len(pairs), pearson=float(linear.statistic), p=float(linear.pvalue), spearman=float(ranked.statistic)
    )
