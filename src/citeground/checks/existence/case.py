"""The rules `not-found`, `not-covered`, `number-unconfirmed` and `unresolved` for a case: does one start there?"""

import re
from dataclasses import replace

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.case import CaseLookup
from citeground.checks.evidence.describing import (
    NAMESAKES_SHOWN,
    case_evidence,
    describe,
    despite_a_file,
    in_a_file,
    namesakes_evidence,
    namesakes_hint,
    sentences,
    source_evidence,
)
from citeground.checks.evidence.namesakes import is_plainly_another, names_of, only_one
from citeground.checks.evidence.volume import Volume, is_one_page
from citeground.checks.fixes import first_page_fix
from citeground.jurisdictions.names import Likeness
from citeground.model.authority import UNNAMED, Case, Completeness, Coverage, Miss, Provenance
from citeground.model.citation import Citation, Form
from citeground.model.dates import within_a_year
from citeground.model.finding import Rule
from citeground.model.keys import address, is_database, is_docket, is_open, page_of, series_of, split_key
from citeground.model.language import joined, phrase, stored
from citeground.model.observation import Observation
from citeground.model.report import ON_THE_CITED_DAY

_IN_A_TABLE = re.compile(r"(?:unpublished )?(?:table|tbl\.?|mem\.?)(?: (?:decision|opinion|disposition))?", re.I)
LOOK_IT_UP = phrase("look the case up yourself")
_DAYS_SHOWN = 8
_WITHHELD = phrase(
    "The register withholds some decisions, such as those that touch state secrets or security, and adds some late."
)
SEARCHED_FOR = "searched_for"
"""The evidence that marks an observation as the outcome of a search."""


def check_case(mention: Mention, context: Context) -> Observed:
    citation, found = mention.held.full, mention.held.cases
    key, label = citation.key, mention.country.label(citation)
    if found.match:
        yield Observation.confirmed(Rule.NOT_FOUND, found.match.source)
    elif found.lead or found.agreed or any(case.source.may_contradict for case in found.listed):
        # Some case starts there, which does not confirm this one. The check of its name says what is wrong.
        yield Observation.confirmed()
    elif not key:
        yield _unconfirmed(found.presumed, citation, label) if found.presumed else _unresolved(citation, found)
    elif found.other_rulings or found.register:
        yield _no_such_ruling(mention, key, label, found)
    elif found.host:
        yield _inside(mention, key, label, found, found.host)
    elif found.coverage:
        yield _absent(mention, key, label, found, found.coverage, context)
    elif led_to := next((miss for miss in found.misses if miss.nearest and not miss.name), None):
        yield _led_elsewhere(citation, label, led_to, found, context)
    elif right := _misnumbered(citation, key, found):
        fact = phrase(
            "That decision is {case} in {source}, not {label}",
            case=describe(right),
            source=stored(right.source.title),
            label=label,
        )
        yield Observation.contradicted(Rule.NOT_FOUND, fact, phrase("check the number"), evidence=case_evidence(right))
    elif case := found.presumed or found.searched or next(filter(_has_a_head, mention.held.copies), None):
        yield _unconfirmed(case, citation, label)
    elif search := _fruitless_search(mention, key):
        # A search that lacks a case which another source has says nothing of its number.
        case = only_one(citation, found.namesakes) if citation.year and citation.court else None
        yield _unconfirmed(case, citation, label) if case else _not_found_by_search(label, search, found)
    else:
        file = next((copy.source for copy in mention.held.copies), None)
        yield despite_a_file(_not_covered(key, label, found), file, label)


def _fruitless_search(mention: Mention, key: str) -> Miss | None:
    """None for an unreported decision of a tribunal that is not known, such as an agency or a county's court."""
    citation, misses = mention.held.full, mention.held.cases.misses
    if (is_docket(key) or is_database(key)) and mention.country.unread_court(citation, mention.examination.text):
        return None
    return next((miss for miss in misses if miss.name and not miss.nearest), None)


