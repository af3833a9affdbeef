"""The report for a terminal or a text file."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.finding import Severity, Verdict
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest
from citeground.reports.comparisons import place_of

_HEADINGS = {
    Verdict.WRONG: "WRONG",
    Verdict.SUSPECT: "SUSPECT",
    Verdict.UNCHECKED: "NOT CHECKED",
    Verdict.VERIFIED: "VERIFIED",
}
_COLOURS = {Verdict.WRONG: "1;31", Verdict.SUSPECT: "1;33", Verdict.UNCHECKED: "1;34", Verdict.VERIFIED: "1;32"}
SIGNATURE = "This report was written by citeground."
_BOLD, _DIM = "1", "2"
_LONGEST_PASSAGE = 420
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
    documents = ["\n".join(_document(document, page)) for document in report.documents]
    if report.errors:
        heading = page.lines(f"FILES NOT CHECKED ({len(report.errors)})", style=_COLOURS[Verdict.UNCHECKED])
        documents.append("\n".join([heading, *(page.lines(str(error), 2) for error in report.errors)]))
    return "\n\n".join(documents) + f"\n{page.lines(SIGNATURE, style=_DIM)}\n" * bool(documents)


def _document(report: DocumentReport, page: _Page) -> Iterator[str]:
    yield page.lines(f"{report.document.source}, {digest.occasion(report)}", style=_BOLD)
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
    if citation.verdict is Verdict.VERIFIED and (standing := digest.standing(citation)):
        yield page.lines(f"{standing}.", 4)
    if weight := digest.weight(entry.mentions):
        yield page.lines(weight, 4)
    if citation.verdict.is_flag:
        yield page.lines("> " + "".join(digest.context(document, citation)), 4, _DIM)
    yield from (page.lines(line, 4, _DIM) for line in _best_passage(entry))
    if citation.verdict is Verdict.VERIFIED:
        yield page.lines(digest.checks_run(entry.mentions), 4, _DIM)
    elif citation.link:
        yield page.lines(citation.link, 4, _DIM)


def _best_passage(entry: digest.Entry) -> Iterator[str]:
    """The one that a finding is about, if there is one. The HTML report has them all."""
    faulted = [finding.evidence.get("quoted") for finding in entry.findings]
    passages = [passage for mention in entry.mentions for passage in mention.passages]
    if passage := max(passages, key=lambda passage: passage.quoted in faulted, default=None):
        words = textwrap.shorten(passage.text, _LONGEST_PASSAGE, placeholder=" …")
        yield f"Source{f', {place}' if (place := place_of(passage)) else ''}: “{words}”"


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
