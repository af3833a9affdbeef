"""Was the provision law on the date?"""

from datetime import date

from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.provision_lookup import ProvisionLookup
from citeground.model.authority import Period, Provenance
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity


def check_in_force(citation: Citation, found: ProvisionLookup, context: Context) -> Outcome:
    act, provision, day = found.act, found.provision, context.as_of
    if act and not act.period.includes(day):
        yield _out_of_force(act.title, act.period, act.source, context)
    elif found.coverage and found.coverage.since and day < found.coverage.since:
        yield NotRun("no edition of that date")
    elif provision and not provision.in_force_on(day):
        label = context.jurisdiction.label(citation)
        yield _out_of_force(label, _nearest(provision.periods, day), provision.source, context)
    elif held := provision or (act if found.is_whole_act else None):
        if not held.source.may_accuse:
            yield NotRun("the source has no reliable dates")
        elif day > held.source.as_of:
            message = f"In force as far as the source of {held.source.as_of} shows; later changes are not known."
            yield Finding(Rule.STALE_SOURCE, Severity.NOTE, message, source_evidence(held.source))
    else:
        yield NotRun("provision not found")


def _nearest(periods: tuple[Period, ...], day: date) -> Period:
    """The last period that had begun by that day, or else the first."""
    return next((period for period in reversed(periods) if not period.start or period.start <= day), periods[0])


def _out_of_force(subject: str, period: Period, source: Provenance, context: Context) -> Finding:
    day = context.as_of
    dates = {"from": period.start, "until": period.end}
    evidence = {name: value and value.isoformat() for name, value in dates.items()} | source_evidence(source)
    evidence |= {"started_by": period.started_by, "ended_by": period.ended_by}
    if period.start and day < period.start:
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