def _no_such_ruling(mention: Mention, key: str, label: str, found: CaseLookup) -> Observation:
    """A register withholds some rulings, so that its silence is never proof."""
    day, others = mention.held.full.day, found.other_rulings
    known = sorted({case.decided for case in others if case.decided})
    nearest = sorted(sorted(known, key=lambda each: abs(each - (day or each)))[:_DAYS_SHOWN])
    days = joined(", ", (phrase("{day}", day=each) for each in nearest))
    source = found.register.source if found.register else others[0].source
    evidence = source_evidence(source) | ({"days": list(map(str, known))} if known else {})
    if day and known and not mention.country.rulings.has_many(key):
        fact = phrase(
            "{label} is dated {days} in {source}, not {day}",
            label=label,
            days=days,
            source=stored(source.title),
            day=day,
        )
        return Observation.contradicted(
            Rule.YEAR_MISMATCH, fact, phrase("check the number and the date"), evidence=evidence
        )
    if not found.register:
        fact = phrase(
            "{label} is in {source}, but nothing confirms this ruling in it", label=label, source=stored(source.title)
        )
        aside = phrase("The nearest days of its known rulings are {days}.", days=days) if known else ""
        advice = phrase("check the date and the court")
        return Observation.unknown(Rule.NUMBER_UNCONFIRMED, fact, advice, evidence=evidence, aside=aside)
    if known:
        fact = phrase(
            "{source} has no ruling of {day} in {label}, where the nearest days that it has are {days}",
            source=stored(source.title),
            day=day,
            label=label,
            days=days,
        )
    else:
        fact = phrase(
            "{source} has no ruling of {day} in {label}, and no other under that number",
            source=stored(source.title),
            day=day,
            label=label,
        )
    return Observation.contradicted(
        Rule.NOT_FOUND, fact, phrase("check the number and the date"), source=source, evidence=evidence, aside=_WITHHELD
    )


def _has_a_head(case: Case) -> bool:
    return bool(case.year)


def _misnumbered(citation: Citation, key: str, found: CaseLookup) -> Case | None:
    """A file has the decision of that docket and that very day under another number of the same service."""
    own = (case for case in found.in_docket if case.source.is_a_file and citation.day and case.decided == citation.day)
    return next((case for case in own if is_database(key) and series_of(case.keys[0]) == series_of(key)), None)


def wrong_page(there: str, key: str, right: Case, page: str, evidence: dict[str, object]) -> Observation:
    """The case of the cited name is at another page of the volume."""
    if is_one_page(right):
        # Among a volume's thousands of orders there is one of almost any common name, and it is no authority.
        advice = phrase(
            "{case} has that name, but is an order or a decision of one page: read it first",
            case=describe(right, like=key),
        )
    else:
        advice = phrase("the {page} is wrong: cite {case}", page=page, case=describe(right, like=key))
    return Observation.contradicted(
        Rule.NAME_MISMATCH, there, advice, evidence=evidence | {"right": case_evidence(right)}
    )


def _unresolved(citation: Citation, found: CaseLookup) -> Observation:
    is_a_name = citation.name and " ".join(citation.text.split()).startswith(citation.name[:4])
    if citation.form is Form.SHORT and is_a_name and "supra" not in citation.text:
        fact = (
            phrase("The citation gives a year, but no page or number by which to find the case")
            if citation.year
            else phrase("The case is named but never cited")
        )
        advice = phrase("find it and give its citation")
    else:
        fact, advice = phrase("No earlier full citation matches this short form"), phrase("check what it refers to")
    hint, evidence = namesakes_hint(found.namesakes), namesakes_evidence(found.namesakes)
    return Observation.unknown(Rule.UNRESOLVED, fact, advice, aside=hint, evidence=evidence)


def _starts_elsewhere(mention: Mention, key: str, label: str, right: Case, evidence: dict[str, object]) -> Observation:
    fault = wrong_page(phrase("No case starts at {label}", label=label), key, right, phrase("first page"), evidence)
    return replace(fault, fix=first_page_fix(mention, right))


