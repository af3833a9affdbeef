"""The report for a terminal or a text file."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from citeground.model.citation import Citation
from citeground.model.claim import Passage
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.model.language import local, phrase, say
from citeground.model.report import CheckedQuotation, DocumentReport, Report
from citeground.reports import digest, overview, own_files, table_faults
from citeground.reports.cards import ADVICE, HEADINGS, UNTIED_ADVICE, UNTIED_HEADING, Card, Group, Point, groups_of
from citeground.reports.comparisons import place_of
from citeground.reports.excerpts import Excerpts
from citeground.reports.places import Places
from citeground.reports.ranking import Risk, untied_quotations

_COLOURS = {Verdict.WRONG: "1;31", Verdict.SUSPECT: "1;33", Verdict.UNCHECKED: "1;34", Verdict.VERIFIED: "1;32"}
SIGNATURE = phrase("This report was written by citeground.")
_BOLD, _DIM = "1", "2"
_LONGEST_PASSAGE, _LONGEST_QUOTATION = 420, 160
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
            printable(local(text)),
            self._width,
            initial_indent=margin,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return self.styled(wrapped, style)

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if style and self._colour else text


def render_text(report: Report, width: int = 100, colour: bool = False) -> str:
    page = _Page(width, colour)
    rows = overview.rows(report)
    documents = ["\n".join(_overview(report, rows, page))] if rows else []
    documents += ["\n".join(_document(document, page)) for document in report.documents]
    if report.errors:
        heading = page.lines(
            say("FILES NOT CHECKED ({count})", count=len(report.errors)), style=_COLOURS[Verdict.UNCHECKED]
        )
        documents.append("\n".join([heading, *(page.lines(str(error), 2) for error in report.errors)]))
    return "\n\n".join(documents) + f"\n{page.lines(SIGNATURE, style=_DIM)}\n" * bool(documents)


def _overview(report: Report, rows: list[overview.Row], page: _Page) -> Iterator[str]:
    """A row is never wrapped, and ends with the name that heads its report, so that the name can be searched for."""
    headings = [local(heading) for heading in overview.HEADINGS.values()]

    def line(figures: Iterable[object], filed: str, rest: str) -> str:
        cells = (f"{figure:>{len(heading)}}" for figure, heading in zip(figures, headings, strict=True))
        return printable(f"  {'  '.join(cells)}  {filed:<10}  {rest}")

    yield page.lines(overview.heading(rows).upper(), style=_BOLD)
    yield page.styled(line(headings, say("Filed"), say("File")), _BOLD)
    for row in rows:
        figures = (row.counts[verdict] if row.report else "-" for verdict in overview.HEADINGS)
        filed = say("{day}", day=row.filed) if row.filed else "-"
        remarks = f" ({'; '.join(row.remarks)})" if row.remarks else ""
        yield page.styled(line(figures, filed, row.source + remarks), _COLOURS[row.verdict] * row.verdict.is_flag)
    totals = overview.totals(rows)
    yield page.styled(line((totals[verdict] for verdict in overview.HEADINGS), "", say("Total")), _BOLD)
    yield page.lines(f"{local(overview.ADVICE)} {digest.offer_of_dates(report)}", style=_DIM)


def _document(report: DocumentReport, page: _Page) -> Iterator[str]:
    yield page.lines(f"{report.document.source}, {digest.occasion(report)}", style=_BOLD)
    yield from (page.lines(tally, style=_BOLD) for tally in digest.tallies(report))
    if report.filed:
        yield page.lines(digest.filing(report), style=_DIM)
    for finding in table_faults.other_findings(report):
        yield page.lines(f"{finding.message} [{finding.rule}]", style=_COLOURS[Verdict.SUSPECT])
    places, excerpts = Places(report.document), Excerpts(report)
    groups, untied = groups_of(report, excerpts), untied_quotations(report)
    for group in groups:
        if group.risk is not Risk.VERIFIED:
            yield from _group(group, places, excerpts, page)
    if untied:
        yield ""
        yield page.lines(f"{local(UNTIED_HEADING).upper()} ({len(untied)})", style=_COLOURS[Verdict.UNCHECKED])
        yield page.lines(UNTIED_ADVICE, style=_DIM)
        yield from (page.lines(_quoted(quotation, places), 2) for quotation in untied)
    for group in groups:
        if group.risk is Risk.VERIFIED:
            yield from _group(group, places, excerpts, page)
    if slips := table_faults.faults(report):
        yield ""
        yield page.lines(f"{local(table_faults.HEADING).upper()} ({len(slips)})", style=_BOLD)
        yield page.lines(table_faults.ADVICE, style=_DIM)
        for finding, where in slips:
            yield page.lines(f"{finding.message} [{finding.rule}]  [{', '.join(where.values())}]", 2)
    for listing in own_files.listings(report):
        yield ""
        yield page.lines(f"{listing.heading.upper()} ({len(listing.lines)})", style=_BOLD)
        yield page.lines(listing.advice, style=_DIM)
        yield from (page.lines(line, 2) for line in listing.lines)
    if caveats := digest.caveats(report):
        yield ""
        yield from (page.lines(caveat, style=_DIM) for caveat in caveats)
    if offer := own_files.offer(report):
        yield from ("", page.lines(offer))


def _group(group: Group, places: Places, excerpts: Excerpts, page: _Page) -> Iterator[str]:
    yield ""
    yield page.lines(f"{local(HEADINGS[group.risk]).upper()} ({group.count})", style=_COLOURS[group.risk.verdict])
    if advice := ADVICE.get(group.risk):
        yield page.lines(advice, style=_DIM)
    for number, batch in enumerate(group.batches):
        yield from [""] * bool(number)
        if batch.shared:
            yield page.lines(_for_the_next(len(batch.cards), " ".join(map(_told, batch.shared))), 2)
        by_checks: dict[str, list[Card]] = {}
        for card in batch.cards:
            checks = digest.checks_run(card.entry.mentions) if group.risk is Risk.VERIFIED else ""
            by_checks.setdefault(checks, []).append(card)
        for place, (checks, cards) in enumerate(by_checks.items()):
            yield from [""] * bool(place)
            if checks:
                yield page.lines(_for_the_next(len(cards), checks), 2, _DIM)
            for card in cards:
                yield from [""] * (group.risk <= Risk.CONFLICTING and card is not cards[0])
                yield from _card(card, places, excerpts, page)


def _for_the_next(count: int, words: str) -> str:
    if count == 1:
        return say("This applies to the next authority. {words}", words=words)
    return say("This applies to each of the next {count} authorities. {words}", count=count, words=words)


def _card(card: Card, places: Places, excerpts: Excerpts, page: _Page) -> Iterator[str]:
    entry, citation = card.entry, card.entry.citation
    yield page.lines(f"{card.title}  [{places.of_all(entry.mentions)}{', OCR' * citation.ocr}]", 2, _BOLD)
    if card.forms:
        yield page.lines(card.forms, 4)
    shown = set()
    for point in card.points:
        where = (
            say("At {places}", places=places.of_all(point.mentions)) + ": " if point.mentions != entry.mentions else ""
        )
        yield page.lines(where + _told(point.finding), 4)
        if point.finding.severity in (Severity.WRONG, Severity.SUSPECT) and point.mentions[0].start not in shown:
            shown.add(point.mentions[0].start)
            yield page.lines(f"> {excerpts.around(point.mentions[0])}", 4, _DIM)
        yield from (page.lines(_source(passage), 4, _DIM) for passage in _passages_behind(point)[:1])
    if card.parts:
        yield page.lines(say("Subsection not confirmed: {parts}.", parts="; ".join(card.parts)), 4)
    yield from (page.lines(_quoted(quotation, places), 4) for quotation in card.quotations)
    if about := " ".join(filter(None, (card.description and f"{card.description}.", card.weight, card.files))):
        yield page.lines(about, 4)
    if entry.risk is Risk.VERIFIED:
        passages = (passage for mention in entry.mentions for passage in mention.passages)
        if best := max(passages, key=lambda passage: bool(passage.quoted), default=None):
            yield page.lines(_source(best), 4, _DIM)
    elif citation.link:
        yield page.lines(citation.link, 4, _DIM)


def _told(finding: Finding) -> str:
    words = say("Note: {message}", message=finding.message) if finding.severity is Severity.NOTE else finding.message
    return f"{words} [{finding.rule}]"


def _quoted(quotation: CheckedQuotation, places: Places) -> str:
    words = textwrap.shorten(quotation.text, _LONGEST_QUOTATION, placeholder=" …")
    status, quoted = local(digest.QUOTATION_WORDS[quotation.status]), say("“{words}”", words=words)
    return f"{status.capitalize()}: {quoted}  [{places.of(quotation)}]"


def _passages_behind(point: Point) -> list[Passage]:
    """Those that a finding is about. The HTML report has them all."""
    quoted = point.finding.evidence.get("quoted")
    is_of_the_text = quoted or point.finding.rule is Rule.UNSUPPORTED
    return [passage for passage in point.mentions[0].passages if is_of_the_text and passage.quoted == quoted]


def _source(passage: Passage) -> str:
    words = textwrap.shorten(passage.text, _LONGEST_PASSAGE, placeholder=" …")
    return say("Source{place}: “{words}”", place=f", {place}" if (place := place_of(passage)) else "", words=words)


def render_citations(documents: Iterable[tuple[Document, list[Citation]]]) -> str:
    """One line for each citation found, unchecked."""
    lines = []
    for document, citations in documents:
        count = f"{len(citations)} citation{'s' * (len(citations) > 1)}" if citations else "no citations found"
        lines.append(f"{document.source}: {count}")
        places = Places(document)
        for citation in citations:
            written = " ".join(citation.text.split())
            name = (
                f"{citation.name}, "
                if citation.kind == "case" and citation.name and citation.name not in written
                else ""
            )
            lines.append(f"  {places.of(citation):<10} {citation.key or '(unresolved)':<32} {name}{written}")
    return "".join(printable(line) + "\n" for line in lines)
