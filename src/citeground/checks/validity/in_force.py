"""Was the provision law on the date?"""

from datetime import date

from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.evidence.provision import Change, ProvisionLookup, period_on
from citeground.model.authority import Completeness, Period, Provenance
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity


def check_in_force(citation: Citation, found: ProvisionLookup, context: Context) -> Outcome:
    act, provision, day = found.act, found.provision, context.as_of
    if act and not act.period.includes(day):
        yield _out_of_force(act.title, act.period, act.source, context)
    elif found.is_before_renumbering:
        yield NotRun("no edition of that date")
    elif found.change:
        yield _changed(context.jurisdiction.label(citation), found.change, context)
    elif provision and not provision.in_force_on(day):
        label = context.jurisdiction.label(citation)
        yield _out_of_force(label, period_on(provision, day), provision.source, context)
    elif held := provision or (act if found.is_whole_act else None):
        if not held.source.may_accuse:
            yield NotRun("the source has no reliable dates")
        elif day > held.source.as_of:
            message = f"In force as far as the source of {held.source.as_of} shows; later changes are not known."
            yield Finding(Rule.STALE_SOURCE, Severity.NOTE, message, source_evidence(held.source))
    else:
        yield NotRun("provision not found")


def _changed(label: str, change: Change, context: Context) -> Finding:
    day, having, lacking = context.as_of, change.having, change.lacking
    seen = having.last if change.is_removal else having.first
    evidence = source_evidence(lacking.coverage.source) | {"listed_on": seen.isoformat()}
    severity = Severity.SUSPECT
    if change.is_removal:
        gone = f"{label} was no longer listed by {lacking.first}"
        message = f"{gone}; it may still govern earlier facts."
        doubt = f"{gone}; find out whether it was removed before {day}."
    else:
        noun = "edition" if lacking.is_edition else "list"
        added = f"is not in the {noun} of {lacking.first}, but is listed by {seen}"
        message = f"{label} was not yet law on {day}: it {added}."
        doubt = f"{label} {added}; find out whether it was law on {day}."
        if lacking.is_edition and lacking.shows(day) and lacking.coverage.completeness is Completeness.COMPLETE:
            severity = Severity.WRONG
    if not change.is_sure:
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, doubt, evidence)
    return Finding(Rule.NOT_IN_FORCE, Severity.NOTE if context.is_acknowledged else severity, message, evidence)


def _out_of_force(subject: str, period: Period, source: Provenance, context: Context) -> Finding:
    day = context.as_of
    dates = {"from": period.start, "until": period.end}
    evidence = {name: value and value.isoformat() for name, value in dates.items()} | source_evidence(source)
    evidence |= {"started_by": period.started_by, "ended_by": period.ended_by}
    if period.start == date.max:
        evidence["from"] = None
        severity, message = Severity.SUSPECT, f"{subject} had not come into force by {source.as_of}; check its status."
    elif period.start and day < period.start:
        cause = f" ({period.started_by})" if period.started_by else ""
        severity, message = (
            Severity.WRONG,
            f"{subject} was not yet law on {day}: it dates from {period.start}{cause}.",
        )
    else:
        when = f"on {period.end}" if period.end else f"by {source.as_of}"
        cause = f" ({period.ended_by})" if period.ended_by else ""
        severity, message = (
            Severity.SUSPECT,
            f"{subject} ceased to be law {when}{cause}; it may still govern earlier facts.",
        )
        if not period.end and day < source.as_of:
            message = f"{subject} ceased to be law {when}{cause}; find out whether that was before {day}."
            return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)
    if not source.may_accuse:
        return Finding(
            Rule.NOT_COVERED, Severity.UNCHECKED, f"A source too unreliable to accuse on says: {message}", evidence
        )
    return Finding(Rule.NOT_IN_FORCE, Severity.NOTE if context.is_acknowledged else severity, message, evidence)
