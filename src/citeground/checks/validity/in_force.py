"""The rule `not-in-force`: had the case been decided, or was the provision law, on the document's date?"""

from dataclasses import replace
from datetime import date

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import case_evidence, source_evidence
from citeground.checks.evidence.provision import Change, period_on
from citeground.model.authority import ACT_STATUS, Act, Completeness, Invalidation, Period, Provenance, Provision
from citeground.model.finding import Rule
from citeground.model.keys import split_key
from citeground.model.observation import Observation, Strength

_EARLIER_FACTS = "it may still govern earlier facts"
_NO_DATE = Observation.skipped("no reliable date")


def check_decided(mention: Mention, context: Context) -> Observed:
    cited, day, case = mention.held.full, context.as_of, mention.held.particulars.dated
    is_reliable = bool(case and case.source.may_contradict)
    # A year that has not begun is an impossible citation.
    if not is_reliable and cited.year and day.year < cited.year <= context.today.year:
        fact = f"The citation is of {cited.year}, after {day}"
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, "check the year", evidence={"year": cited.year})
    elif not is_reliable and cited.day and day < cited.day <= context.today:
        fact = f"The citation is of {cited.day}, after {day}"
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, "check the date", evidence={"year": cited.day.year})
    elif not case or not case.year:
        yield _undated(mention, context)
    elif case.decided > day if case.decided else case.year > day.year:
        when = f"on {case.decided}" if case.decided else f"in {case.year}"
        fact, evidence = f"{case.name} was decided {when}, after {day}", case_evidence(case)
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, is_proof=True, source=case.source, evidence=evidence)
    elif not case.decided and day < min(case.source.as_of, date(case.year, 12, 31)):
        fact, advice = f"{case.name} is of {case.year}, but its day is not known", f"check that it was decided by {day}"
        yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=case_evidence(case))
    else:
        yield Observation.confirmed(Rule.NOT_IN_FORCE, case.source) if is_reliable else _NO_DATE


def _undated(mention: Mention, context: Context) -> Observation:
    """Where the citation gives a year, the check of that year says that nothing confirms it."""
    if not (case := mention.held.case):
        return Observation.skipped("case not found")
    years = context.corpus.volume_years(split_key(case.keys[0])[0])
    if mention.held.full.year or not years or years.last < context.as_of.year or case.source.as_of <= context.as_of:
        return _NO_DATE
    fact, advice = f"Nothing dates {case.name}", f"check that it was decided by {context.as_of}"
    return Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=case_evidence(case))


def check_in_force(mention: Mention, context: Context) -> Observed:
    found, day = mention.held.provisions, context.as_of
    act, provision = found.act, found.provision
    held = provision or (act if found.is_whole_act else None)
    if held and act and act.source.id == ACT_STATUS and not held.source.may_contradict and day > act.source.as_of:
        held = act
    if act and not act.period.includes(day):
        yield _act_out_of_force(act, mention, context)
    elif found.is_before_renumbering:
        yield Observation.skipped("no edition of that date")
    elif found.change:
        yield _changed(found.change, mention)
    elif provision and found.is_outgrown and not provision.in_force_on(day):
        label, source = mention.country.label(mention.held.full), provision.source
        fact = f"{label} had been removed by {source.as_of}, but its number may have been used again since"
        yield Observation.unknown(Rule.NOT_COVERED, fact, "look it up yourself", evidence=source_evidence(source))
    elif provision and not provision.in_force_on(day):
        label = mention.country.label(mention.held.full)
        yield _out_of_force(label, period_on(provision, day), provision.source, mention)
    elif not held:
        yield Observation.skipped("provision not found")
    elif mention.country.lists_repealed_acts and act and not (act.source.may_accuse or held.source.may_contradict):
        fact, advice = f"Nothing shows whether {act.title} was in force on {day}", "look it up, or check with --online"
        yield Observation.unknown(Rule.NOT_COVERED, fact, advice, evidence=source_evidence(act.source))
    elif not held.source.may_accuse:
        yield Observation.skipped("the source has no reliable dates")
    elif day > held.source.as_of:
        fact, evidence = f"In force as far as the source of {held.source.as_of} shows", source_evidence(held.source)
        yield Observation.noted(
            Rule.STALE_SOURCE, fact, "later changes are not known", source=held.source, evidence=evidence
        )
        yield Observation.skipped(f"the source is of {held.source.as_of}")
    elif provision and day < held.source.as_of and not found.is_dated:
        yield _by_its_credits(provision, mention, context)
    else:
        yield Observation.confirmed(Rule.NOT_IN_FORCE, held.source)


