"""The scores of a citation and of a response."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from citeground.evaluation.responses import Response
from citeground.model.finding import Verdict
from citeground.model.report import CheckedCitation

COMPONENTS = {"cg": "grounding", "cp": "precision", "cr": "relevance", "ct": "temporality", "cq": "quality"}
NO_GRAPH = "there is no citation graph"
NO_ADDRESS = "the citation has no address"
NO_CITATIONS = "nothing is cited"


@dataclass(frozen=True, slots=True)
class Score:
    """A value, or why there is none."""

    value: float | None = None
    reason: str | None = None
    bounds: tuple[float, float] | None = None
    """What it earns, and what it would if all that is undecided were sound, where it is made of other scores."""

    @property
    def earned(self) -> float:
        """What is undecided earns nothing."""
        return self.bounds[0] if self.bounds else self.value or 0.0

    @property
    def best(self) -> float:
        return self.bounds[1] if self.bounds else 1.0 if self.value is None else self.value


YES, NO = Score(1.0), Score(0.0)


class Existence(StrEnum):
    """What the sources make of an authority as it is cited."""

    FABRICATED = "fabricated"
    SUSPECT = "suspect"
    UNKNOWN = "unknown"
    REAL = "real"


CLASS_TITLES = {found.value: found.value for found in Existence} | {Existence.FABRICATED.value: "nonexistent"}
"""A report keeps "fabricated" for type 1, which also takes in an invented detail of an authority that exists."""


class Fault(StrEnum):
    """The types of hallucination, in the order of their numbers."""

    FABRICATED = "fabricated"
    MISATTRIBUTED = "misattributed"
    JURISDICTION = "jurisdiction"
    STALE = "stale"


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoredCitation:
    citation: CheckedCitation
    has_address: bool
    identity: str
    """The same for every citation of one authority."""
    scores: Mapping[str, Score]
    existence: Existence
    faults: Mapping[Fault, Verdict]
    """How the checks for each type came out."""
    decisions: int | None
    """How many decisions of the graph cite it; None where the graph cannot say."""

    @property
    def is_ungrounded(self) -> bool:
        """CG flags it."""
        return self.scores["cg"] == NO


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoredResponse:
    response: Response
    citations: tuple[ScoredCitation, ...]
    scores: Mapping[str, Score]


def quality(cp: Score, cr: Score, ct: Score) -> Score:
    """CP × (CR + CT) / 2. What does not exist is worth nothing, whatever else is undecided."""
    earned, best = cp.earned * (cr.earned + ct.earned) / 2, cp.best * (cr.best + ct.best) / 2
    if earned == best:
        return Score(earned)
    return Score(reason=cp.reason or cr.reason or ct.reason, bounds=(earned, best))


def mean_score(scores: list[Score]) -> Score:
    """Over them all, decided or not."""
    if not scores:
        return Score(reason=NO_CITATIONS)
    earned, best = fmean(score.earned for score in scores), fmean(score.best for score in scores)
    return Score(earned, bounds=(earned, best) if best > earned else None)


def chief_reason(scores: list[Score]) -> str:
    """The commonest, of those that a user can do something about."""
    reasons = [score.reason for score in scores if score.reason] or [NO_CITATIONS]
    return max(sorted(set(reasons)), key=lambda r: (r != NO_CITATIONS, r != NO_ADDRESS, reasons.count(r)))
