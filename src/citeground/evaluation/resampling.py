"""How far a figure could be from chance. The same responses, in any order, give the same result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from citeground.evaluation.measures import Ratio

CONFIDENCE = 0.95
_FLIPS = 10_000
_AT_ONCE = 500
_ROUNDING = 1e-9

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Resampler:
    seed: int = 0
    resamples: int = 2000

    def intervals(self, rows: Sequence[Sequence[Ratio]]) -> list[Interval | None]:
        """The percentile bootstrap interval of each column's ratio of sums, resampling the rows.

        None where every resample gives the same: "0 to 0", for no fault in five responses, would claim certainty.
        """
        table = np.array(rows, dtype=float).reshape(len(rows), -1)
        # Drawing how often each distinct row comes up is the same as drawing rows, and far quicker.
        distinct, counts = np.unique(table, axis=0, return_counts=True)
        random = np.random.default_rng(self.seed)
        sizes = [min(_AT_ONCE, self.resamples - done) for done in range(0, self.resamples, _AT_ONCE)]
        sums = np.concatenate([random.multinomial(len(rows), counts / len(rows), size) @ distinct for size in sizes])
        found: list[Interval | None] = []
        for part, whole in zip(sums.T[::2], sums.T[1::2], strict=True):
            values = part[whole > 0] / whole[whole > 0]
            low, high = np.quantile(values, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]) if len(values) else (0, 0)
            found.append((float(low), float(high)) if high - low > _ROUNDING else None)
        return found

    def p_value(self, differences: Sequence[float]) -> float:
        """Two-sided, by flipping the sign of each difference: in every way where they are few, else at random."""
        untied = np.array(sorted(each for each in differences if abs(each) > _ROUNDING))
        observed = abs(untied.sum()) - _ROUNDING
        if 2 ** len(untied) <= _FLIPS:
            return float(np.mean(abs(np.array(list(product((-1, 1), repeat=len(untied)))) @ untied) >= observed))
        random, as_far = np.random.default_rng(self.seed), 0
        for _ in range(_FLIPS // _AT_ONCE):
            flipped = random.integers(2, size=(_AT_ONCE, len(untied)), dtype=bool)
            as_far += int(np.sum(abs(untied.sum() - 2 * (flipped @ untied)) >= observed))
        return (as_far + 1) / (_FLIPS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for how many there are, in the order given."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[place] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
    return corrected
