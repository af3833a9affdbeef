"""One row for each of several documents, worst first, and their totals."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from citeground.model.citation import RECORD
from citeground.model.claim import QuotationStatus
from citeground.model.finding import OF_THE_TABLE, Rule, Verdict
from citeground.model.language import local, phrase, plural, say
from citeground.model.report import DocumentReport, Report
from citeground.reports.ranking import Risk, distinct, entries

HEADINGS = {
    Verdict.WRONG: phrase("Wrong"),
    Verdict.SUSPECT: phrase("Suspect"),
    Verdict.UNCHECKED: phrase("Not checked"),
    Verdict.VERIFIED: phrase("Verified"),
}
ADVICE = phrase("The figures count each document's authorities, once each. The totals add up the rows.")


class Row(NamedTuple):
    source: str
    counts: Counter[Verdict]
    remarks: list[str]
    """What the counts leave out."""
    verdict: Verdict = Verdict.UNCHECKED
    filed: date | None = None
    report: DocumentReport | None = None
    """None for a file that could not be read."""
    number: int = 0
    """Its place among the documents as they were given, from 1."""


def rows(report: Report) -> list[Row]:
    """None for a lone document. A file of which nothing was read comes straight after those with flags."""
    if not report.documents or len(report.documents) + len(report.errors) < 2:
        return []
    listed = [_row(checked, number) for number, checked in enumerate(report.documents, 1)]
    listed += [Row(error.source, Counter(), [say("not read")]) for error in report.errors]
    return sorted(listed, key=_rank)


def heading(listed: list[Row]) -> str:
    flagged = sum(row.verdict.is_flag for row in listed)
    return local(
        plural(
            "{count} file, {flagged} with something wrong or suspect",
            "{count} files, {flagged} with something wrong or suspect",
            len(listed),
            flagged=flagged,
        )
    )


def totals(listed: list[Row]) -> Counter[Verdict]:
    return sum((row.counts for row in listed), Counter())


def _rank(row: Row) -> tuple[int, ...]:
    is_read = bool(row.report and not row.report.document.is_unreadable)
    wrong, suspect, unchecked = (row.counts[each] for each in (Verdict.WRONG, Verdict.SUSPECT, Verdict.UNCHECKED))
    return -wrong, -suspect, list(Verdict).index(row.verdict), is_read, -unchecked


def _row(report: DocumentReport, number: int) -> Row:
    every = entries(report)
    counted = [each for each in every if each.risk is not Risk.LOOSE and each.citation.jurisdiction != RECORD]
    unmatched = sum(each.status is not QuotationStatus.MATCHED for each in distinct(report.quotations))
    papers = sum(each.verdict.is_flag for each in every if each.citation.jurisdiction == RECORD)
    slips = sum(finding.rule in OF_THE_TABLE for finding in report.findings)
    is_partly_read = any(finding.rule is Rule.NO_TEXT for finding in report.findings)
    remarks = []
    if report.document.is_unreadable:
        remarks.append(say("not read"))
    elif is_partly_read:
        remarks.append(say("read only in part"))
    elif not every:
        remarks.append(say("no citations found"))
    if papers:
        remarks.append(say("papers of the record flagged: {number}", number=papers))
    if slips:
        remarks.append(say("notes on its table: {number}", number=slips))
    verdicts = {each.verdict for each in every}
    if unmatched or is_partly_read or not every:
        verdicts.add(Verdict.UNCHECKED)
    worst = next(each for each in Verdict if each in verdicts)
    counts = Counter(each.verdict for each in counted)
    return Row(report.document.source, counts, remarks, worst, report.filed, report, number)
