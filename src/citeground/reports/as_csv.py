"""The report as a spreadsheet: one row for each citation, and one for whatever left a file unchecked."""

import csv
import io
from collections.abc import Iterator

from citeground.model.finding import Verdict
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest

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
    for citation in report.citations:
        own = {name: getattr(citation, name) for name in _COPIED}
        yield (
            document
            | own
            | {
                "citation": " ".join(citation.text.split()),
                "rules": "; ".join(finding.rule for finding in citation.findings),
                "findings": " ".join(finding.message for finding in citation.findings),
                "authority": digest.standing(citation),
                "weight": digest.weight([citation]),
                "checks": digest.checks_run([citation]),
                "passage": citation.passages[0].text if citation.passages else None,
                "context": "".join(digest.context(report.document, citation)),
            }
        )


def as_cell(value: object) -> object:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
