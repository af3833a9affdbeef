"""A law as it was passed: is it printed at the cited page, is it of the cited year, and had it been passed?"""

import re
from collections.abc import Sequence

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.jurisdictions.pins import page_ranges
from citeground.model.authority import Enactment
from citeground.model.citation import Citation
from citeground.model.finding import Rule
from citeground.model.keys import address, has_pages, page_of, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation

# Between a law's number and its page stand only its parts: ", tit. II, § 201(a), ".
_ONLY_PARTS = re.compile(r",\s*(?:(?:§|[Tt]it|[Dd]iv|[Ss]ec)[^,;]{1,24},\s*){0,3}")


def check_enactment(mention: Mention, context: Context) -> Observed:
    citation = mention.citation
    own = context.corpus.enactments(citation.key or "")
    number = _number_before(mention, context) if has_pages(citation.key or "") else None
    if number and (printed := context.corpus.enactments(number.key or "")):
        yield from _at_the_page(citation, printed[0], own)
    elif number and own:
        fact = phrase(
            "{address} is the first page of {other_address}",
            address=address(own[0].key),
            other_address=address(own[0].parallel),
        )
        advice = phrase("check that {address} is printed there too", address=address(number.key or ""))
        yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=source_evidence(own[0].source))
    if not own:
        yield Observation.skipped(phrase("no reliable page or date"))
        return
    law = min(own, key=lambda each: each.enacted)
    fact = phrase("{address} was enacted on {enacted}", address=address(law.key), enacted=law.enacted)
    evidence = source_evidence(law.source) | {"enacted": law.enacted.isoformat()}
    if law.enacted > context.as_of:
        fact = phrase("{fact}, after {day}", fact=fact, day=context.as_of)
        yield Observation.contradicted(Rule.NOT_IN_FORCE, fact, is_proof=True, source=law.source, evidence=evidence)
    # A law that is signed in January is often cited by the year of its session.
    elif citation.year and citation.year not in (law.enacted.year, law.enacted.year - (law.enacted.month == 1)):
        fact = phrase("{fact}, not in {year}", fact=fact, year=citation.year)
        yield Observation.contradicted(
            Rule.YEAR_MISMATCH, fact, phrase("check the year"), source=law.source, evidence=evidence
        )
    else:
        yield Observation.confirmed(Rule.YEAR_MISMATCH, law.source)


def check_adoption(mention: Mention, context: Context) -> Observed:
    """Some writers give the day on which a law came into force, and that is accepted where it is known."""
    act, day = mention.held.provisions.act, mention.held.full.day
    if not act:
        yield Observation.skipped(phrase("act not found"))
    elif not (laws := context.corpus.enactments(act.key)) and day != act.period.start:
        yield Observation.unknown(
            Rule.DETAIL_UNCHECKED,
            phrase("Nothing confirms that {title} is of {day}", title=act.title, day=day),
            phrase("check the date"),
        )
    elif day in (act.period.start, *(law.enacted for law in laws)):
        yield Observation.confirmed(Rule.YEAR_MISMATCH)
    elif day and mention.country.may_also_bear(act.key, laws[0].enacted, day):
        fact = phrase(
            "{title} was adopted on {adopted}, not on {day}", title=act.title, adopted=laws[0].enacted, day=day
        )
        advice = phrase("check whether that is the day of its signing or of an edition")
        yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=source_evidence(laws[0].source))
    else:
        adopted = laws[0].enacted
        fact = phrase("{title} was adopted on {adopted}, not on {day}", title=act.title, adopted=adopted, day=day)
        evidence = source_evidence(laws[0].source) | {"enacted": adopted.isoformat()}
        yield Observation.contradicted(
            Rule.YEAR_MISMATCH, fact, phrase("check the date, and which law is meant"), evidence=evidence
        )


def is_a_page_of_it(mention: Mention, context: Context) -> bool:
    """Whether a pin names pages that the law is known to run through."""
    key, pin = mention.citation.key or "", mention.citation.pin or ""
    laws = context.corpus.enactments(key) if has_pages(key) and pin[:1].isdecimal() else ()
    pages = [page for span in page_ranges(pin) for page in (span[0], span[-1])] if laws else []
    return any(all(page_of(key) <= page <= (law.last_page or 0) for page in pages) for law in laws)


def _number_before(mention: Mention, context: Context) -> Citation | None:
    if not mention.index:
        return None
    before = context.mentions[mention.index - 1].citation
    is_joined = _ONLY_PARTS.fullmatch(mention.examination.text, before.end, mention.citation.start)
    is_a_law = mention.country.is_a_session_law(before.key or "") and not has_pages(before.key or "")
    return before if is_joined and is_a_law else None


def _at_the_page(citation: Citation, law: Enactment, others: Sequence[Enactment]) -> Observed:
    """A page inside the law is often cited alone, and where a law ends is less sure than where it starts."""
    key = citation.key or ""
    if (
        split_key(key)[0] != split_key(law.parallel)[0]
        or page_of(key) < page_of(law.parallel)
        or (others and key != law.parallel)
    ):
        fact = phrase(
            "{address} starts at {other_address}, not {address3}",
            address=address(law.key),
            other_address=address(law.parallel),
            address3=address(key),
        )
        evidence = source_evidence(law.source) | {"printed_at": address(law.parallel)}
        advice = phrase("check the number and the page")
        yield Observation.contradicted(Rule.PARALLEL_MISMATCH, fact, advice, source=law.source, evidence=evidence)
