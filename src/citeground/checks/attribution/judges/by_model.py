"""Judge by two small models on this machine: one finds the passage most to the point, and one tests entailment."""

from collections.abc import Sequence
from math import exp, log1p
from typing import NamedTuple

from citeground import settings
from citeground.model.claim import Passage
from citeground.model.judgement import Judgement, Question, Stance
from citeground.model.language import phrase
from citeground.retrieval.models import Entailment, Reranker

RELEVANCE_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_TESTED = 2
# The ratio of the two weights in a logistic regression on the calibration claims.
_WEIGHT_OF_ENTAILMENT = 0.35


class Scores(NamedTuple):
    support: float
    """The best relevance, with a share of the best log-odds of entailment."""
    contradiction: float
    """The log-odds that the most relevant passage contradicts the statement."""


class Thresholds(NamedTuple):
    """Between them, the judge abstains."""

    silent_below: float
    contradicted_above: float
    supported_above: float
    uncontradicted_below: float

    def stance(self, scores: Scores) -> Stance:
        # An entailment model will say anything of an unrelated passage, so relevance is tested first.
        if scores.support < self.silent_below:
            return Stance.SILENT
        if scores.contradiction > self.contradicted_above:
            return Stance.CONTRADICTS
        is_supported = scores.support > self.supported_above and scores.contradiction < self.uncontradicted_below
        return Stance.SUPPORTS if is_supported else Stance.UNSURE


# Fitted by `python -m benchmarks DATA support-calibration`, for those two models.
THRESHOLDS = Thresholds(silent_below=-4.69, contradicted_above=4.61, supported_above=0.3, uncontradicted_below=-4.65)


class ModelJudge:
    def __init__(self, reranker: Reranker | None = None, entailment: Entailment | None = None) -> None:
        self._reranker = reranker or Reranker(settings.relevance_model() or RELEVANCE_MODEL)
        self._entailment = entailment or Entailment(settings.entailment_model() or ENTAILMENT_MODEL)

    @property
    def name(self) -> str:
        return f"{self._reranker.name} and {self._entailment.name}"

    def judge(self, question: Question) -> Judgement:
        if not question.is_case:
            return Judgement(Stance.UNSURE, reason=phrase("the models are calibrated for cases only"))
        try:
            ranked, scores = self.weigh(question.statement, question.passages)
        except (RuntimeError, MemoryError) as error:
            return Judgement(Stance.UNSURE, reason=phrase("the model failed ({error})", error=type(error).__name__))
        return Judgement(THRESHOLDS.stance(scores), ranked)

    def weigh(self, statement: str, passages: Sequence[Passage]) -> tuple[list[Passage], Scores]:
        """The passages, of which there is at least one, come back with the most relevant first."""
        relevance = self._reranker.relevance(statement, [passage.text for passage in passages])
        ranked = [passages[at] for at in sorted(range(len(passages)), key=lambda at: -relevance[at])]
        inferences = self._entailment.infer([passage.text for passage in ranked[:_TESTED]], statement)
        entailed = max(_against_the_rest(each.entailed, each.contradicted) for each in inferences)
        contradicted = _against_the_rest(inferences[0].contradicted, inferences[0].entailed)
        return ranked, Scores(max(relevance) + _WEIGHT_OF_ENTAILMENT * entailed, contradicted)


def _against_the_rest(own: float, other: float) -> float:
    """From two log-odds against "neither", the log-odds of the first against both alternatives."""
    return own - log1p(exp(other))
