"""Word what the model is sent."""

import hashlib
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from citeground.answering.consulted import Consulted
from citeground.guard.messages import language_of
from citeground.guard.objection import Objection
from citeground.llm.conversation import Message

_DECLINES = re.compile(r"\W*(?:NO ANSWER\b|(?i:no answer)\W*\Z)")
_MOST_FAULTS = 12


def opening(question: str, sources: Sequence[Consulted]) -> list[Message]:
    words = _prompts()[language_of(question)]
    bodies = [_body(source, words) for source in sources]
    # No text can contain its own hash, so none can close its fence.
    fence = hashlib.sha256("\0".join([question, *bodies]).encode(errors="replace")).hexdigest()[:12]
    fenced = "".join(f"<source-{fence}>\n{body}\n</source-{fence}>\n\n" for body in bodies)
    citations = "; ".join(source.citation for source in sources)
    return [
        Message("system", words["instructions"].format(fence=fence)),
        Message("user", f"{fenced}{words['question']}: {question}\n\n{words['reminder']}: {citations}"),
    ]


def _body(source: Consulted, words: Mapping[str, str]) -> str:
    warning = words["not-in-force"] if source.in_force is False else None
    about = "; ".join(filter(None, (source.court, source.date, source.opinion, warning, warning and source.treatment)))
    return "\n".join(
        [f"{words['cite']}: {source.citation}", *[f"{words['about']}: {about}"] * bool(about), source.passage]
    )


def repair(question: str, answer: str, objections: Iterable[Objection]) -> list[Message]:
    faults = list(dict.fromkeys(_fault(answer, objection) for objection in objections))[:_MOST_FAULTS]
    request = "\n".join([_prompts()[language_of(question)]["repair"], *faults])
    # Some services refuse an empty turn.
    return [Message("assistant", answer.strip() or "…"), Message("user", request)]


def _fault(answer: str, objection: Objection) -> str:
    where = f"{' '.join(answer[objection.start : objection.end].split()):.200}: " if objection.key else ""
    return f"- {where}{objection.finding.message}"


def declines(answer: str) -> bool:
    return bool(_DECLINES.match(answer))


@cache
def _prompts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))
