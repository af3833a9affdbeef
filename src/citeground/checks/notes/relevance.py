"""The rule `irrelevant`. Its work is in `similar_decisions.py`, which is loaded only where there is a question."""

from citeground.checks.context import Context, Mention, Observed
from citeground.model.observation import Observation
from citeground.model.report import NO_QUESTION

_NO_QUESTION = Observation.skipped(NO_QUESTION)


def check_relevance(mention: Mention, context: Context) -> Observed:
    yield context.relevance[mention.index] if context.relevance else _NO_QUESTION
