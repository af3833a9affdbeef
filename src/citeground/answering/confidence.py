"""How likely are these sources to answer the question?"""

from collections.abc import Sequence

from citeground.retrieval.hit import Hit

LEAST_CONFIDENCE = 0.45


def confidence_of(question: str, hits: Sequence[Hit]) -> float:
    return round(max((hit.score for hit in hits), default=0.0), 4)
