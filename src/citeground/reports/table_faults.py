"""What the text and HTML reports say of a table of authorities that disagrees with the body."""

from typing import NamedTuple

from citeground.model.finding import OF_THE_TABLE, Finding
from citeground.model.language import phrase
from citeground.model.report import DocumentReport
from citeground.reports.places import Places

HEADING = phrase("Table of authorities")
ADVICE = phrase(
    "The table and the body disagree in these places. That changes no verdict. The table's page numbers were not "
    "checked."
)


class Fault(NamedTuple):
    finding: Finding
    places: dict[int, str]
    """Where the entry and the citation are, in words, by the offset of each."""


def faults(report: DocumentReport) -> list[Fault]:
    places, by_start = Places(report.document), {citation.start: citation for citation in report.citations}
    listed = []
    for finding in report.findings:
        if finding.rule in OF_THE_TABLE:
            starts = [side["start"] for side in finding.evidence.values() if isinstance(side, dict)]
            listed.append(Fault(finding, {start: places.of(by_start[start]) for start in starts}))
    return listed


def other_findings(report: DocumentReport) -> list[Finding]:
    """Those about the document that stand at the head of its report."""
    return [finding for finding in report.findings if finding.rule not in OF_THE_TABLE]
