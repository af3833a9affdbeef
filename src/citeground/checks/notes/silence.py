"""When does it mean something that the decisions most like a question never cite an authority?"""

from collections import Counter
from collections.abc import Sequence, Set
from statistics import median

from citeground.retrieval.similar import NEAREST

FEWEST_CITING = 10
"""Of the decisions searched. Any few of them would miss a rarer authority, however apt it is."""
_LEAST_LIKENESS = 0.2
_MOST_FALSE_NOTES = 0.2


def doubt_about(scores: Sequence[float], cited: Sequence[Set[str]]) -> str | None:
    """Why it means nothing, if so. For each similar decision: its score, and the well-cited authorities that it cites.

    The test is tried on those decisions themselves. A citation that only one of them makes is sound, and yet
    would get the note if that decision were the document.
    """
    if len(scores) < NEAREST or median(scores) < _LEAST_LIKENESS:
        return "too few decisions in the graph are like the question"
    citing = list(Counter(authority for own in cited for authority in own).values())
    # One more of each, so that decisions which cite nothing do not pass for decisions which agree.
    if citing.count(1) + 1 > _MOST_FALSE_NOTES * (sum(citing) + 1):
        return "the graph is too thin for this question: similar decisions differ in what they cite"
    return None
