"""Compare each pair of systems on the questions that both answered."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from citeground.evaluation.resampling import CONFIDENCE, Interval, Resampler, holm
from citeground.evaluation.responses import however_typed
from citeground.evaluation.scores import ScoredResponse

COMPARED = ("cg", "cg_citing", "cp", "cr", "ct", "cq")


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
        question, value = however_typed(each.response.query) or each.response.id, each.scores[score[:2]].value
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
