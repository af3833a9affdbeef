"""How likely are these sources to answer the question?"""

import re
from collections.abc import Sequence
from math import sqrt

from citeground.answering.consulted import Consulted
from citeground.retrieval.terms import listed, stems

LEAST_CONFIDENCE = 0.59
"""It balances the two kinds of error on the tuning half of `benchmarks/labels/ask_questions.toml`."""
_WORD = re.compile(r"[\w'’ʼ]+")


def subject_of(question: str) -> str:
    """Laws seldom say "how much", so a search would take those for the question's most telling words."""
    return _WORD.sub(lambda word: "" if word[0].lower() in listed("asking") else word[0], question)


def confidence_of(subject: str, sources: Sequence[Consulted]) -> float:
    """A long opinion has most words somewhere, so its score is tempered by the share that its passage has."""
    terms = stems(subject)
    shares = (sum(map(source.passage.lower().__contains__, terms)) / max(len(terms), 1) for source in sources)
    return round(max((sqrt(each.score * share) for each, share in zip(sources, shares, strict=True)), default=0.0), 4)
