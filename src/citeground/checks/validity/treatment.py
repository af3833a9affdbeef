"""Was the case decided, and still good law, on the date?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.checks.context import Context, NotRun, Outcome, case_evidence, source_evidence
from citeground.checks.evidence.case import CaseLookup
from citeground.checks.evidence.history import Decision, Derived, derived_treatments, saying
from citeground.checks.evidence.namesakes import best_match
from citeground.model.authority import Case, Cited, Treatment, TreatmentKind
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import address, is_open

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
    derived = _derived(citation, case, context)
    if treatment := _gravest([*own, *_at_cited_addresses(citation, case, context), *derived], context):
        yield _finding(citation, case, treatment, derived, context)
    if treatment and not treatment.kind.is_mild:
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


def _derived(citation: Citation, case: Case | None, context: Context) -> list[Derived]:
    """Opinions can tell the fate of a case that no source lists, if they cite it as the document does."""
    if not context.source.has_texts():
        return []
    subject = Decision.of(case, Cited(key=citation.key, name=citation.name, court=citation.court, year=citation.year))
    cited = (key for key in (citation.key, *citation.parallel) if key and not is_open(key))
    subject = replace(subject, keys=tuple(dict.fromkeys([*subject.keys, *cited])))
    return list(derived_treatments(subject, context.source))


def _gravest(treatments: Sequence[Treatment], context: Context) -> Treatment | None:
    """By the date: the first that ended the case, or else the first of the gravest kind."""
    return min(
        (each for each in treatments if each.on <= context.as_of and not _is_told_better(each, treatments)),
        key=lambda t: (
            0 if t.kind.ends_the_case else t.kind.rank,
            isinstance(t, Derived),
            not (t.by_key if isinstance(t, Derived) else t.source.may_accuse),
            t.on == date.min,
            t.on,
            isinstance(t, Derived) and bool(t.remark.by),
        ),
        default=None,
    )


def _is_told_better(treatment: Treatment, others: Sequence[Treatment]) -> bool:
    """A passing "overruled by" often leaves out the "in part" that a table, or a fuller account, has."""
    if not isinstance(treatment, Derived) or not treatment.kind.ends_the_case:
        return False
    is_vague = not treatment.by_key and not treatment.by_name
    return any(
        (not isinstance(other, Derived) and not other.kind.is_mild)
        or (other.kind.endswith(" in part") and treatment.remark.by is not None)
        for other in others
        if other.by_key in treatment.actor.keys or (is_vague and other.on <= treatment.on)
    )


def _finding(
    citation: Citation, case: Case | None, treatment: Treatment, derived: Sequence[Derived], context: Context
) -> Finding:
    is_whole = treatment.kind.ends_the_case
    if context.is_acknowledged:
        advice = "as the document says"
    elif treatment.kind is TreatmentKind.APPARENTLY_OVERRULED:
        advice = "read that passage to be sure"
    elif treatment.kind is TreatmentKind.DISTINGUISHED:
        advice = "check that the distinction does not fit your facts"
    else:
        advice = "say so, or cite current law" if is_whole else "check that your point survived"
    subject = case.name if case else context.jurisdiction.label(citation)
    credit = _credit(treatment)
    evidence: dict[str, object] = {
        "treatment": treatment.kind.value,
        "by": treatment.by_name or None,
        "by_key": treatment.by_key,
        "on": None if treatment.on == date.min else treatment.on.isoformat(),
        "in_part": treatment.kind.endswith(" in part"),
    }
    # A table's row gains the words of the court that did it, if the corpus has them.
    same = (d for d in derived if treatment.by_key in d.actor.keys and not d.kind.is_mild)
    told = treatment if isinstance(treatment, Derived) else min(same, key=lambda d: bool(d.remark.by), default=None)
    if told:
        evidence |= _account(told, context) | ({"on": told.actor.when} if told is treatment else {})
    severity = Severity.SUSPECT if is_whole and not context.is_acknowledged else Severity.NOTE
    message = f"{subject} was {summary(treatment)}{credit}; {advice}."
    return Finding(Rule.OVERRULED, severity, message, evidence | source_evidence(treatment.source))


def _credit(treatment: Treatment) -> str:
    if not isinstance(treatment, Derived):
        return "" if treatment.source.may_accuse else f", according to {treatment.source.title}"
    return f", according to {treatment.speaker.description}" if treatment.remark.by else ""


def _account(told: Derived, context: Context) -> dict[str, object]:
    court = told.actor.court
    return {"court": context.jurisdiction.court_name(court) if court else None} | saying(told.remark, told.speaker)


def summary(treatment: Treatment) -> str:
    """Only a US key reads as a lawyer would write it. Elsewhere the name holds the citation."""
    cite = address(treatment.by_key) if treatment.by_key and treatment.by_key.startswith("us:") else ""
    by = ", ".join(filter(None, (treatment.by_name, cite)))
    if isinstance(treatment, Derived):
        words, year = treatment.words, treatment.actor.year
        by = by or ("" if treatment.remark.by else treatment.speaker.description)
    else:
        words, year = treatment.kind, treatment.on.year if treatment.on > date.min else None
    return words + (f" by {by}" if by else "") + (f" ({year})" if year else "")


def treatment_in_words(case: Case, context: Context) -> str:
    derived = derived_treatments(Decision.of(case), context.source) if context.source.has_texts() else ()
    if treatment := _gravest([*_treatments(case.keys, context), *derived], context):
        return summary(treatment)
    return "not in the table of overruled cases" if case.court == _COURT_WITH_TREATMENT else "later history unknown"
