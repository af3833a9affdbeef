"""Word what the model is sent, have it write an answer, and have it mend that answer."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from citeground.guard.assessment import LONGEST_ANSWER, Assessment, Assessor
from citeground.guard.consulted import Consulted
from citeground.guard.messages import data_file, language_of
from citeground.guard.objection import Objection
from citeground.guard.policy import Action, Policy
from citeground.llm.conversation import FILTERED, TRUNCATED, Answer, Message
from citeground.llm.failures import LlmError
from citeground.model.finding import Rule
from citeground.model.language import local, phrase, speaking

_DECLINES = re.compile(r"\W*(?:NO ANSWER\b|(?i:no answer)\W*\Z)")
_MOST_FAULTS = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class Written:
    assessment: Assessment | None
    """None if the model said that the sources give no answer, or gave none at all."""
    model: str
    repairs: int = 0
    failure: str | None = None


def write(
    question: str,
    sources: Sequence[Consulted] | None,
    complete: Callable[[Sequence[Message]], Answer],
    model: str,
    assess: Assessor,
) -> Written:
    """The best of its attempts, since a repair can make things worse."""
    policy = assess.policy
    messages = first = [Message("user", question)] if sources is None else opening(question, sources)
    best = Written(assessment=None, model=model)
    for repairs in range(policy.repairs + 1):
        try:
            answer = complete(messages)
        except LlmError as error:
            return best if best.assessment else replace(best, failure=str(error))
        if declines(answer.text):
            passable = best.assessment if best.assessment and not best.assessment.those_that(Action.BLOCK) else None
            return Written(assessment=passable, model=answer.model, repairs=repairs)
        latest = _assessed(answer, assess, policy)
        kept = min(filter(None, (latest, best.assessment)), key=_badness)
        best = Written(assessment=kept, model=answer.model, repairs=repairs)
        if not latest.objections:
            break
        messages = [*first, *repair(question, latest.answer.examination.text, latest.objections)]
    return best


def _assessed(answer: Answer, assess: Assessor, policy: Policy) -> Assessment:
    assessment = assess(answer.text.strip()[:LONGEST_ANSWER])
    can_cite = assess.exchange.sources and assess.exchange.sources.keys
    if can_cite and not any(citation.key for citation in assessment.answer.report.citations):
        message = phrase("No source is cited; cite each as it is given.")
        assessment = assessment.with_finding(Rule.NO_CITATION, message, policy)
    if answer.finish_reason in (TRUNCATED, FILTERED) or len(answer.text) > LONGEST_ANSWER:
        assessment = assessment.with_finding(
            Rule.INCOMPLETE, phrase("The answer was cut off; write a shorter one."), policy
        )
    return assessment


def _badness(assessment: Assessment) -> list[int]:
    return [len(assessment.those_that(action)) for action in Action]


def opening(question: str, sources: Sequence[Consulted]) -> list[Message]:
    words = data_file("prompts")[language_of(question)]
    with speaking(language_of(question)):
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
    about = "; ".join(map(local, filter(None, (*source.particulars, warning, warning and source.treatment))))
    return "\n".join(
        [f"{words['cite']}: {source.citation}", *[f"{words['about']}: {about}"] * bool(about), source.passage]
    )


def repair(question: str, answer: str, objections: Iterable[Objection]) -> list[Message]:
    faults = list(dict.fromkeys(_fault(answer, objection) for objection in objections))[:_MOST_FAULTS]
    request = "\n".join([data_file("prompts")[language_of(question)]["repair"], *faults])
    # Some services refuse an empty turn.
    return [Message("assistant", answer.strip() or "…"), Message("user", request)]


def _fault(answer: str, objection: Objection) -> str:
    where = f"{' '.join(answer[objection.start : objection.end].split()):.200}: " if objection.key else ""
    return f"- {where}{objection.finding.message}"


def declines(answer: str) -> bool:
    return bool(_DECLINES.match(answer))


def answer_of(reply: object, model: str) -> Answer:
    """What the user's own call gave: a str, a chat completion, or a message with the text as its `content`."""
    choice = next(iter(getattr(reply, "choices", None) or ()), reply)
    message = getattr(choice, "message", choice)
    if not isinstance(text := getattr(message, "content", message), str):
        raise TypeError(f"the call must return the answer as a str, not {type(text).__name__}")
    return Answer(text=text, model=model, finish_reason=getattr(choice, "finish_reason", None), temperature=None)
