"""The rule `pin-mismatch`: is the pin page in the case, and are the quoted words on it?"""

import re
from collections.abc import Iterator, Sequence

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import case_evidence, describe, source_evidence
from citeground.checks.evidence.quoted_words import NEAR_COPY, Hit
from citeground.checks.evidence.volume import covering
from citeground.checks.fixes import pin_fix
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.pins import FOOTNOTE, LONGEST_OPINION, page_ranges
from citeground.model.authority import Case
from citeground.model.citation import Form
from citeground.model.claim import Quotation
from citeground.model.finding import Rule
from citeground.model.keys import address, first_page_of, is_database, leading_number, page_of, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation

# A page mark can stand a line or two from where the page really turned.
_MARGIN = 100
# A shorter phrase may be a term of art, with the pin given for the point and not for the words.
_FEWEST_WORDS = 4
# Earlier, an opinion in two cases of one day may be printed after the second: Roe's is at 410 U.S. 221, in Doe.
_EACH_PRINTED_APART_FROM = 2011
_DAYS_BETWEEN_NEIGHBOURS = 31
# What follows a number that is no pin: a reporter that was not read, a footnote's text, a "1. c." scanned for "l.c."
_NO_PIN = r"(?:\s+(?!n\.|nn\.|and\b)\w|\.\s?(?:c\.|[A-Z]\.)|\[[0-9])"


def check_pin(mention: Mention, context: Context) -> Observed:
    case, key = mention.held.case, mention.country.pins.counted_in(mention.citation, mention.held.full)
    if key and is_database(key) and not any(copy.paged_by == key for copy in mention.held.wording.copies):
        key = None
    if not (case := case or next(iter(mention.held.copies), None)) or not key:
        if key and (astray := _beyond_any_case(mention, key)):
            yield astray
        yield Observation.skipped(phrase("the pages are not known") if case else phrase("case not found"))
        return
    pins = page_ranges(mention.citation.pin or "")
    outside = None if mention.country.pins.counts_paragraphs else _outside(mention, case, key, pins, context)
    placed = [each for quotation in own_quotations(mention) if (each := _pages_of(mention, quotation, key))]
    if misplaced := list(_misplaced(mention, pins, placed)):
        yield from misplaced
    elif outside:
        yield outside
    elif not (placed or _last_page(mention, key, pins[0].start)) and (astray := _beyond_any_case(mention, key)):
        yield astray
    elif placed or _last_page(mention, key, pins[0].start) or _is_marked(mention, key, pins[0].start):
        yield Observation.confirmed(Rule.PIN_MISMATCH)
    else:
        yield Observation.skipped(phrase("the pages are not known"))


def _beyond_any_case(mention: Mention, key: str) -> Observation | None:
    """The citation's own first page tells this much. A short form without its name may mean another source."""
    citation, full, pins = mention.citation, mention.held.full, mention.country.pins
    is_named = mention.country.names.compare(citation.name or "", full.name or "") is not Likeness.DIFFERENT
    is_sure = citation.form is Form.FULL or (is_named and citation.text.startswith(f"{leading_number(address(key))} "))
    page, first = page_ranges(citation.pin or "")[0].start, page_of(key)
    if pins.counts_paragraphs or not is_sure or not first or is_database(key) or 0 <= page - first <= pins.longest(key):
        return None
    after = mention.examination.text[citation.end : citation.end + _MARGIN]
    if re.match(rf"[\s,]*{page}{_NO_PIN}", after) or (
        citation.form is Form.SHORT and re.match(r"\. ?c\.| [0-9]", after)
    ):
        return None
    if page < first:
        fact = phrase(
            "Page {page} comes before the case's first page, which is cited as {first}", page=page, first=first
        )
    else:
        fact = phrase(
            "Page {page} is {number} pages past the case's first, and hardly any decision is so long",
            page=page,
            number=page - first,
        )
    return Observation.contradicted(Rule.PIN_MISMATCH, fact, phrase("check both pages"), evidence={"first_page": first})


def _last_page(mention: Mention, key: str, page: int) -> Case | None:
    """A record whose last page settles whether this page is in the case."""
    paged = (case for case in mention.held.records if case.last_page and case.keys[0] == key)
    return next((case for case in paged if not case.is_last_page_a_guess or page <= (case.last_page or 0)), None)


def _is_marked(mention: Mention, key: str, page: int) -> bool:
    marks = (mark for copy in mention.held.wording.copies if copy.paged_by == key for _, mark in copy.text.pages)
    return str(page) in marks or (not mention.country.pins.counts_paragraphs and page == first_page_of(key))


def _outside(mention: Mention, case: Case, key: str, pins: Sequence[range], context: Context) -> Observation | None:
    """Only the first of several is judged: a later number may be the start of something else."""
    page, first, paged = pins[0].start, first_page_of(key), _last_page(mention, key, pins[0].start)
    if key not in case.keys or not mention.held.case:
        return None
    if paged and not first <= page <= (paged.last_page or 0):
        fact, evidence = (
            phrase("runs from {first} to {last_page}", first=first, last_page=paged.last_page),
            case_evidence(paged) | {"last_page": paged.last_page},
        )
    elif page < first:
        fact, evidence = phrase("starts at {first}", first=first), case_evidence(case)
    elif not paged and (following := _next_case(mention, case, key, page, context)):
        fact, evidence = phrase("ends before {case}", case=describe(following, like=key)), case_evidence(following)
    else:
        return None
    fact = phrase("Page {page} is outside {name}, which {fact}", page=page, name=case.name, fact=fact)
    return Observation.contradicted(Rule.PIN_MISMATCH, fact, phrase("check the pin"), evidence=evidence)


