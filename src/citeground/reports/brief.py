"""A report's essentials, for a reader that pays by the word."""

from dataclasses import asdict

from citeground.model.report import NOT_RUN, CheckedCitation, DocumentReport
from citeground.reports import digest


def document_fields(report: DocumentReport) -> dict[str, object]:
    return {
        "summary": digest.headline(report),
        "findings": [finding.message for finding in report.findings],
        "citations": list(map(citation_fields, report.citations)),
        "quotations": [{"text": each.text, "key": each.key, "status": each.status} for each in report.quotations],
    }


def citation_fields(citation: CheckedCitation) -> dict[str, object]:
    return {
        "citation": citation.label,
        "name": citation.name,
        "key": citation.key,
        "verdict": citation.verdict,
        "findings": [{"rule": finding.rule, "message": finding.message} for finding in citation.findings],
        "not_checked": [name for name, outcome in citation.checks.items() if outcome.startswith(NOT_RUN)],
        "authority": citation.authority and asdict(citation.authority),
        "link": citation.link,
    }
