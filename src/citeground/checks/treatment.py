"""Was the case decided, and still good law, on the date?"""

from collections.abc import Iterable, Iterator
from datetime import date

from citeground.checks.case_lookup import CaseLookup
from citeground.checks.context import Context, NotRun, Outcome, address, case_evidence, source_evidence
from citeground.checks.namesakes import best_match
from citeground.model.authority import Case, Treatment, TreatmentKind
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity

# The only public table of overrulings is this court's, so silence about another's cases means nothing.
_COURT_WITH_TREATMENT = "scotus"


def check_decided(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    case = found.match
    if not case or not case.year or not case.source.may_accuse:
        yield NotRun("no reliable date" if case else "case not found")
    elif case.decided > context.as_of if case.decided else case.year > context.as_of.year:
        when = f"on {case.decided}" if case.decided else f"in {case.year}"
        message = f"{case.name} was decided {when}, after {context.as_of}."
        yield Finding(Rule.NOT_IN_FORCE, Severity.WRONG, message, case_evidence(case))


def check_treatment(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    case = found.match or found.presumed
    own = _treatments(case.keys, context) if case else []
    if treatment := _gravest([*own, *_at_cited_addresses(citation, case, context)], context):
        yield _finding(citation, case, treatment, context)
    if treatment and treatment.kind.rank < TreatmentKind.QUESTIONED.rank:
        return
    if not case:
        yield NotRun("case not found")
    elif case.court != _COURT_WITH_TREATMENT:
        yield NotRun("no source for this court's later history")


def _treatments(keys: Iterable[str], context: Context) -> list[Treatment]:
    return [treatment for key in keys for treatment in context.source.treatments(key)]


def _at_cited_addresses(citation: Citation, case: Case | None, context: Context) -> Iterator[Treatment]:
    """A firm can know the fate of a case that no source lists. But a reliable source may have another case there."""
    for key in filter(None, (citation.key, *citation.parallel)):
        treatments = () if case and key in case.keys else context.source.treatments(key)
        if treatments:
            listed = [other for other in context.source.cases(key) if other.source.may_accuse]
            yield from treatments if not listed or best_match(citation, listed) else ()


def _gravest(treatments: Iterable[Treatment], context: Context) -> Treatment | None:
    """By the date: the first that ended the case, or else the first of the gravest kind."""
    return min(
        (treatment for treatment in treatments if treatment.on <= context.as_of),
        key=lambda t: (0 if t.kind.ends_the_case else t.kind.rank, not t.source.may_accuse, t.on == date.min, t.on),
        default=None,
    )


def _finding(citation: Citation, case: Case | None, treatment: Treatment, context: Context) -> Finding:
    is_whole = treatment.kind.ends_the_case
    if context.is_acknowledged:
        advice = "as the document says"
    else:
        advice = "say so, or cite current law" if is_whole else "check that your point survived"
    subject = case.name if case else context.jurisdiction.label(citation)
    credit = "" if treatment.source.may_accuse else f", according to {treatment.source.title}"
    evidence = {
        "treatment": treatment.kind.value,
        "by": treatment.by_name or None,
        "by_key": treatment.by_key,
        "on": None if treatment.on == date.min else treatment.on.isoformat(),
        "in_part": treatment.kind.endswith(" in part"),
    }
    severity = Severity.SUSPECT if is_whole and not context.is_acknowledged else Severity.NOTE
    message = f"{subject} was {summary(treatment)}{credit}; {advice}."
    return Finding(Rule.OVERRULED, severity, message, evidence | source_evidence(treatment.source))


def summary(treatment: Treatment) -> str:
    """Only a US key reads as a lawyer would write it. Elsewhere the name holds the citation."""
    cite = address(treatment.by_key) if treatment.by_key and treatment.by_key.startswith("us:") else ""
    by = ", ".join(filter(None, (treatment.by_name, cite)))
    return treatment.kind + (f" by {by}" if by else "") + (f" ({treatment.on.year})" if treatment.on > date.min else "")


def treatment_in_words(case: Case, context: Context) -> str:
    if treatment := _gravest(_treatments(case.keys, context), context):
        return summary(treatment)
    return "not in the table of overruled cases" if case.court == _COURT_WITH_TREATMENT else "later history unknown"
