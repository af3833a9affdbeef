"""Is the pin page in the case, and are the quoted words on it?"""

import re
from collections.abc import Iterator, Sequence

from citeground.checks.context import Context, NotRun, Outcome, case_evidence, describe, source_evidence
from citeground.checks.evidence.quoted_words import NEAR_COPY, Hit
from citeground.checks.evidence.volume import covering
from citeground.checks.use import Use
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.authority import Case
from citeground.model.claim import Quotation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import is_database, is_docket, page_of, split_key

_NOTE = re.compile(r"(?:&|and)?\s*\b(?:nn?|fn)\.?\s*[0-9]+(?:\s*[-–—]\s*[0-9]+)?")
_PAGES = re.compile(r"([0-9]+)\]?(?:\s*[-–—]+\s*\[?([0-9]+))?")
_LONGEST_OPINION = 400
_FIRST_YEAR_AS_VOLUME = 1700
# A page mark can stand a line or two from where the page really turned.
_MARGIN = 100
# A shorter phrase may be a term of art, with the pin given for the point and not for the words.
_FEWEST_WORDS = 4


def check_pin(use: Use, context: Context) -> Outcome:
    case, key = use.held.case, _pinned_key(use)
    if not case or not key:
        yield NotRun("the pages are not known" if case else "case not found")
        return
    pins = _ranges(use.citation.pin or "")
    outside = None if key.startswith("uk:") else _outside(use, case, key, pins, context)
    placed = [each for quotation in _own_quotations(use) if (each := _pages_of(use, quotation, key))]
    if misplaced := list(_misplaced(use, key, pins, placed)):
        yield from misplaced
    elif outside:
        yield outside
    elif not placed and not _last_page(use, key) and not _is_marked(use, key, pins[0].start):
        yield NotRun("the pages are not known")


def _pinned_key(use: Use) -> str | None:
    """The address whose pages the pin counts; None if it counts a database's screens or a US case's paragraphs."""
    citation, full = use.citation, use.held.full
    pin, key = citation.pin or "", citation.key or ""
    if key.startswith("uk:"):
        return key if pin.startswith("[") else None
    volume = key.removeprefix("us:").partition(" ")[0]
    if not volume.isdecimal() or int(volume) > _FIRST_YEAR_AS_VOLUME or is_database(key) or is_docket(key):
        return None
    if not pin[:1].isdecimal():
        return None
    # A short form may count the pages of any of the parallel citations.
    first = _ranges(pin)[0].start
    fitting = (other for other in (key, *full.parallel) if 0 <= first - page_of(other) <= _LONGEST_OPINION)
    written = re.match("[0-9]+", citation.text)
    if citation is full:
        return key
    if written and (own := next((k for k in (key, *full.parallel) if k.startswith(f"us:{written[0]} ")), None)):
        return own
    return max(fitting, key=page_of, default=key)


def _ranges(pin: str) -> list[range]:
    """ "555-56, 560 n.3" gives 555 to 556, and 560."""
    ranges = []
    for first, last in _PAGES.findall(_NOTE.sub("", pin)):
        end = int(first[: max(0, len(first) - len(last))] + last) if last else int(first)
        ranges.append(range(int(first), max(end, int(first)) + 1))
    return ranges


def _last_page(use: Use, key: str) -> Case | None:
    return next((case for case in use.held.records if case.last_page and case.keys[0] == key), None)


def _is_marked(use: Use, key: str, page: int) -> bool:
    marks = (mark for copy in use.held.wording.copies if copy.paged_by == key for _, mark in copy.text.pages)
    return str(page) in marks or (key.startswith("us:") and page == page_of(key))


