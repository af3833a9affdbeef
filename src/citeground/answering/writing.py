"""Have the model write an answer, and mend it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from citeground.answering import prompting
from citeground.answering.consulted import Consulted
from citeground.guard.assessment import LONGEST_ANSWER, Assessment
from citeground.guard.policy import Action, Policy
from citeground.llm.client import Chat
from citeground.llm.conversation import FILTERED, TRUNCATED, Answer
from citeground.llm.failures import LlmError
from citeground.model.finding import Rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Written:
    assessment: Assessment | None
    """None if the model said that the sources give no answer, or gave none at all."""
    model: str
    repairs: int = 0
    failure: str | None = None


def write(
    question: str, sources: Sequence[Consulted], chat: Chat, assess: Callable[[str], Assessment], policy: Policy
) -> Written:
    """The best of its attempts, since a repair can make things worse."""
    messages = opening = prompting.opening(question, sources)
    best = Written(assessment=None, model=chat.endpoint.model)
    for repairs in range(policy.repairs + 1):
        try:
            answer = chat.complete(messages, max_tokens=policy.max_tokens)
        except LlmError as error:
            return best if best.assessment else replace(best, failure=str(error))
        if prompting.declines(answer.text):
            passable = best.assessment if best.assessment and not best.assessment.those_that(Action.BLOCK) else None
            return Written(assessment=passable, model=answer.model, repairs=repairs)
        latest = _assessed(answer, assess, policy)
        kept = min(filter(None, (latest, best.assessment)), key=_badness)
        best = Written(assessment=kept, model=answer.model, repairs=repairs)
        if not latest.objections:
            break
        messages = [*opening, *prompting.repair(question, latest.answer.examination.text, latest.objections)]
    return best


def _assessed(answer: Answer, assess: Callable[[str], Assessment], policy: Policy) -> Assessment:
    assessment = assess(answer.text.strip()[:LONGEST_ANSWER])
    if not any(citation.key for citation in assessment.answer.report.citations):
        message = "No source is cited; cite each as it is given."
        assessment = assessment.with_finding(Rule.NO_CITATION, message, policy)
    if answer.finish_reason in (TRUNCATED, FILTERED) or len(answer.text) > LONGEST_ANSWER:
        assessment = assessment.with_finding(Rule.INCOMPLETE, "The answer was cut off; write a shorter one.", policy)
    return assessment


def _badness(assessment: Assessment) -> list[int]:
    return [len(assessment.those_that(action)) for action in Action]
