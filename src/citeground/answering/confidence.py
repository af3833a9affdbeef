"""How likely are these sources to answer the question?"""

import re
from collections.abc import Sequence
from math import sqrt

from citeground.answering.consulted import Consulted
from citeground.retrieval.terms import listed, stems

LEAST_CONFIDENCE = 0.59
"""It balances the two kinds of error on the tuning half of `benchmarks/labels/ask_questions.toml`."""
_FEWEST_TO_SUFFICE = 3
_WORD = re.compile(r"[\w'’ʼ]+")


def subject_of(question: str) -> str:
    """Laws seldom say "how much", so a search would take those for the question's most telling words."""
    return _WORD.sub(lambda word: "" if word[0].lower() in listed("asking") else word[0], question)


def confidence_of(subject: str, sources: Sequence[Consulted]) -> float:
    terms = stems(subject)
    return round(max((_fit(terms, source) for source in sources if terms), default=0.0), 4)


def _fit(terms: Sequence[str], source: Consulted) -> float:
    """A long opinion has most words somewhere, so its score is tempered by the share that its passage has."""
    share = sum(map(source.passage.lower().__contains__, terms)) / len(terms)
    # A score says little in a corpus of a few texts, where no word is known to be common.
    has_them_all = share == 1 and len(terms) >= _FEWEST_TO_SUFFICE
    return max(sqrt(source.score * share), LEAST_CONFIDENCE * has_them_all)
