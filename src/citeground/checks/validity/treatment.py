"""The rule `overruled`: was the case still good law on the document's date?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.history import Citator, Derived
from citeground.checks.evidence.namesakes import best_match, names_of
from citeground.jurisdictions.names import Likeness
from citeground.model.authority import Case
from citeground.model.finding import Rule
from citeground.model.history import Cited, NamedTreatment, Treatment, TreatmentKind
from citeground.model.keys import address, country_of, is_open
from citeground.model.language import capitalized, joined, phrase, stored
from citeground.model.observation import Observation
from citeground.model.report import NOT_IN_TABLE

UNKNOWN_HISTORY = phrase("later history unknown")
_IN_PART = phrase("check that your point survived, and give that history in the citation")


def check_treatment(mention: Mention, context: Context) -> Observed:
    case = mention.held.case or mention.held.cases.presumed
    derived = _derived(mention, case)
    listed = [*listed_treatments(case, mention), *_at_cited_addresses(mention, case, context)]
    if treatment := _gravest([*listed, *derived], context.as_of):
        yield _observation(mention, case, treatment, listed, derived)
    if treatment and not treatment.kind.is_mild:
        return
    if not case:
        yield Observation.skipped(phrase("case not found"))
    elif not _has_a_table(case, mention):
        yield Observation.skipped(phrase("no source for this court's later history"))
    else:
        yield Observation.skipped(NOT_IN_TABLE)


def treatment_in_words(case: Case, mention: Mention) -> str:
    context, citator = mention.context, _citator(mention)
    derived = citator.treatments(citator.decision(case)) if context.corpus.has_texts() else ()
    if treatment := _gravest([*listed_treatments(case, mention), *derived], context.as_of):
        return _summary(treatment, mention)
    return phrase("not in the table of overruled cases") if _has_a_table(case, mention) else UNKNOWN_HISTORY


def _has_a_table(case: Case, mention: Mention) -> bool:
    """Only the highest court's overrulings are listed, so silence about another's cases means nothing."""
    return bool(case.court) and case.court == mention.country.history.highest_court


def _citator(mention: Mention) -> Citator:
    return Citator(mention.citation.jurisdiction, mention.context.corpus)


def listed_treatments(case: Case | None, mention: Mention) -> list[Treatment]:
    if not case:
        return []
    listed = (treatment for key in case.keys for treatment in mention.context.corpus.treatments(key))
    return [each for each in listed if _fits(each, [*case.names, mention.held.full.name], mention)]


def _fits(treatment: Treatment, names: Sequence[str | None], mention: Mention) -> bool:
    """Cases can share a page, and a table that no list confirms can have the page wrong."""
    if not isinstance(treatment, NamedTreatment):
        return True
    compare = names_of(mention.held.full).compare
    return any(compare(name, treatment.name) >= Likeness.PARTLY for name in names if name)


def _at_cited_addresses(mention: Mention, case: Case | None, context: Context) -> Iterator[Treatment]:
    """A firm can know the fate of a case that no source lists. But a reliable source may have another case there."""
    citation = mention.held.full
    for key in filter(None, (citation.key, *citation.parallel)):
        treatments = () if case and key in case.keys else context.corpus.treatments(key)
        if treatments := [each for each in treatments if _fits(each, [citation.name], mention)]:
            listed = [other for other in context.corpus.cases(key) if other.source.may_accuse]
            yield from treatments if not listed or best_match(citation, listed) else ()


def _derived(mention: Mention, case: Case | None) -> list[Derived]:
    """Opinions can tell the fate of a case that no source lists, if they cite it as the document does."""
    if not mention.context.corpus.has_texts():
        return []
    citation, citator = mention.held.full, _citator(mention)
    subject = citator.decision(
        case, Cited(key=citation.key, name=citation.name, court=citation.court, year=citation.year)
    )
    cited = (key for key in (citation.key, *citation.parallel) if key and not is_open(key))
    return list(citator.treatments(replace(subject, keys=tuple(dict.fromkeys([*subject.keys, *cited])))))


def _gravest(treatments: Sequence[Treatment], day: date) -> Treatment | None:
    """Of those made by the day, the first that ended the case, or else the first of the gravest kind."""
    return min(
        (each for each in treatments if each.on <= day and not _is_told_better(each, treatments)),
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


def _observation(
    mention: Mention, case: Case | None, treatment: Treatment, listed: Sequence[Treatment], derived: Sequence[Derived]
) -> Observation:
    citation, admissions = mention.held.full, mention.context.admissions
    subject = treatment.name if isinstance(treatment, NamedTreatment) else case and case.name
    is_admitted = admissions.of_treatment(citation, treatment, [*listed, *derived])
    is_flag = treatment.kind.is_bad_law
    advice = phrase("as the document says") if is_admitted else _advice(treatment.kind)
    if is_flag and not is_admitted and admissions.is_only_relayed(citation, treatment):
        is_flag, advice = False, phrase("the document cites it only as that decision does")
    fact = phrase(
        "{subject} was {summary}{credit}",
        subject=subject or mention.country.label(citation),
        summary=_summary(treatment, mention),
        credit=_credit(treatment),
    )
    evidence = _evidence(treatment, derived, mention)
    if told := _with_the_point(treatment, listed):
        credit = "" if told is treatment else phrase(", according to {source},", source=stored(told.source.title))
        fact = phrase("{fact}. The point affected{credit} is {point}", fact=fact, credit=credit, point=told.point)
        advice = phrase("The document says so") if is_admitted else capitalized(advice)
        evidence["point"] = told.point
    observe = Observation.contradicted if is_flag else Observation.noted
    return observe(Rule.OVERRULED, fact, advice, source=treatment.source, evidence=evidence, is_admitted=is_admitted)


def _with_the_point(treatment: Treatment, listed: Sequence[Treatment]) -> NamedTreatment | None:
    """The account of the same event that says which holding fell."""
    # Lists cite a recent decision in different reporters, so its day identifies it too.
    same = (treatment, *(each for each in listed if each.by_key == treatment.by_key or each.on == treatment.on))
    return next((each for each in same if isinstance(each, NamedTreatment) and each.point), None)


def _advice(kind: TreatmentKind) -> str:
    if kind is TreatmentKind.APPARENTLY_OVERRULED:
        return phrase("read that passage to be sure")
    if kind is TreatmentKind.DISTINGUISHED:
        return phrase("check that the distinction does not fit your facts")
    return (
        phrase("say so, or cite current law")
        if kind.ends_the_case
        else _IN_PART
        if kind.is_bad_law
        else phrase("check that your point survived")
    )


def _evidence(treatment: Treatment, derived: Sequence[Derived], mention: Mention) -> dict[str, object]:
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
        evidence["court"] = told.actor.court and mention.country.court_name(told.actor.court)
        evidence |= _citator(mention).saying(told.remark, told.speaker)
        evidence |= {"on": told.actor.when} if told is treatment else {}
    return evidence | source_evidence(treatment.source)


def _credit(treatment: Treatment) -> str:
    if not isinstance(treatment, Derived):
        return (
            ""
            if treatment.source.may_accuse
            else phrase(", according to {source}", source=stored(treatment.source.title))
        )
    return (
        phrase(", according to {description}", description=treatment.speaker.description) if treatment.remark.by else ""
    )


def _summary(treatment: Treatment, mention: Mention) -> str:
    """Where a key does not read as a citation, the name holds one."""
    key = treatment.by_key or ""
    is_readable = mention.country.keys_are_citations and country_of(key) == mention.citation.jurisdiction
    by = ", ".join(filter(None, (treatment.by_name, address(key) if is_readable else "")))
    if isinstance(treatment, Derived):
        words, year = treatment.words, treatment.actor.year
        by = by or ("" if treatment.remark.by else treatment.speaker.description)
    else:
        words, year = treatment.kind, treatment.on.year if treatment.on > date.min else None
    return joined("", (stored(words), phrase(" by {by}", by=by) if by else "", f" ({year})" if year else ""))
