"""Where is an answer unsure? The checks say, and not the model."""

from collections.abc import Iterable, Iterator, Sequence

from citeground.answering.consulted import Consulted
from citeground.guard.guarded import Guarded
from citeground.guard.messages import Messages, cut_short, label
from citeground.guard.policy import Action
from citeground.model.report import PASSED

_NEAR_THE_THRESHOLD, _SHOWN = 0.08, 120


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
