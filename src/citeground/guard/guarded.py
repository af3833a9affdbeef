"""What the guard made of an answer."""

import os
from dataclasses import dataclass

from citeground.guard.assessment import Assessment, Exchange
from citeground.guard.marks import marked, marks_for, reasons_in_words
from citeground.guard.messages import Messages
from citeground.guard.objection import Objection
from citeground.guard.policy import Action, Policy
from citeground.guard.reading import SourceReading
from citeground.guard.screening import Screening, screen
from citeground.model.report import Report


@dataclass(frozen=True, slots=True, kw_only=True)
class Guarded:
    blocked: bool
    answer: str
    """The original, with any annotations and removals; or, if it is blocked, why."""
    notices: tuple[str, ...]
    original: str
    """For a reviewer, and not for the reader."""
    objections: tuple[Objection, ...]
    requires_review: bool
    topics: tuple[str, ...]
    report: Report
    id: str
    """That of its event."""
    sources: tuple[SourceReading, ...] = ()
    """How each was understood."""

    @property
    def text(self) -> str:
        """What to show."""
        return self.answer + footer(self.notices)


def footer(notices: tuple[str, ...]) -> str:
    return f"\n\n{' '.join(notices)}" if notices else ""


def messages_for(exchange: Exchange, text: str, policy: Policy) -> Messages:
    return policy.messages[exchange.language(text)]


def screening_of(exchange: Exchange, policy: Policy) -> Screening:
    return screen(exchange.question, policy) if exchange.question else Screening()


def decide(assessment: Assessment, screening: Screening, messages: Messages, policy: Policy) -> Guarded:
    original = assessment.answer.examination.text
    removed = assessment.those_that(Action.REMOVE)
    cuts = assessment.cuts(messages)
    is_emptied = cuts and not any(map(str.isalpha, marked(original, {}, cuts=[cut._replace(mark="") for cut in cuts])))
    if blocking := assessment.those_that(Action.BLOCK) or (removed if is_emptied else []):
        answer, general = reasons_in_words("blocked", blocking, messages), []
    else:
        answer = marked(original, marks_for(assessment.those_that(Action.ANNOTATE), messages), cuts=cuts)
        general = [messages[name] for name in ("ai", "disclaimer") if policy.notices[name]]
    return Guarded(
        blocked=bool(blocking),
        answer=answer,
        notices=(*filter(None, general), *screening.notices),
        original=original,
        objections=assessment.objections,
        requires_review=bool(blocking or removed or screening.requires_review or assessment.those_that(Action.REVIEW)),
        topics=screening.topics,
        report=assessment.report,
        id=os.urandom(16).hex(),
        sources=assessment.sources,
    )
