"""Is a text that a search found still law? The answer is the one that a citation of it would get."""

from datetime import date

from citeground.checks.context import Context, NotRun
from citeground.checks.evidence.case import look_up_case
from citeground.checks.evidence.provision import look_up_provision
from citeground.checks.validity.in_force import check_in_force
from citeground.checks.validity.treatment import check_treatment, treatment_in_words
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.protocols import Holdings
from citeground.retrieval.entry import Entry, EntryKind
from citeground.retrieval.hit import Status, citation_of

_UNKNOWN_HISTORY = "later history unknown"


def status_of(entry: Entry, day: date, corpus: Holdings) -> Status:
    is_case = entry.kind is not EntryKind.PROVISION
    if is_case and entry.first and entry.first > day:
        return Status(False, f"decided after {day}")
    if not (citation := citation_of(entry)):
        return Status(None, _UNKNOWN_HISTORY)
    context = Context(as_of=day, today=date.today(), source=corpus, jurisdiction=jurisdiction(citation.jurisdiction))
    return _of_case(citation, context) if is_case else _of_provision(entry, citation, context)


def _of_case(citation: Citation, context: Context) -> Status:
    found = look_up_case(citation, context.source)
    said = next((each for each in check_treatment(citation, found, context) if isinstance(each, Finding)), None)
    if said:
        return Status(False if said.severity is Severity.SUSPECT else None, _fact(said))
    return Status(None, treatment_in_words(found.match, context) if found.match else _UNKNOWN_HISTORY)


def _of_provision(entry: Entry, citation: Citation, context: Context) -> Status:
    day = context.as_of
    said = next(check_in_force(citation, look_up_provision(citation, context), context), None)
    if isinstance(said, Finding) and said.rule is Rule.NOT_IN_FORCE:
        return Status(False, _fact(said))
    if entry.last and entry.last < day:
        return Status(False, f"a former wording, in force until {entry.last}")
    if entry.first and entry.first > day:
        return Status(None, f"a wording later than {day}")
    if isinstance(said, NotRun):
        return Status(None, f"not known to be in force: {said.reason}")
    if not isinstance(said, Finding):
        return Status(True, f"in force on {day}")
    if said.rule is Rule.STALE_SOURCE:
        return Status(True, f"in force as far as the source of {said.evidence['source_date']} shows")
    return Status(None, _fact(said))


def _fact(finding: Finding) -> str:
    """Its message without the advice, which is for a document's author."""
    return (finding.message.rpartition("; ")[0] or finding.message).removesuffix(".")