def _next_case(mention: Mention, case: Case, key: str, page: int, context: Context) -> Case | None:
    """In a volume with no last pages, another case that starts between this one and the page."""
    volume = split_key(key)[0]
    if is_database(key) or page <= page_of(key) + 1:
        return None
    is_indexed = case.court == mention.country.history.highest_court and case.source.may_accuse and not case.record
    is_recent = is_indexed and (case.year or 0) >= _EACH_PRINTED_APART_FROM
    listing = case if case.is_last_page_a_guess else covering(key, context.corpus)
    if not listing and not is_recent:
        return None
    source = (listing or case).source
    held = context.corpus.numbers(volume)
    starts = (start for start in range(page_of(key) + 2, min(page - 1, page_of(key) + 2000)) if str(start) in held)
    others = (other for start in starts for other in context.corpus.cases(f"{volume} {start}"))
    likeness = mention.country.names.likeness
    # A list may give a companion case, or a separate opinion, a page of its own inside this one.
    strangers = (o for o in others if o.source.id == source.id and likeness(case.name, o) is Likeness.DIFFERENT)
    if not listing:
        # A parallel reporter is not covered, but prints the same decisions in much the same order.
        return next((other for other in strangers if _is_soon_after(other, case)), None)
    return next((o for o in strangers if is_recent or not (o.decided and o.decided == case.decided)), None)


def _is_soon_after(other: Case, case: Case) -> bool:
    """A mistyped parallel citation puts a case among those of another month."""
    return bool(other.decided and case.decided and 0 <= (other.decided - case.decided).days <= _DAYS_BETWEEN_NEIGHBOURS)


def own_quotations(mention: Mention) -> list[Quotation]:
    is_checkable = mention.held.wording.copies and not FOOTNOTE.search(mention.citation.pin or "")
    own = (quotation for quotation in mention.quotations if quotation.is_sure) if is_checkable else ()
    return [quotation for quotation in own if mention.examination.quoted(quotation).length >= _FEWEST_WORDS]


def _pages_of(mention: Mention, quotation: Quotation, key: str) -> tuple[Quotation, list[tuple[Hit, set[int]]]] | None:
    """None where any place that has the words is on no known page, since that place may be the one meant."""
    enough = NEAR_COPY * mention.examination.quoted(quotation).length
    found = [hit for hit in mention.hits(quotation) if hit.copy.paged_by == key and hit.alignment.agreeing >= enough]
    placed = [(hit, _pages(hit, 0)) for hit in found]
    if not placed or (not all(pages for _, pages in placed) and len({hit.copy for hit in found}) == 1):
        return None
    return quotation, [(hit, pages) for hit, pages in placed if pages]


def _pages(hit: Hit, margin: int) -> set[int]:
    copy, start, end = hit.copy, hit.alignment.start, hit.alignment.end - 1
    if not (first := copy.pages_at(start)):
        return set()
    pages = [*first, *copy.pages_at(max(0, start - margin)), *copy.pages_at(end), *copy.pages_at(end + margin)]
    return set(range(min(pages), max(pages) + 1)) if max(pages) - min(pages) < LONGEST_OPINION else set(first)


def _misplaced(
    mention: Mention, pins: Sequence[range], placed: Sequence[tuple[Quotation, list[tuple[Hit, set[int]]]]]
) -> Iterator[Observation]:
    by_paragraph = mention.country.pins.counts_paragraphs
    fix = pin_fix(mention, [_exact_pages(hit) for _, places in placed for hit, _ in places])
    for quotation, places in placed:
        near = {page for hit, _ in places for page in _pages(hit, 0 if by_paragraph else _MARGIN)}
        if not places or any(page in pin for pin in pins for page in near):
            continue
        hit, pages = min(places, key=lambda place: abs(min(place[1]) - pins[0].start))
        right = "-".join(dict.fromkeys((str(min(pages)), str(max(pages)))))
        opening = " ".join(quotation.text.split()[:6]).rstrip(",")
        star = "*" * is_database(hit.copy.paged_by or "")
        place = (
            phrase("in paragraph {right}", right=right)
            if by_paragraph
            else phrase("at page {star}{right}", star=star, right=right)
        )
        fact = phrase(
            "The words “{opening} …” are {place}, not {pin}", opening=opening, place=place, pin=mention.citation.pin
        )
        evidence = {"quoted": quotation.text, "pages": sorted(pages)} | source_evidence(hit.copy.text.source)
        yield Observation.contradicted(Rule.PIN_MISMATCH, fact, phrase("correct the pin"), evidence=evidence, fix=fix)


def _exact_pages(hit: Hit) -> set[int]:
    """There are none where a missing mark leaves the page in doubt."""
    ends = hit.copy.pages_at(hit.alignment.start), hit.copy.pages_at(hit.alignment.end - 1)
    return _pages(hit, 0) if all(len(pages) == 1 for pages in ends) else set()