def _inside(mention: Mention, key: str, label: str, found: CaseLookup, host: Case) -> Observation:
    citation = mention.held.full
    evidence = case_evidence(host) | {"last_page": host.last_page} | namesakes_evidence(found.namesakes)
    if right := found.elsewhere_in_volume:
        return _starts_elsewhere(mention, key, label, right, evidence)
    pages = joined("", (f"{address(host.keys[0])}-{host.last_page}", in_a_file(host)))
    return Observation.contradicted(
        Rule.NOT_FOUND,
        phrase(
            "No case starts at {label}: that page is inside {case}, at {pages}",
            label=label,
            case=describe(host, with_address=False),
            pages=pages,
        ),
        # A case that the source lacks could start on the page where another ends.
        is_proof=page_of(key) != host.last_page and is_plainly_another(citation, host),
        source=host.source,
        evidence=evidence,
        aside=namesakes_hint(found.namesakes),
    )


def _absent(
    mention: Mention, key: str, label: str, found: CaseLookup, coverage: Coverage, context: Context
) -> Observation:
    citation, source = mention.held.full, coverage.source
    evidence = source_evidence(source) | {"coverage": coverage.completeness} | namesakes_evidence(found.namesakes)
    if near := _one_page_later(citation, key, context):
        fact = phrase("The index has {case} one page later, and can be a page out", case=describe(near))
        return Observation.unknown(Rule.NOT_COVERED, fact, LOOK_IT_UP, evidence=case_evidence(near))
    if right := found.elsewhere_in_volume:
        return _starts_elsewhere(mention, key, label, right, evidence)
    if coverage.completeness is not Completeness.COMPLETE:
        if any(case.name == UNNAMED for case in found.listed):
            fact = phrase("A decision starts at {label}, but the index does not have its name", label=label)
            return Observation.unknown(Rule.NOT_COVERED, fact, LOOK_IT_UP, evidence=evidence)
        if unpaged := next((case for case in found.namesakes if _lacks_its_page(case, citation, key, source)), None):
            return _unconfirmed(unpaged, citation, label)
    place = ""
    if before := Volume(key, context.corpus).preceding():
        is_gap = before.last_page and before.last_page < page_of(key) and split_key(key)[0] in before.keys[0]
        if is_gap and _is_cited_as_an_order(citation):
            fact = phrase(
                "{source} has nothing at {label}, but can lack a volume's tables and orders",
                source=stored(source.title),
                label=label,
            )
            return Observation.unknown(Rule.NOT_COVERED, fact, LOOK_IT_UP, evidence=evidence)
        place = phrase(
            ": that page comes after the {which} of {case}",
            which=phrase("end") if is_gap else phrase("start"),
            case=describe(before, like=key),
        )
        place = phrase("{place}, in a gap that may be the source's own", place=place) if is_gap else place
        evidence |= {"preceding": case_evidence(before)}
    return Observation.contradicted(
        Rule.NOT_FOUND,
        phrase("No case is known to start at {label}{place}", label=label, place=place),
        is_proof=coverage.completeness is Completeness.COMPLETE,
        source=source,
        evidence=evidence,
        aside=namesakes_hint(found.namesakes),
    )


def _lacks_its_page(case: Case, citation: Citation, key: str, source: Provenance) -> bool:
    """The source has a decision of the cited year, but not yet its place in this reporter."""
    is_placed = any(series_of(own) == series_of(key) for own in case.keys)
    return case.source.id == source.id and case.year == citation.year and not is_placed


def _one_page_later(citation: Citation, key: str, context: Context) -> Case | None:
    """Some lists give the page on which the opinion starts, and not that of the caption before it."""
    listed = context.corpus.cases(f"{split_key(key)[0]} {page_of(key) + 1}")
    if not citation.name or any(case.last_page for case in listed):
        return None
    alike = (case for case in listed if names_of(citation).likeness(citation.name, case) > Likeness.DIFFERENT)
    return next((case for case in alike if case.source.may_accuse), None)


def _is_cited_as_an_order(citation: Citation) -> bool:
    is_review_refused = (citation.history or "").startswith(("cert", "reh"))
    return is_review_refused or any(map(_IN_A_TABLE.fullmatch, citation.parentheticals))


