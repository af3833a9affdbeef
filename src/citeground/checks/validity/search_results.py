"""Is a text that a search found still law? The answer is the one that a citation of it would get."""

from datetime import date

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.examination import Examination
from citeground.checks.validity.in_force import check_in_force
from citeground.checks.validity.treatment import UNKNOWN_HISTORY, check_treatment, treatment_in_words
from citeground.checks.verdict import severity_of, softened
from citeground.model.document import Document
from citeground.model.finding import Rule, Severity
from citeground.model.language import phrase
from citeground.model.observation import Observation, Outcome
from citeground.model.protocols import Holdings
from citeground.retrieval.entry import Entry, EntryKind
from citeground.retrieval.hit import Status, citation_of


def status_of(entry: Entry, day: date, corpus: Holdings) -> Status:
    is_case = entry.kind is not EntryKind.PROVISION
    if is_case and entry.first and entry.first > day:
        return Status(False, phrase("decided after {day}", day=day))
    if not (citation := citation_of(entry)):
        return Status(None, UNKNOWN_HISTORY)
    [mention] = Context(Examination(Document(text=""), day, [citation]), corpus).mentions
    return _of_case(mention) if is_case else _of_provision(entry, mention)


def _of_case(mention: Mention) -> Status:
    seen, case = _first(check_treatment(mention, mention.context)), mention.held.case
    if seen.fact:
        return Status(False if severity_of(seen) is Severity.SUSPECT else None, seen.fact)
    return Status(None, treatment_in_words(case, mention) if case else UNKNOWN_HISTORY)


def _of_provision(entry: Entry, mention: Mention) -> Status:
    seen, day = _first(check_in_force(mention, mention.context)), mention.context.as_of
    if seen.outcome is Outcome.CONTRADICTED and seen.rule is Rule.NOT_IN_FORCE:
        return Status(False, seen.fact)
    if entry.last and entry.last < day:
        return Status(False, phrase("a former wording, in force until {last}", last=entry.last))
    if entry.first and entry.first > day:
        return Status(None, phrase("a wording later than {day}", day=day))
    if seen.reason:
        return Status(None, phrase("not known to be in force: {reason}", reason=seen.reason))
    if seen.outcome is Outcome.CONFIRMED:
        return Status(True, phrase("in force on {day}", day=day))
    if seen.rule is Rule.STALE_SOURCE and seen.source:
        return Status(True, phrase("in force as far as the source of {day} shows", day=seen.source.as_of))
    return Status(None, seen.fact)


def _first(observed: Observed) -> Observation:
    return softened(next(each for each in observed if isinstance(each, Observation)))
