"""Say how likely the sources are to answer a question, and where the checks leave an answer in doubt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from citeground.guard.consulted import Consulted
from citeground.guard.guarded import Guarded
from citeground.guard.messages import Messages, cut_short, label
from citeground.guard.policy import Action
from citeground.model.report import PASSED
from citeground.retrieval.hit import Hit
from citeground.retrieval.terms import listed, stems

LEAST_CONFIDENCE = 0.59
"""It balances the two kinds of error on the tuning half of `benchmarks/labels/ask_questions.toml`."""
_FEWEST_TO_SUFFICE = 3
_WORD = re.compile(r"[\w'’ʼ]+")
_NEAR_THE_THRESHOLD, _SHOWN = 0.08, 120


def subject_of(question: str) -> str:
    """Laws seldom say "how much", so a search would take those for the question's most telling words."""
    return _WORD.sub(lambda word: "" if word[0].lower() in listed("asking") else word[0], question)


def confidence_of(subject: str, sources: Sequence[Consulted], hits: Sequence[Hit]) -> float:
    terms = stems(subject)
    fits = (_fit(terms, source) if hit.fit is None else hit.fit for source, hit in zip(sources, hits, strict=True))
    return round(max(fits, default=0.0), 4)


def _fit(terms: Sequence[str], source: Consulted) -> float:
    """A long opinion has most words somewhere, so its score is tempered by the share that its passage has."""
    share = sum(map(source.passage.lower().__contains__, terms)) / max(len(terms), 1)
    # A score says little in a corpus of a few texts, where no word is known to be common.
    has_them_all = share == 1 and len(terms) >= _FEWEST_TO_SUFFICE
    return max(sqrt((source.score or 0) * share), LEAST_CONFIDENCE * has_them_all)


def doubts_of_sources(sources: Sequence[Consulted], margin: float, messages: Messages) -> Iterator[str]:
    """`margin` is by how much the confidence cleared its threshold."""
    if margin < _NEAR_THE_THRESHOLD:
        yield messages["doubt-match"]
    yield from _naming("not-in-force", (each.citation for each in sources if each.in_force is False), messages)
    yield from _naming("doubt-history", (each.citation for each in sources if each.in_force is None), messages)


def doubts_of_answer(guarded: Guarded, messages: Messages) -> Iterator[str]:
    citations = guarded.report.citations
    persuasive = (each.label for each in citations if each.weight and each.weight.force == "persuasive")
    yield from _naming("not-binding", persuasive, messages)
    for objection in guarded.objections:
        if objection.action is Action.REVIEW:
            words = " ".join(guarded.original[objection.start : objection.end].split())
            yield f"{_sentence(label(objection.finding, messages))}: {cut_short(words, _SHOWN)}"
    if any(each.checks.get("support") != PASSED for each in citations):
        yield messages["doubt-support"]


def _naming(message: str, names: Iterable[str], messages: Messages) -> Iterator[str]:
    if listed := "; ".join(dict.fromkeys(names)):
        yield f"{_sentence(messages[message])}: {listed}"


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