def _led_elsewhere(citation: Citation, label: str, miss: Miss, found: CaseLookup, context: Context) -> Observation:
    """The source answered with the case that runs through the page, by a test too loose to be proof."""
    name, cases, likeness = citation.name or "", context.corpus.cases(miss.nearest or ""), names_of(citation).likeness
    if not (host := max(cases, key=lambda case: (likeness(name, case), case.source.may_accuse), default=None)):
        return _not_covered(miss.key, label, found)
    if likeness(name, host) is Likeness.SAME:
        return wrong_page(
            phrase("No case starts at {label}", label=label),
            miss.key,
            host,
            phrase("first page"),
            source_evidence(miss.source),
        )
    inside = describe(host, like=miss.key)
    return Observation.contradicted(
        Rule.NOT_FOUND,
        phrase(
            "{source} has no case that starts at {label}, and puts that page inside {inside}",
            source=stored(miss.source.title),
            label=label,
            inside=inside,
        ),
        source=miss.source,
        evidence=case_evidence(host) | namesakes_evidence(found.namesakes),
        aside=namesakes_hint(found.namesakes),
    )


def _unconfirmed(case: Case, citation: Citation, label: str) -> Observation:
    key, is_of_the_day = citation.key, bool(citation.day and citation.day == case.decided)
    if not key or (is_open(key) and not is_docket(key)):
        doubt, advice = "", phrase("check that it is the one meant, and cite it so")
    elif citation.year and case.year and not within_a_year(citation.year, case.year):
        doubt, advice = (
            phrase(", but no decision of {year} is known", year=citation.year),
            phrase("check that there is one"),
        )
    elif is_of_the_day:
        doubt, advice = (
            phrase(
                ", with a decision of {decided}, but nothing confirms that it is {label}",
                decided=case.decided,
                label=label,
            ),
            phrase("check the number"),
        )
    elif is_docket(key):
        doubt, advice = phrase(", but this decision in it is not confirmed"), phrase("check the number and the date")
    else:
        doubt, advice = phrase(", but nothing confirms that it is {label}", label=label), phrase("check the number")
    fact = phrase(
        "There is a case of this name, {case}{where}{doubt}", case=describe(case), where=in_a_file(case), doubt=doubt
    )
    evidence = case_evidence(case) | ({ON_THE_CITED_DAY: True} if is_of_the_day else {})
    return Observation.unknown(Rule.NUMBER_UNCONFIRMED, fact, advice, evidence=evidence)


def _not_found_by_search(label: str, search: Miss, found: CaseLookup) -> Observation:
    other = phrase("That docket number is {name}'s.", name=found.in_docket[0].name) if found.in_docket else ""
    return Observation.contradicted(
        Rule.NOT_FOUND,
        phrase(
            "{source} has nothing at {label}, and its search finds no such case",
            source=stored(search.source.title),
            label=label,
        ),
        phrase("it has gaps, so {look_it_up}", look_it_up=LOOK_IT_UP),
        source=search.source,
        evidence=source_evidence(search.source) | {SEARCHED_FOR: search.name} | namesakes_evidence(found.namesakes),
        aside=sentences(other, namesakes_hint(found.namesakes)),
    )


def _not_covered(key: str, label: str, found: CaseLookup) -> Observation:
    listed = (
        phrase("One source, which is not always right, gives “{name}” there.", name=found.listed[0].name)
        if found.listed
        else ""
    )
    evidence = namesakes_evidence(found.namesakes)
    evidence |= {"listed": [case_evidence(case) for case in found.listed[:NAMESAKES_SHOWN]]} if found.listed else {}
    if found.misses:
        fact = phrase(
            "{source} does not have {label}, but it lacks many real cases",
            source=stored(found.misses[0].source.title),
            label=label,
        )
        evidence |= source_evidence(found.misses[0].source)
    elif is_database(key):
        fact = phrase("Few Westlaw and Lexis numbers are in any open source")
    else:
        fact = phrase("No source at hand covers {label}", label=label)
    aside = sentences(listed, namesakes_hint(found.namesakes))
    return Observation.unknown(Rule.NOT_COVERED, fact, LOOK_IT_UP, evidence=evidence, aside=aside)
