"""Run each country's grammar over a document and join what they find."""

from bisect import bisect_left
from dataclasses import replace
from datetime import date

from citeground.jurisdictions.furniture import blank_furniture
from citeground.jurisdictions.registry import jurisdictions_in
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.protocols import ActCatalog


def scan(document: Document, as_of: date, catalog: ActCatalog) -> list[Citation]:
    """Every citation, in reading order, with offsets into the document's own text."""
    text = blank_furniture(document.text)
    citations: list[Citation] = []
    for country in jurisdictions_in(text):
        found = country.scan(text, as_of, catalog)
        citations += _outside(found, citations) if citations else found
        citations.sort(key=lambda citation: citation.start)
    if text is document.text and not document.page_starts:
        return citations
    return [_placed(citation, document) for citation in citations]


def _outside(found: list[Citation], taken: list[Citation]) -> list[Citation]:
    starts = [citation.start for citation in taken]
    return [c for c in found if not (i := bisect_left(starts, c.end)) or taken[i - 1].end <= c.start]


def _placed(citation: Citation, document: Document) -> Citation:
    written = document.text[citation.start : citation.end]
    return replace(citation, text=written, page=document.page_at(citation.start))
