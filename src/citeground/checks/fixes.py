"""The corrections that are certain: a year, a page or a few quoted words. None leads to another authority."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from citeground.checks.context import Mention
from citeground.checks.evidence.namesakes import distinct, namesakes_of
from citeground.checks.evidence.quoted_words import Hit
from citeground.checks.evidence.volume import is_one_page
from citeground.claims.alignment.aligning import Difference
from citeground.claims.alignment.lawful import is_slight
from citeground.claims.alignment.matching import Quoted
from citeground.jurisdictions.pins import page_ranges
from citeground.model.authority import Case
from citeground.model.citation import RECORD, Citation, Form, Kind
from citeground.model.claim import Quotation
from citeground.model.finding import Fix
from citeground.model.keys import page_of, split_key

_MOST_DIFFERENCES = 3
_MOST_MENTIONS = 100  # Each is set beside all the others.
# Up to three plain words. A digit beside them, or a sign, may be a page mark or a slip of the scanner.
_FEW_WORDS = re.compile(r"(?:[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2}|[0-9]+)?")
_ONE_PLACE = re.compile(r"[¶*\s]*(?P<numbers>[0-9]+(?:\s?[-–]\s?[0-9]+)?)")  # "678", "¶ 4", "555-56"


def year_fix(mention: Mention, case: Case) -> Fix | None:
    """Not where a case of that name is of the cited year, since the volume and page may then be what is wrong."""
    citation = mention.citation
    day, decided = citation.day, case.decided
    if not _is_named(citation) or (day and not (decided and (day.month, day.day) == (decided.month, decided.day))):
        return None
    entries = mention.held.particulars.entries
    if any(entry.year not in (None, case.year) and entry.source.may_contradict for entry in entries):
        return None
    namesakes = namesakes_of(citation, mention.context.corpus, is_contradicted=True)
    if any(other.year == citation.year for other in namesakes):
        return None
    in_brackets = re.compile(rf"\([^()]*?\b({citation.year})\)")
    found = in_brackets.search(mention.examination.text, citation.end, citation.full_end or citation.end)
    return Fix(*found.span(1), str(case.year)) if found else None


def first_page_fix(mention: Mention, right: Case) -> Fix | None:
    """For a page at which no case starts, where the name, volume, year and every pin agree on one case."""
    citation, volume = mention.citation, split_key(mention.citation.key or "")[0]
    if not _is_named(citation) or citation.parallel or is_one_page(right) or not right.source.may_contradict:
        return None
    in_volume = [case for case in mention.held.cases.namesakes if any(split_key(k)[0] == volume for k in case.keys)]
    if (
        len(distinct([right, *in_volume])) > 1
        or citation.year != right.year
        or citation.court not in (None, right.court)
    ):
        return None
    key = next((key for key in right.keys if split_key(key)[0] == volume), None)
    written = re.search(rf"\b{page_of(citation.key or '')}\Z", citation.text)
    own = mention.context.mentions_by_key[citation.key]
    if not key or not written or len(own) > _MOST_MENTIONS:
        return None
    pins = [pages for each in own for pages in page_ranges(each.citation.pin or "")]
    pages = range(page_of(key), (right.last_page or 0) + 1 if key == right.keys[0] else 0)
    # Quoted words were never compared with this case, and could show that another is meant.
    if any(each.quotations for each in own) or not all(pin[0] in pages and pin[-1] in pages for pin in pins):
        return None
    return Fix(citation.start + written.start(), citation.end, str(page_of(key)))


def pin_fix(mention: Mention, places: Sequence[set[int]]) -> Fix | None:
    """`places` are the pages or paragraphs of each place that has any of the words quoted from this citation."""
    citation, mentions = mention.citation, mention.context.mentions
    pin = _ONE_PLACE.fullmatch(citation.pin or "")
    if not pin or mention.held.full.parallel or not places or any(place != places[0] for place in places):
        return None
    # A bare "Id." means the same page, and the words that it answers for would move with it.
    following = mentions[mention.index + 1 : mention.index + 2]
    if any(each.citation.key == citation.key and each.quotations and not _pin_of(each) for each in following):
        return None
    if not (written := _pin_of(mention)) or not places[0]:
        return None
    first, last = min(places[0]), max(places[0])
    if first != last and "¶" in pin[0]:
        return None
    return Fix(*written, str(first) if first == last else f"{first}-{last}")


def _pin_of(mention: Mention) -> tuple[int, int] | None:
    """Where the numbers of its pin are written."""
    citation = mention.citation
    if not (pin := _ONE_PLACE.match(citation.pin or "")):
        return None
    numbers = r"\s?[-–—]\s?".join(re.findall("[0-9]+", pin["numbers"]))
    written = re.compile(rf"(?:,|\bat|¶|\[)[\s*]*({numbers})(?![0-9:–-])")
    found = written.search(mention.examination.text, citation.start, max(citation.end, citation.full_end or 0))
    return found.span(1) if found else None


def quotation_fix(mention: Mention, quotation: Quotation, hit: Hit) -> Fix | None:
    """Only where the passage is beyond doubt, and the corrected words are then found in it."""
    citation, examination, differences = mention.citation, mention.examination, hit.alignment.differences
    words = examination.prose.words_of(quotation.start, quotation.end)
    written = examination.text[quotation.start : quotation.end]
    # A provision's text may be of another date than the one quoted.
    is_settled = mention.held.wording.is_whole or citation.kind is Kind.CASE or citation.jurisdiction == RECORD
    is_sure = quotation.is_sure and is_settled and len(words) == len(written)
    if not is_sure or not hit.is_a_copy_of(examination.quoted(quotation)) or len(differences) > _MOST_DIFFERENCES:
        return None
    if any(other.alignment.differences != differences for other in mention.hits(quotation)):
        return None
    changes = [change for each in differences if (change := _change(each, written))]
    if len(changes) < len(differences) or any(_may_be_misread(each, hit.copy.text.body) for each in differences):
        return None
    for change in reversed(changes):
        words, written = (
            f"{text[: change.start]}{change.replacement}{text[change.end :]}" for text in (words, written)
        )
    if not Quoted(words, quotation.is_negated).is_in(hit.copy.letters):
        return None
    start, end = changes[0].start, changes[-1].end
    growth = len(written) - (quotation.end - quotation.start)
    return Fix(quotation.start + start, quotation.start + end, written[start : end + growth])


def _may_be_misread(difference: Difference, body: str) -> bool:
    """Many sources were scanned, so a word that is nearly the quoted one, and nowhere else, may be their own slip."""
    quoted, source = difference.quoted, difference.source
    is_near = source and Levenshtein.distance(quoted, source) <= min(2, len(source) // 3)
    return bool(is_near) and not is_slight(quoted, source) and body.count(source) == 1


def _change(difference: Difference, written: str) -> Fix | None:
    """Its offsets are in the quotation."""
    quoted, source = difference.quoted, difference.source
    if difference.at is None or not (_FEW_WORDS.fullmatch(quoted) and _FEW_WORDS.fullmatch(source)):
        return None
    start, end = difference.at
    if " ".join(written[start:end].split()) != quoted:
        return None
    if not quoted:
        return Fix(start, end, f"{source} ")
    if source:
        return Fix(start, end, source)
    return Fix(start - 1, end, "") if start and written[start - 1] == " " else None


def _is_named(citation: Citation) -> bool:
    return citation.form is Form.FULL and bool(citation.name) and not citation.name_is_inferred
