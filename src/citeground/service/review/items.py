"""What there is to decide in a checked text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from citeground.checks.notes.unread_pages import page_list
from citeground.claims.lists import spans_with_lists
from citeground.jurisdictions.us.details import read_history
from citeground.model.finding import Finding, Severity
from citeground.model.report import CheckedCitation, DocumentReport
from citeground.reports import digest
from citeground.reports.runs import Styled, styled_in
from citeground.service.audit.log import canonical
from citeground.service.database.tokens import digest as hashed
from citeground.service.review.evidence import disputed_in, facts_of, findings_of
from citeground.service.review.records import Item, Section

_MARKS = tuple('"“”«»„')
# What stands between a citation and its history: the ", " of ", cert. denied"
_BEFORE_HISTORY = re.compile(r"[*_]*\s*[,;]?\s*(?:and\s+)?")
# The end of a history that cites no decision: the " (Jan. 5, 2001)" of ", cert. denied (Jan. 5, 2001)."
_AFTER_HISTORY = re.compile(r"(?:\.?\s*\([^()]{0,60}[0-9]{4}\))?(?=[.;]|\s*\Z)")


def items_in(report: DocumentReport, sections: Sequence[Section]) -> list[tuple[Item, CheckedCitation | Finding]]:
    """Pages that were not read come first. They need a decision as a citation does, or they would pass in silence."""
    findings = [finding for finding in report.findings if finding.severity is not Severity.NOTE]
    found: list[tuple[Item, CheckedCitation | Finding]] = [
        (_of_a_finding(number, finding, report.document.unreadable_pages), finding)
        for number, finding in enumerate(findings, 1)
    ]
    text, starts = report.document.text, [section.start for section in sections]
    emphases = sorted(span for span in styled_in(report.document) if "heading" not in span.styles)
    by_start = {citation.start: citation for citation in report.citations}
    citations = sorted(report.citations, key=lambda citation: citation.start)
    spans = _with_histories(citations, spans_with_lists(citations, text), text)
    for citation, span in zip(citations, spans, strict=True):
        start, end = _whole(citation, span, text, emphases)
        shown = findings_of(citation)
        # An Id. that leads to no authority is mostly of the record, and a brief can have scores.
        is_id = citation.text.lower().startswith(("id", "ibid"))
        authority = citation.key or citation.name or (is_id and "id") or citation.start
        subject = authority, citation.verdict, facts_of(shown), disputed_in(shown, citation.start, by_start)
        item = Item(
            number=len(found) + 1,
            section=bisect_right(starts, citation.start),
            title=digest.title(citation),
            verdict=citation.verdict,
            start=citation.start,
            end=citation.end,
            whole_start=start,
            whole_end=end,
            subject=hashed(canonical(subject)),
        )
        found.append((item, citation))
    return found


def _of_a_finding(number: int, finding: Finding, pages: Sequence[int]) -> Item:
    return Item(
        number=number,
        title=f"Not read: {page_list(pages) if pages else 'part of the file'}",
        verdict=finding.severity,
        section=1,
        start=0,
        end=0,
        whole_start=None,
        whole_end=None,
        subject=hashed(facts_of(findings_of(finding))),
    )


def _with_histories(
    citations: Sequence[CheckedCitation], spans: list[tuple[int, int]], text: str
) -> list[tuple[int, int]]:
    """A case takes in its later history, and a later decision the words that bring it in, such as "cert. denied"."""
    whole, plain = list(spans), re.sub("[*_]", " ", text)
    for at in reversed(range(len(spans))):
        start, end = spans[at]
        if at + 1 < len(spans) and citations[at + 1].history:
            between, (next_start, last) = _BEFORE_HISTORY.match(text, end), whole[at + 1]
            # History in brackets, "(aff'd, 1 U.S. 1)", has its closing bracket after the later decision.
            is_bracketed = "(" in text[end:next_start]
            whole[at] = start, max(end, last + (is_bracketed and text.startswith(")", last)))
            if between and not is_bracketed:
                whole[at + 1] = min(between.end(), next_start), last
        elif history := text.startswith(",", end) and read_history(plain, end):
            # The stop of "cert. denied." is the sentence's.
            words = text[end : history[1]].rstrip()
            stop = end + len(words if words.endswith("nom.") else words.removesuffix("."))
            rest = _AFTER_HISTORY.match(text, stop)
            whole[at] = start, rest.end() if rest else end
    return whole


def _whole(citation: CheckedCitation, span: tuple[int, int], text: str, emphases: Sequence[Styled]) -> tuple[int, int]:
    """The span that a correction replaces. It takes in a faulty quotation, and never half of a pair of asterisks."""
    quoted = (finding.evidence.get(edge) for finding in citation.findings for edge in ("quoted_start", "quoted_end"))
    edges = [*span, *(edge for edge in quoted if isinstance(edge, int))]
    start, end = min(edges), max(edges)
    start -= start < edges[0] and text.endswith(_MARKS, 0, start)
    end += end > edges[1] and text.startswith(_MARKS, end)
    first, last = bisect_right(emphases, start, key=lambda s: s.end), bisect_left(emphases, end, key=lambda s: s.start)
    return (min(start, emphases[first].start), max(end, emphases[last - 1].end)) if first < last else (start, end)
