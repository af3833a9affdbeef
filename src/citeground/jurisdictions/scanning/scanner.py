"""Run each country's grammar over a document and join what they find."""

from bisect import bisect_left
from collections.abc import Callable
from datetime import date
from operator import attrgetter

from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.jurisdictions.scanning.escapes import unescape
from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.jurisdictions.scanning.limits import TooManyCitations, is_too_many, refuse_too_many
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.keys import is_open
from citeground.model.protocols import ActCatalog

_BLOCK = 10_000
_FEWEST_BLOCKS = 10
_WIDEST_GAP = 4
_LONG, _PIECE, _SAMPLE = 1_000_000, 100_000, 500
# A piece can start and end inside a citation, or a run of parallel ones.
_MOST_MADE_BY_A_CUT = 4


def scan(document: Document, as_of: date, catalog: ActCatalog) -> list[Citation]:
    """Every citation, in reading order, with offsets into the document's own text.

    Raises `DocumentError` if there are more than a text may have.
    """
    try:
        if len(document.text) > _LONG:
            _refuse_early(document.text, as_of, catalog)
        return _scan(document, as_of, catalog)
    except TooManyCitations as error:
        raise DocumentError(document.source, str(error)) from None


def _refuse_early(text: str, as_of: date, catalog: ActCatalog) -> None:
    """Where samples promise too many, count piece by piece, so that a refusal costs no more than the limit does."""

    def count(start: int, length: int) -> int:
        try:
            return len(_scan(Document.from_text(text[start : start + length]), as_of, catalog))
        except TooManyCitations:  # The whole text may have more ranges than a piece of it.
            return 0

    sampled = {start: count(start, _SAMPLE) for start in range(0, len(text), _PIECE)}
    if is_too_many(sum(sampled.values()) * _PIECE // _SAMPLE):
        found = 0
        for start in sorted(sampled, key=sampled.__getitem__, reverse=True):
            found += count(start, _PIECE) - _MOST_MADE_BY_A_CUT
            refuse_too_many(found)


def _scan(document: Document, as_of: date, catalog: ActCatalog) -> list[Citation]:
    shown = unescape(document.text)
    text = blank_furniture(shown.text, is_unescaped=True)
    citations: list[Citation] = []
    for code, country in countries().items():
        found: list[Citation] = []
        for start, end in _stretches(text, country.might_cite):
            in_stretch = jurisdiction(code).scan(text[start:end], as_of, catalog)
            found += (_moved(citation, start.__add__) for citation in in_stretch) if start else in_stretch
        if found:
            citations += _not_yet_read(found, citations) if citations else found
            refuse_too_many(len(citations))
            citations.sort(key=attrgetter("start"))
    if shown.places:
        citations = [_moved(citation, shown.written_at) for citation in citations]
    if text is not document.text or document.page_starts:
        for citation in citations:
            # No one else has these objects yet, and copying each would add a tenth to the scan.
            fields = vars(citation)
            fields["text"] = document.text[citation.start : citation.end]
            if document.page_starts:
                fields["page"] = document.page_at(citation.start)
    return citations


def _stretches(text: str, hint: Callable[[str], bool]) -> list[tuple[int, int]]:
    """Where to run a grammar: everywhere, unless a long text cites that country in only a few places."""
    if len(text) < _FEWEST_BLOCKS * _BLOCK:
        return [(0, len(text))] if hint(text) else []
    starts = range(0, len(text), _BLOCK)
    hinted = [start for start in starts if hint(text[start : start + _BLOCK + _BLOCK // 10])]
    if len(hinted) * _FEWEST_BLOCKS > len(starts):
        return [(0, len(text))]
    stretches: list[tuple[int, int]] = []
    for start in hinted:
        first = stretches.pop()[0] if stretches and stretches[-1][1] >= start - _BLOCK else max(0, start - _BLOCK)
        stretches.append((first, start + 2 * _BLOCK))
    return stretches


def _moved(citation: Citation, move: Callable[[int], int]) -> Citation:
    # One escape moves every citation of a text, and `dataclasses.replace` would add a fifth to the scan.
    moved = object.__new__(Citation)
    fields = vars(moved)
    fields.update(vars(citation))
    for name in ("start", "end", "full_start", "full_end", "antecedent"):
        if fields[name] is not None:
            fields[name] = move(fields[name])
    return moved


def _not_yet_read(found: list[Citation], taken: list[Citation]) -> list[Citation]:
    """Without those that overlap another country's citation, or that are only the name of its case."""
    starts = [citation.start for citation in taken]
    names = {citation.name for citation in taken}
    kept = []
    for citation in found:
        index = bisect_left(starts, citation.end)
        overlaps = index > 0 and taken[index - 1].end > citation.start
        next_name = (taken[index].name if index < len(taken) else None) or ""
        is_their_name = not citation.key and citation.name and (citation.name in names or citation.name in next_name)
        # "Hart v Lane (No 2)" and "In Re B" look American until the neutral citation follows.
        is_beside = next_name and taken[index].start - citation.end < _WIDEST_GAP
        leads_to_theirs = is_beside and citation.name and (not citation.key or is_open(citation.key))
        if not (overlaps or is_their_name or leads_to_theirs):
            kept.append(citation)
    return kept
