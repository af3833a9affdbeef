"""What a country's fixed facts can say against a citation."""

from citeground.model.finding import Rule
from citeground.model.observation import Observation


def impossible(fact: str, advice: str = "", **evidence: object) -> Observation:
    return Observation.contradicted(Rule.IMPOSSIBLE_CITATION, fact, advice, is_proof=True, evidence=evidence)


def doubtful(fact: str, advice: str = "", **evidence: object) -> Observation:
    """The fact has exceptions, or the citation may only have been misread."""
    return Observation.contradicted(Rule.IMPOSSIBLE_CITATION, fact, advice, evidence=evidence)


def inconsistent(fact: str, advice: str = "", **evidence: object) -> Observation:
    """Two things that the document says cannot both be true."""
    return Observation.contradicted(Rule.INCONSISTENT_CITATION, fact, advice, evidence=evidence)
