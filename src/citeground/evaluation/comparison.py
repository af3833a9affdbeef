"""Compare systems: each pair on the questions that both answered, and whether those that cite more ground less."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from citeground.evaluation.resampling import CONFIDENCE, Interval, Resampler, holm
from citeground.evaluation.scores import ScoredResponse

COMPARED = ("cp", "ct", "cr", "cq", "cg_citing", "cg")
_FEWEST = 3
_DIGITS = 9


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    score: str
    a: str
    b: str
    questions: int
    """Those on which both have the score."""
    difference: float | None = None
    """The mean of a's score less b's."""
    interval: Interval | None = None
    p: float | None = None
    p_holm: float | None = None
    """Corrected for the number of pairs that are compared on this score."""
    reason: str | None = None

    @property
    def is_significant(self) -> bool:
        return self.p_holm is not None and self.p_holm < round(1 - CONFIDENCE, 9)


def compare(systems: Mapping[str, Sequence[ScoredResponse]], score: str, resampler: Resampler) -> Iterator[Comparison]:
    answers = {name: _by_question(scored, score) for name, scored in systems.items()}
    pairs = [_pair(score, a, b, answers, resampler) for a, b in combinations(answers, 2)]
    corrected = iter(holm([pair.p for pair in pairs if pair.p is not None]))
    return (pair if pair.p is None else replace(pair, p_holm=next(corrected)) for pair in pairs)


def _by_question(scored: Sequence[ScoredResponse], score: str) -> dict[str, float]:
    """Several responses to one question are one observation."""
    values = defaultdict(list)
    for each in scored:
        question, value = each.response.question, each.scores[score[:2]].value
        if question and value is not None and (each.citations or score == "cg"):
            values[question].append(value)
    return {question: fmean(found) for question, found in values.items()}


def _pair(score: str, a: str, b: str, answers: Mapping[str, Mapping[str, float]], resampler: Resampler) -> Comparison:
    differences = [value - answers[b][question] for question, value in answers[a].items() if question in answers[b]]
    pair = Comparison(score=score, a=a, b=b, questions=len(differences))
    if len(differences) < 2:
        return replace(pair, reason="fewer than two questions have the score for both")
    [interval] = resampler.intervals([[(difference, 1)] for difference in differences])
    return replace(pair, difference=fmean(differences), interval=interval, p=resampler.p_value(differences))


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
