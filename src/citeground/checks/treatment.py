"""Was the case decided, and not yet overruled, on the date?"""

from citeground.checks.case_lookup import CaseLookup
from citeground.checks.context import Context, NotRun, Outcome, address, case_evidence, source_evidence
from citeground.model.authority import Case, Treatment, TreatmentKind
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity

# The only table of overrulings is this court's, so silence about another's cases means nothing.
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
    if not case:
        yield NotRun("case not found")
    elif treatment := worst_treatment(case, context):
        is_whole = treatment.kind is TreatmentKind.OVERRULED
        if context.is_acknowledged:
            advice = "as the document says"
        else:
            advice = "say so, or cite current law" if is_whole else "check that your point survived"
        message = f"{case.name} was {summary(treatment)}; {advice}."
        evidence = {
            "by": treatment.by_name,
            "by_key": treatment.by_key,
            "on": treatment.on.isoformat(),
            "in_part": not is_whole,
        }
        severity = Severity.SUSPECT if is_whole and not context.is_acknowledged else Severity.NOTE
        yield Finding(Rule.OVERRULED, severity, message, evidence | source_evidence(treatment.source))
    elif case.court != _COURT_WITH_TREATMENT:
        yield NotRun("no source for this court's later history")


def worst_treatment(case: Case, context: Context) -> Treatment | None:
    """The first outright overruling by the date, or else the first partial one."""
    so_far = [t for key in case.keys for t in context.source.treatments(key) if t.on <= context.as_of]
    return min(so_far, key=lambda t: (t.kind is not TreatmentKind.OVERRULED, t.on), default=None)


def summary(treatment: Treatment) -> str:
    cite = f", {address(treatment.by_key)}" if treatment.by_key else ""
    return f"{treatment.kind} by {treatment.by_name}{cite} ({treatment.on.year})"


def treatment_in_words(case: Case, context: Context) -> str:
    if treatment := worst_treatment(case, context):
        return summary(treatment)
    return "not in the table of overruled cases" if case.court == _COURT_WITH_TREATMENT else "later history unknown"