def _outside(use: Use, case: Case, key: str, pins: Sequence[range], context: Context) -> Finding | None:
    """Only the first of several is judged: a later number may be the start of something else."""
    page, first, paged = pins[0].start, page_of(key), _last_page(use, key)
    if key not in case.keys:
        return None
    if paged and not first <= page <= (paged.last_page or 0):
        fact, evidence = (
            f"runs from {first} to {paged.last_page}",
            case_evidence(paged) | {"last_page": paged.last_page},
        )
    elif page < first:
        fact, evidence = f"starts at {first}", case_evidence(case)
    elif not paged and (following := _next_case(case, key, page, context)):
        fact, evidence = f"ends before {describe(following, like=key)}", case_evidence(following)
    else:
        return None
    message = f"Page {page} is outside {case.name}, which {fact}; check the pin."
    return Finding(Rule.PIN_MISMATCH, Severity.SUSPECT, message, evidence)


def _next_case(case: Case, key: str, page: int, context: Context) -> Case | None:
    """In a volume with no last pages, another case that starts between this one and the page."""
    volume = split_key(key)[0]
    if page <= page_of(key) + 1 or not (coverage := covering(key, context.source)):
        return None
    held = context.source.numbers(volume)
    starts = (start for start in range(page_of(key) + 2, min(page - 1, page_of(key) + 2000)) if str(start) in held)
    others = (other for start in starts for other in context.source.cases(f"{volume} {start}"))
    # A list may give a companion case, or a separate opinion, a page of its own inside this one.
    strangers = (
        o for o in others if o.source.id == coverage.source.id and NAMES.likeness(case.name, o) is Likeness.DIFFERENT
    )
    return next((other for other in strangers if not (other.decided and other.decided == case.decided)), None)


def _own_quotations(use: Use) -> list[Quotation]:
    is_checkable = use.held.wording.copies and not _NOTE.search(use.citation.pin or "")
    own = (quotation for quotation in use.quotations if quotation.is_sure) if is_checkable else ()
    return [quotation for quotation in own if use.reading.quoted(quotation).length >= _FEWEST_WORDS]


def _pages_of(use: Use, quotation: Quotation, key: str) -> tuple[Quotation, list[tuple[Hit, set[int]]]] | None:
    """None where any place that has the words is on no known page, since that place may be the one meant."""
    enough = NEAR_COPY * use.reading.quoted(quotation).length
    found = [hit for hit in use.hits(quotation) if hit.copy.paged_by == key and hit.alignment.agreeing >= enough]
    placed = [(hit, _pages(hit, 0)) for hit in found]
    if not placed or (not all(pages for _, pages in placed) and len({hit.copy for hit in found}) == 1):
        return None
    return quotation, [(hit, pages) for hit, pages in placed if pages]


def _pages(hit: Hit, margin: int) -> set[int]:
    copy, start, end = hit.copy, hit.alignment.start, hit.alignment.end - 1
    if not (first := copy.pages_at(start)):
        return set()
    pages = [*first, *copy.pages_at(max(0, start - margin)), *copy.pages_at(end), *copy.pages_at(end + margin)]
    return set(range(min(pages), max(pages) + 1)) if max(pages) - min(pages) < _LONGEST_OPINION else set(first)


def _misplaced(
    use: Use, key: str, pins: Sequence[range], placed: Sequence[tuple[Quotation, list[tuple[Hit, set[int]]]]]
) -> Iterator[Finding]:
    is_uk = key.startswith("uk:")
    for quotation, places in placed:
        near = {page for hit, _ in places for page in _pages(hit, 0 if is_uk else _MARGIN)}
        if not places or any(page in pin for pin in pins for page in near):
            continue
        hit, pages = min(places, key=lambda place: abs(min(place[1]) - pins[0].start))
        right = "-".join(dict.fromkeys((str(min(pages)), str(max(pages)))))
        opening = " ".join(quotation.text.split()[:6]).rstrip(",")
        place = f"in paragraph {right}" if is_uk else f"at page {right}"
        message = f"The words “{opening} …” are {place}, not {use.citation.pin}; correct the pin."
        evidence = {"quoted": quotation.text, "pages": sorted(pages)} | source_evidence(hit.copy.text.source)
        yield Finding(Rule.PIN_MISMATCH, Severity.SUSPECT, message, evidence)
