"""The report as JSON. Fields are added over time, but none is removed or changes its meaning."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from datetime import date

from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.finding import Finding
from citeground.model.report import CheckedCitation, DocumentReport, Report
from citeground.reports import digest

SCHEMA_VERSION = 1
_CITATION_FIELDS = [field.name for field in fields(Citation)]


def render_json(report: Report) -> str:
    return _dump([document_fields(document) for document in report.documents], report.errors)


def render_citations_json(
    documents: Iterable[tuple[Document, list[Citation]]], as_of: date, errors: Iterable[DocumentError]
) -> str:
    return _dump(
        [_heading(document, as_of) | {"citations": list(map(_citation, found))} for document, found in documents],
        errors,
    )


def _dump(documents: list[dict[str, object]], errors: Iterable[DocumentError]) -> str:
    failures = [{"source": error.source, "message": error.cause} for error in errors]
    return as_json({"documents": documents, "errors": failures})


def as_json(fields: Mapping[str, object]) -> str:
    whole = {"schema_version": SCHEMA_VERSION, **fields}
    return json.dumps(whole, ensure_ascii=False, indent=2, default=str) + "\n"


def _heading(document: Document, as_of: date) -> dict[str, object]:
    return {
        "source": document.source,
        "as_of": as_of,
        "pages": len(document.page_starts) or None,
        "unreadable_pages": document.unreadable_pages,
        "ocr_pages": document.ocr_pages,
    }


def document_fields(report: DocumentReport) -> dict[str, object]:
    return _heading(report.document, report.as_of) | {
        "forum": report.forum and asdict(report.forum),
        "summary": digest.counts(report),
        "sources_asked": report.asked,
        "findings": list(map(finding_fields, report.findings)),
        "citations": list(map(_checked, report.citations)),
    }


def _citation(citation: Citation) -> dict[str, object]:
    return {name: getattr(citation, name) for name in _CITATION_FIELDS}


def _checked(citation: CheckedCitation) -> dict[str, object]:
    return _citation(citation) | {
        "label": citation.label,
        "link": citation.link,
        "ocr": citation.ocr,
        "authority": citation.authority and asdict(citation.authority),
        "claim": citation.claim,
        "passages": list(map(asdict, citation.passages)),
        "weight": citation.weight and asdict(citation.weight),
        "verdict": citation.verdict,
        "checks": citation.checks,
        "findings": list(map(finding_fields, citation.findings)),
    }


def finding_fields(finding: Finding) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "type": finding.rule.hallucination_type,
        "message": finding.message,
        "evidence": finding.evidence,
    }
