"""A draft as plain text or as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from citeground.answering.draft import Draft
from citeground.guard.as_json import guarded_fields
from citeground.guard.consulted import Consulted
from citeground.guard.messages import Messages
from citeground.model.language import local, say

_BESIDE_AN_ANSWER = 400


def draft_text(
    mark: str | None,
    answer: str,
    doubts: Sequence[str],
    sources: Sequence[Consulted],
    notices: Sequence[str],
    messages: Messages,
) -> str:
    unsure = doubts and "\n".join([f"{messages['heading-doubts']}:", *(f"- {doubt}" for doubt in doubts)])
    listed = ("\n".join(_lines(rank, source, bool(mark), messages)) for rank, source in enumerate(sources, 1))
    heading = sources and f"{messages['heading-sources']}:"
    return "\n\n".join(str(part) for part in (mark, answer, unsure, heading, *listed, " ".join(notices)) if part)


def _lines(rank: int, source: Consulted, is_brief: bool, messages: Messages) -> Iterator[str]:
    warning = messages["not-in-force"].upper() if source.in_force is False else None
    score = None if source.score is None else f"{messages['score']} {source.score:.2f}"
    facts = "; ".join(map(local, filter(None, (score, *source.particulars, warning, source.treatment))))
    passage = textwrap.shorten(source.passage, _BESIDE_AN_ANSWER, placeholder=" …") if is_brief else source.passage
    yield f"{rank}. {source.citation}" + f" [{messages['cited']}]" * source.cited
    if facts:
        yield f"   {facts}"
    if passage:
        yield "   " + say("“{words}”", words=passage)
    if source.link:
        yield f"   {source.link}"


def draft_fields(draft: Draft) -> dict[str, object]:
    plain = ("id", "status", "text", "answer", "doubts", "notices", "requires_review", "confidence", "repairs", "model")
    return {name: getattr(draft, name) for name in plain} | {
        "sources": list(map(asdict, draft.sources)),
        "guarded": draft.guarded and guarded_fields(draft.guarded),
    }
