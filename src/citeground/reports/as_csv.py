"""The report as a spreadsheet: a row for each citation, each unmatched quotation, and whatever was not read."""

import csv
import io
from collections.abc import Iterator

from citeground.model.claim import QuotationStatus
from citeground.model.finding import Verdict
from citeground.model.language import local
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest
from citeground.reports.cards import HEADINGS
from citeground.reports.excerpts import Excerpts
from citeground.reports.ranking import Risk, entries

_COPIED = ("page", "verdict", "name", "year", "court", "pin", "key", "kind", "form", "link")
COLUMNS = (
    "source",
    "as_of",
    "citation",
    *_COPIED,
    "rules",
    "findings",
    "authority",
    "weight",
    "checks",
    "context",
    "passage",
    "risk",
    "written",
    "files",
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def render_csv(report: Report) -> str:
    """Opens with a byte order mark, without which Excel garbles § and Cyrillic."""
    output = io.StringIO("\ufeff")
    output.seek(1)
    writer = csv.DictWriter(output, COLUMNS)
    writer.writeheader()
    rows = [row for document in report.documents for row in _rows(document)]
    rows += [{"source": error.source, "verdict": Verdict.UNCHECKED, "findings": error.cause} for error in report.errors]
    writer.writerows({column: as_cell(value) for column, value in row.items()} for row in rows)
    return output.getvalue()


def _rows(report: DocumentReport) -> Iterator[dict[str, object]]:
    document: dict[str, object] = {"source": report.document.source, "as_of": report.as_of}
    for finding in report.findings:
        yield document | {"verdict": finding.severity, "rules": finding.rule, "findings": finding.message}
    if not report.citations and not report.findings:
        yield document | {"findings": digest.headline(report)}
    excerpts = Excerpts(report)
    risks = {
        (mention.start, mention.key): risk
        for entry in entries(report)
        for mention, risk in zip(entry.mentions, entry.risks, strict=True)
    }
    for citation in report.citations:
        own = {name: getattr(citation, name) for name in _COPIED}
        yield (
            document
            | own
            | {
                "citation": " ".join(citation.text.split()),
                "rules": "; ".join(finding.rule for finding in citation.findings),
                "findings": " ".join(finding.message for finding in citation.findings),
                "authority": digest.description(citation),
                "weight": digest.weight([citation]),
                "checks": digest.checks_run([citation]),
                "passage": citation.passages[0].text if citation.passages else None,
                "context": "".join(digest.context(report.document, citation)),
                "risk": _ranked(risks[citation.start, citation.key]),
                "written": excerpts.written(citation),
                "files": "; ".join(citation.files),
            }
        )
    citations = {(citation.start, citation.key): citation for citation in report.citations}
    for quotation in report.quotations:
        if quotation.status is not QuotationStatus.MATCHED:
            cited = None if quotation.cited_at is None else citations.get((quotation.cited_at, quotation.key))
            risk = min(risks[cited.start, cited.key], Risk.IN_PART) if cited else Risk.LOOSE
            yield document | {
                "kind": "quotation",
                "citation": cited and " ".join(cited.text.split()),
                "page": quotation.page,
                "verdict": risk.verdict,
                "key": quotation.key,
                "findings": f"{local(digest.QUOTATION_WORDS[quotation.status]).capitalize()}.",
                "risk": _ranked(risk),
                "written": quotation.text,
            }


def _ranked(risk: Risk) -> str:
    """Sorting by it puts the worst first."""
    return f"{risk.value} {local(HEADINGS[risk]).lower()}"


def as_cell(value: object) -> object:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
