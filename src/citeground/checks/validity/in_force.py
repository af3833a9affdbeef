"""The rule `not-in-force`: had the case been decided, or was the provision law, on the document's date?"""

from dataclasses import replace
from datetime import date

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import case_evidence, not_covered, source_evidence
from citeground.checks.evidence.provision import Change, period_on
from citeground.model.authority import ACT_STATUS, Act, Completeness, Period, Provenance, Provision
from citeground.model.finding import Rule
from citeground.model.history import Invalidation
from citeground.model.keys import split_key
from citeground.model.language import instrument, phrase
from citeground.model.observation import Observation, Strength
from citeground.model.report import STATUS_UNKNOWN

_EARLIER_FACTS = phrase("it may still govern earlier facts")
_NO_DATE = Observation.skipped(phrase("no reliable date"))


def check_decided(mention: Mention, context: Context) -> Observed:
    cited, day, case = mention.held.full, context.as_of, mention.held.particulars.dated
    is_reliable = bool(case and case.source.may_contradict)
    # A year that has not begun is an impossible citation.
    if not is_reliable and cited.year and day.year < cited.year <= context.today.year:
        fact = phrase("The citation is of {year}, after {day}", year=cited.year, day=day)
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, phrase("check the year"), evidence={"year": cited.year})
    elif not is_reliable and cited.day and day < cited.day <= context.today:
        fact = phrase("The citation is of {day}, after {other_day}", day=cited.day, other_day=day)
        yield Observation.contradicted(
            Rule.NOT_IN_FORCE, fact, phrase("check the date"), evidence={"year": cited.day.year}
        )
    elif not case or not case.year:
        yield _undated(mention, context)
    elif case.decided > day if case.decided else case.year > day.year:
        when = phrase("on {decided}", decided=case.decided) if case.decided else phrase("in {year}", year=case.year)
        fact, evidence = (
            phrase("{name} was decided {when}, after {day}", name=case.name, when=when, day=day),
            case_evidence(case),
        )
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, is_proof=True, source=case.source, evidence=evidence)
    elif not case.decided and day < min(case.source.as_of, date(case.year, 12, 31)):
        fact, advice = (
            phrase("{name} is of {year}, but its day is not known", name=case.name, year=case.year),
            phrase("check that it was decided by {day}", day=day),
        )
        yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=case_evidence(case))
    else:
        yield Observation.confirmed(Rule.NOT_IN_FORCE, case.source) if is_reliable else _NO_DATE


def _undated(mention: Mention, context: Context) -> Observation:
    """Where the citation gives a year, the check of that year says that nothing confirms it."""
    if not (case := mention.held.case):
        return Observation.skipped(phrase("case not found"))
    years = context.corpus.volume_years(split_key(case.keys[0])[0])
    if mention.held.full.year or not years or years.last < context.as_of.year or case.source.as_of <= context.as_of:
        return _NO_DATE
    fact, advice = (
        phrase("Nothing dates {name}", name=case.name),
        phrase("check that it was decided by {day}", day=context.as_of),
    )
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
        yield Observation.skipped(phrase("no edition of that date"))
    elif found.change:
        yield _changed(found.change, mention)
    elif provision and found.is_outgrown and not provision.in_force_on(day):
        label, source = mention.country.label(mention.held.full), provision.source
        fact = phrase(
            "{label} had been removed by {day}, but its number may have been used again since",
            label=label,
            day=source.as_of,
        )
        yield not_covered(fact, source)
    elif provision and not provision.in_force_on(day):
        label = mention.country.label(mention.held.full)
        yield _out_of_force(label, period_on(provision, day), provision.source, mention)
    elif not held:
        yield Observation.skipped(phrase("provision not found"))
    elif mention.country.lists_repealed_acts and act and not (act.source.may_accuse or held.source.may_contradict):
        fact, advice = (
            phrase("Nothing shows whether {title} was in force on {day}", title=act.title, day=day),
            phrase("look it up, or check with --online"),
        )
        yield Observation.unknown(
            Rule.NOT_COVERED, fact, advice, evidence=source_evidence(act.source) | {STATUS_UNKNOWN: True}
        )
    elif not held.source.may_accuse:
        yield Observation.skipped(phrase("the source has no reliable dates"))
    elif day > held.source.as_of:
        fact, evidence = (
            phrase("In force as far as the source of {day} shows", day=held.source.as_of),
            source_evidence(held.source),
        )
        yield Observation.noted(
            Rule.STALE_SOURCE, fact, phrase("later changes are not known"), source=held.source, evidence=evidence
        )
        yield Observation.skipped(phrase("the source is of {day}", day=held.source.as_of))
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
        return Observation.skipped(phrase("the source gives no dates"))
    label = mention.country.label(mention.held.full)
    if first:
        fact = phrase("The earliest source credit of {label} is of {first}", label=label, first=first)
    else:
        fact = phrase("{label} was law on {day}, but nothing shows since when", label=label, day=source.as_of)
    evidence = source_evidence(source) | {"first_credit": first and first.isoformat()}
    return Observation.unknown(
        Rule.DETAIL_UNCHECKED, fact, phrase("find out whether it was law on {day}", day=day), evidence=evidence
    )


def _changed(change: Change, mention: Mention) -> Observation:
    """One list has the provision and another lacks it."""
    label, day = mention.country.label(mention.held.full), mention.context.as_of
    having, lacking = change.having, change.lacking
    seen = having.last if change.is_removal else having.first
    evidence = source_evidence(lacking.coverage.source) | {"listed_on": seen.isoformat()}
    if change.is_removal:
        fact = phrase("{label} was no longer listed by {first}", label=label, first=lacking.first)
        doubt, advice, is_proof = (
            (fact, phrase("find out whether it was removed before {day}", day=day)),
            _EARLIER_FACTS,
            False,
        )
    else:
        added = phrase(
            "is not in the {which} of {first}, but is listed by {seen}",
            which=phrase("edition") if lacking.is_edition else phrase("list"),
            first=lacking.first,
            seen=seen,
        )
        fact, advice = phrase("{label} was not yet law on {day}: it {added}", label=label, day=day, added=added), ""
        doubt = (
            phrase("{label} {added}", label=label, added=added),
            phrase("find out whether it was law on {day}", day=day),
        )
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
        fact = phrase("{subject} had not come into force by {day}", subject=subject, day=source.as_of)
        return _not_in_force(fact, phrase("check its status"), False, source, evidence, mention)
    if period.start and day < period.start:
        cause = phrase(" ({act})", act=instrument(period.started_by)) if period.started_by else ""
        fact = phrase(
            "{subject} was not yet law on {day}: it dates from {start}{cause}",
            subject=subject,
            day=day,
            start=period.start,
            cause=cause,
        )
        return _not_in_force(fact, "", True, source, evidence, mention)
    when = phrase("on {end}", end=period.end) if period.end else phrase("by {day}", day=source.as_of)
    cause = phrase(" ({act})", act=instrument(period.ended_by)) if period.ended_by else ""
    fact = phrase("{subject} ceased to be law {when}{cause}", subject=subject, when=when, cause=cause)
    if not period.end and day < source.as_of:
        return Observation.unknown(
            Rule.NOT_COVERED, fact, phrase("find out whether that was before {day}", day=day), evidence=evidence
        )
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