def _act_out_of_force(act: Act, mention: Mention, context: Context) -> Observation:
    observation = _out_of_force(act.title, act.period, act.source, mention)
    if act.period.start and context.as_of < act.period.start:
        # The title may be that of an earlier law, which the catalogue lacks.
        return replace(observation, strength=Strength.SIGN) if act.source.id == ACT_STATUS else observation
    is_admitted = observation.is_admitted or context.admissions.of_repeal(act, mention.country, context.corpus)
    return replace(observation, is_admitted=is_admitted)


def _by_its_credits(provision: Provision, mention: Mention, context: Context) -> Observation:
    """A later list has it. A credit may be that of a recodification, so an earlier day is in doubt and no more."""
    day, source = context.as_of, provision.source
    credits = (each for each in context.corpus.revisions(provision.key) if not isinstance(each, Invalidation))
    first = min((each.on for each in credits), default=None)
    if first and first <= day:
        return Observation.confirmed(Rule.NOT_IN_FORCE, source)
    if not first and not mention.held.provisions.is_listed:
        return Observation.skipped("the source gives no dates")
    label = mention.country.label(mention.held.full)
    if first:
        fact = f"The earliest source credit of {label} is of {first}"
    else:
        fact = f"{label} was law on {source.as_of}, but nothing shows since when"
    evidence = source_evidence(source) | {"first_credit": first and first.isoformat()}
    return Observation.unknown(Rule.DETAIL_UNCHECKED, fact, f"find out whether it was law on {day}", evidence=evidence)


def _changed(change: Change, mention: Mention) -> Observation:
    """One list has the provision and another lacks it."""
    label, day = mention.country.label(mention.held.full), mention.context.as_of
    having, lacking = change.having, change.lacking
    seen = having.last if change.is_removal else having.first
    evidence = source_evidence(lacking.coverage.source) | {"listed_on": seen.isoformat()}
    if change.is_removal:
        fact = f"{label} was no longer listed by {lacking.first}"
        doubt, advice, is_proof = (fact, f"find out whether it was removed before {day}"), _EARLIER_FACTS, False
    else:
        added = (
            f"is not in the {'edition' if lacking.is_edition else 'list'} of {lacking.first}, but is listed by {seen}"
        )
        fact, advice = f"{label} was not yet law on {day}: it {added}", ""
        doubt = f"{label} {added}", f"find out whether it was law on {day}"
        is_proof = lacking.is_edition and lacking.shows(day) and lacking.coverage.completeness is Completeness.COMPLETE
    if not change.is_sure:
        return Observation.unknown(Rule.NOT_COVERED, *doubt, evidence=evidence)
    return _not_in_force(fact, advice, is_proof, lacking.coverage.source, evidence, mention)


def _out_of_force(subject: str, period: Period, source: Provenance, mention: Mention) -> Observation:
    day = mention.context.as_of
    dates = {"from": None if period.start == date.max else period.start, "until": period.end}
    evidence = {name: value and value.isoformat() for name, value in dates.items()} | source_evidence(source)
    evidence |= {"started_by": period.started_by, "ended_by": period.ended_by}
    if period.start == date.max:
        fact = f"{subject} had not come into force by {source.as_of}"
        return _not_in_force(fact, "check its status", False, source, evidence, mention)
    if period.start and day < period.start:
        cause = f" ({period.started_by})" if period.started_by else ""
        fact = f"{subject} was not yet law on {day}: it dates from {period.start}{cause}"
        return _not_in_force(fact, "", True, source, evidence, mention)
    when = f"on {period.end}" if period.end else f"by {source.as_of}"
    fact = f"{subject} ceased to be law {when}" + (f" ({period.ended_by})" if period.ended_by else "")
    if not period.end and day < source.as_of:
        return Observation.unknown(Rule.NOT_COVERED, fact, f"find out whether that was before {day}", evidence=evidence)
    return _not_in_force(fact, _EARLIER_FACTS, False, source, evidence, mention)


def _not_in_force(
    fact: str, advice: str, is_proof: bool, source: Provenance, evidence: dict[str, object], mention: Mention
) -> Observation:
    # To say that a provision was repealed does not admit that it had not yet been enacted.
    citation = mention.held.full
    is_admitted = (citation.acknowledged or not is_proof) and mention.context.admissions.of_bad_law(citation)
    return Observation.contradicted(
        Rule.NOT_IN_FORCE, fact, advice, is_proof=is_proof, source=source, evidence=evidence, is_admitted=is_admitted
    )
