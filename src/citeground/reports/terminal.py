"""The report for a terminal or a text file."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.finding import Severity, Verdict
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest

_HEADINGS = {
    Verdict.WRONG: "WRONG",
    Verdict.SUSPECT: "SUSPECT",
    Verdict.UNCHECKED: "NOT CHECKED",
    Verdict.VERIFIED: "VERIFIED",
}
_COLOURS = {Verdict.WRONG: "1;31", Verdict.SUSPECT: "1;33", Verdict.UNCHECKED: "1;34", Verdict.VERIFIED: "1;32"}
_BOLD, _DIM = "1", "2"
# A document's control characters must not reach the terminal, which would obey them.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


class _Page:
    def __init__(self, width: int, colour: bool) -> None:
        self._width, self._colour = max(width, 40), colour

    def lines(self, text: str, indent: int = 0, style: str = "") -> str:
        margin = " " * indent
        wrapped = textwrap.fill(
            printable(text),
            self._width,
            initial_indent=margin,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return f"\x1b[{style}m{wrapped}\x1b[0m" if style and self._colour else wrapped


def render_text(report: Report, width: int = 100, colour: bool = False) -> str:
    page = _Page(width, colour)
    return "\n\n".join("\n".join(_document(document, page)) for document in report.documents) + "\n" * bool(
        report.documents
    )


def _document(report: DocumentReport, page: _Page) -> Iterator[str]:
    yield page.lines(f"{report.document.source}, as of {report.as_of}", style=_BOLD)
    yield page.lines(digest.headline(report), style=_BOLD)
    for finding in report.findings:
        yield page.lines(f"{finding.message} [{finding.rule}]", style=_COLOURS[Verdict.SUSPECT])
    places = digest.Places(report.document)
    heading = None
    for entry in digest.entries(report):
        verdict = entry.citation.verdict
        if verdict is not heading:
            heading = verdict
            yield ""
            yield page.lines(f"{_HEADINGS[verdict]} ({digest.counts(report)[verdict]})", style=_COLOURS[verdict])
        elif verdict.is_flag:
            yield ""
        yield page.lines(f"{digest.title(entry)}  [{places.of_all(entry)}{', OCR' * entry.citation.ocr}]", 2, _BOLD)
        yield from _details(entry, report.document, page)
    if caveats := digest.caveats(report):
        yield ""
        yield from (page.lines(caveat, style=_DIM) for caveat in caveats)


def _details(entry: digest.Entry, document: Document, page: _Page) -> Iterator[str]:
    citation = entry.citation
    for finding in entry.findings:
        yield page.lines(f"{'Note: ' * (finding.severity is Severity.NOTE)}{finding.message} [{finding.rule}]", 4)
    if citation.verdict is Verdict.VERIFIED:
        if standing := digest.standing(citation):
            yield page.lines(f"{standing}.", 4)
        yield page.lines(digest.checks_run(citation), 4, _DIM)
        return
    if citation.verdict.is_flag:
        yield page.lines("> " + "".join(digest.context(document, citation)), 4, _DIM)
    if citation.link:
        yield page.lines(citation.link, 4, _DIM)


def render_citations(documents: Iterable[tuple[Document, list[Citation]]]) -> str:
    """One line for each citation found, unchecked."""
    lines = []
    for document, citations in documents:
        count = f"{len(citations)} citation{'s' * (len(citations) > 1)}" if citations else "no citations found"
        lines.append(f"{document.source}: {count}")
        places = digest.Places(document)
        for citation in citations:
            written = " ".join(citation.text.split())
            name = (
                f"{citation.name}, "
                if citation.kind == "case" and citation.name and citation.name not in written
                else ""
            )
            lines.append(f"  {places.of(citation):<10} {citation.key or '(unresolved)':<32} {name}{written}")
    return "".join(printable(line) + "\n" for line in lines)
