"""The PDF that was checked, with a highlight and a note at whatever was not verified, and a summary at its end."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from citeground.claims.lists import span_of
from citeground.documents.pdf.marking import Mark, marked
from citeground.documents.pdf.summary import Paragraph
from citeground.model.claim import QuotationStatus
from citeground.model.document import Document
from citeground.model.finding import Finding, Severity, Verdict
from citeground.model.language import local, say, speaking, stored
from citeground.model.report import CheckedCitation, DocumentReport
from citeground.reports import digest
from citeground.reports.cards import ADVICE, HEADINGS, UNTIED_ADVICE, UNTIED_HEADING, Card, groups_of
from citeground.reports.excerpts import Excerpts
from citeground.reports.places import Places
from citeground.reports.ranking import Risk, entries, untied_quotations

_COLOURS = {Verdict.WRONG: (255, 150, 150), Verdict.SUSPECT: (255, 214, 102), Verdict.UNCHECKED: (198, 222, 255)}
_INDENT = 12
_LONGEST_QUOTATION = 160


def marked_pdf(data: bytes, report: DocumentReport, attached: Sequence[DocumentReport] = ()) -> bytes:
    """`data` is the file that the report is of. The files `attached` to it are only counted in the summary."""
    with speaking(report.language):
        excerpts = Excerpts(report)
        marks, summary = list(_marks(report, excerpts)), list(_summary(report, excerpts, attached))
    return marked(data, report.document, marks, summary)


def _marks(report: DocumentReport, excerpts: Excerpts) -> Iterator[Mark]:
    """The worst come last, so that they lie on top."""
    blue, told = _COLOURS[Verdict.UNCHECKED], {_quoted(f) for each in report.citations for f in each.findings}
    for page in report.document.unreadable_pages:
        note = say("This page was not read in full, so check its citations by eye.")
        yield Mark(spans=(), page=page, subject=say("Not checked"), note=note, colour=blue)
    for quotation in report.quotations:
        if quotation.status is not QuotationStatus.MATCHED and (span := (quotation.start, quotation.end)) not in told:
            note = say("Quotation: {status}.", status=digest.QUOTATION_WORDS[quotation.status])
            note += " " + say("Find out whose words these are, and compare them.")
            yield Mark(
                spans=excerpts.spans(*span),
                page=quotation.page or 1,
                subject=say("Not checked"),
                note=note,
                colour=blue,
            )
    mentions = [pair for entry in entries(report) for pair in zip(entry.mentions, entry.risks, strict=True)]
    for mention, risk in sorted(mentions, key=lambda pair: -pair[1]):
        if risk is not Risk.VERIFIED:
            yield from _marks_of(mention, risk, report.document, excerpts)


def _marks_of(mention: CheckedCitation, risk: Risk, document: Document, excerpts: Excerpts) -> Iterator[Mark]:
    findings, title, page = digest.findings(mention), excerpts.title(mention), mention.page or 1
    for finding in findings:
        if (span := _quoted(finding)) and finding.severity is not Severity.NOTE:
            verdict = Verdict(finding.severity.value)
            subject = local(HEADINGS[Risk[verdict.name]]) if verdict.is_flag else say("Not checked")
            note = _note(subject, title, [finding], mention)
            at = document.page_at(span[0]) or page
            yield Mark(spans=excerpts.spans(*span), page=at, subject=subject, note=note, colour=_COLOURS[verdict])
    subject = local(HEADINGS[risk])
    note = _note(subject, title, findings, mention)
    spans = excerpts.spans(span_of(mention)[0], excerpts.end_of(mention))
    yield Mark(spans=spans, page=page, subject=subject, note=note, colour=_COLOURS[risk.verdict])


def _quoted(finding: Finding) -> tuple[int, int] | None:
    start, end = finding.evidence.get("quoted_start"), finding.evidence.get("quoted_end")
    return (start, end) if isinstance(start, int) and isinstance(end, int) else None


def _note(subject: str, title: str, findings: Sequence[Finding], mention: CheckedCitation) -> str:
    lines = [subject, title, *(line for finding in findings for line in _evidence(finding))]
    return "\r".join([*dict.fromkeys(lines), *filter(None, [mention.link])])


def _evidence(finding: Finding) -> Iterator[str]:
    yield finding.message
    if words := finding.evidence.get("source_text"):
        yield say("The source reads: “{words}”", words=words)
    if "source_date" in finding.evidence:
        title, day = stored(str(finding.evidence["source"])), digest.day_in_words(finding.evidence["source_date"])
        yield say("Source: {source}, as of {day}.", source=title, day=day)


def _summary(report: DocumentReport, excerpts: Excerpts, attached: Sequence[DocumentReport]) -> Iterator[Paragraph]:
    document, places = report.document, Places(report.document)
    yield Paragraph(say("Summary of the citation check"), size=16, space_before=0)
    yield Paragraph(f"{PurePath(document.source).name}, {digest.occasion(report)}")
    yield Paragraph(say("Added by citeground, and no part of the document. File the original, and not this copy."))
    yield Paragraph(digest.headline(report), size=11, space_before=10)
    for said in (*(finding.message for finding in report.findings), *digest.caveats(report)):
        yield Paragraph(said, size=8)
    for each in attached:
        name = PurePath(each.document.source).name
        yield Paragraph(say("The attached file {name} is not marked. {said}", name=name, said=digest.headline(each)))
    for error in document.skipped:
        yield Paragraph(str(error))
    for group in groups_of(report, excerpts):
        yield _heading(f"{local(HEADINGS[group.risk])} ({group.count})", group.risk.verdict)
        if group.risk in ADVICE:
            yield Paragraph(local(ADVICE[group.risk]), size=8)
        for batch in group.batches:
            yield from (Paragraph(finding.message, size=8) for finding in batch.shared)
            for card in batch.cards:
                yield Paragraph(f"{card.title} — {places.of_all(card.entry.mentions)}", indent=_INDENT)
                for line in dict.fromkeys(_details(card)):
                    yield Paragraph(line, size=8, space_before=1, indent=2 * _INDENT)
    if untied := [each for each in untied_quotations(report) if each.status is not QuotationStatus.MATCHED]:
        yield _heading(f"{local(UNTIED_HEADING)} ({len(untied)})", Verdict.UNCHECKED)
        yield Paragraph(local(UNTIED_ADVICE), size=8)
        for quotation in untied:
            yield Paragraph(f"{_shortened(quotation.text)} — {places.of(quotation)}", size=8, indent=_INDENT)


def _heading(text: str, verdict: Verdict) -> Paragraph:
    return Paragraph(text, size=12, space_before=12, is_heading=True, swatch=_COLOURS.get(verdict))


def _details(card: Card) -> Iterator[str]:
    yield from filter(None, [card.forms])
    for point in card.points:
        yield from _evidence(point.finding)
    if card.parts:
        yield say("Subsections not confirmed: {listed}.", listed=", ".join(card.parts))
    for each in card.quotations:
        yield f"{say('Quotation: {status}.', status=digest.QUOTATION_WORDS[each.status])} {_shortened(each.text)}"


def _shortened(words: str) -> str:
    short = words if len(words) <= _LONGEST_QUOTATION else words[:_LONGEST_QUOTATION].rpartition(" ")[0] + " …"
    return say("“{words}”", words=short)
