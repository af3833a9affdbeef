"""Write the report as JSON. Fields are added over time, but none is removed or changes its meaning.

Each object is defined once, as a `Shape`, from which come both its JSON and the service's OpenAPI schema.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from datetime import date
from typing import Any, NamedTuple

from citeground.model.citation import Citation, Form, Kind
from citeground.model.claim import QuotationStatus
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.finding import Finding, Severity, Verdict
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest

SCHEMA_VERSION = 1
_INDENT = 2


class Field(NamedTuple):
    kind: Any = None
    """The type that OpenAPI states, or the `Shape` of a list's items. Without one, only the manual describes it."""
    read: Callable[[Any], Any] | None = None
    """Gives the value, where that is not the attribute of the same name."""


@dataclass(frozen=True, eq=False)
class Shape:
    """One kind of JSON object, with its fields in the order in which they are written."""

    name: str
    fields: dict[str, Field]
    description: str | None = None

    def of(self, subject: object) -> dict[str, object]:
        written: dict[str, object] = {}
        for name, (kind, read) in self.fields.items():
            value = read(subject) if read else getattr(subject, name)
            written[name] = list(map(kind.of, value)) if isinstance(kind, Shape) else value
        return written


FINDING = Shape(
    "Finding",
    {
        "rule": Field(str),
        "severity": Field(Severity),
        "type": Field(read=lambda finding: finding.rule.hallucination_type),
        "message": Field(str),
        "evidence": Field(dict[str, Any]),
    },
)
_CITATION = Shape(
    "Citation",
    {field.name: Field() for field in fields(Citation)}
    | {
        "key": Field(str | None),
        "kind": Field(Kind),
        "form": Field(Form),
        "text": Field(str),
        "start": Field(int),
        "end": Field(int),
        "page": Field(int | None),
        "name": Field(str | None),
        "year": Field(int | None),
        "day": Field(str | None, lambda citation: citation.day and citation.day.isoformat()),
        "court": Field(str | None),
        "pin": Field(str | None),
        "parallel": Field(list[str]),
    },
)
_CHECKED_CITATION = Shape(
    "CheckedCitation",
    {
        **_CITATION.fields,
        "label": Field(str),
        "link": Field(str | None),
        "ocr": Field(),
        "authority": Field(read=lambda citation: citation.authority and asdict(citation.authority)),
        "claim": Field(),
        "passages": Field(read=lambda citation: list(map(asdict, citation.passages))),
        "weight": Field(read=lambda citation: citation.weight and asdict(citation.weight)),
        "files": Field(list[str]),
        "is_only_in_files": Field(bool),
        "verdict": Field(Verdict),
        "checks": Field(dict[str, str]),
        "findings": Field(FINDING),
    },
)
_QUOTATION = Shape(
    "Quotation",
    {
        "text": Field(str),
        "start": Field(int),
        "end": Field(int),
        "page": Field(int | None),
        "key": Field(str | None),
        "status": Field(QuotationStatus),
    },
)
_HEADING = {
    "source": Field(str, lambda report: report.document.source),
    "as_of": Field(str),
    "pages": Field(read=lambda report: len(report.document.page_starts) or None),
    "unreadable_pages": Field(list[int], lambda report: report.document.unreadable_pages),
    "ocr_pages": Field(read=lambda report: report.document.ocr_pages),
}
_SCANNED_DOCUMENT = Shape("ScannedDocument", {**_HEADING, "citations": Field(_CITATION)})
CHECKED_DOCUMENT = Shape(
    "CheckedDocument",
    {
        **_HEADING,
        "filed": Field(str | None, lambda report: report.filed and report.filed.isoformat()),
        "pending_changes": Field(int, lambda report: report.document.pending_changes),
        "forum": Field(read=lambda report: report.forum and asdict(report.forum)),
        "summary": Field(dict[Verdict, int], digest.counts),
        "sources_asked": Field(read=lambda report: report.asked),
        "findings": Field(FINDING),
        "citations": Field(_CHECKED_CITATION),
        "quotations": Field(_QUOTATION),
        "files": Field(read=lambda report: list(map(asdict, report.files))),
    },
)
_UNREAD = Shape(
    "Unread",
    {"source": Field(str), "message": Field(str, lambda error: error.cause)},
    "A file inside the upload that could not be read, and so was not checked.",
)
_VERSION = {"schema_version": Field(int, lambda _: SCHEMA_VERSION)}
EXTRACTION = Shape("Extraction", {**_VERSION, "documents": Field(_SCANNED_DOCUMENT), "errors": Field(_UNREAD)})
REPORT = Shape("Report", {**_VERSION, "documents": Field(CHECKED_DOCUMENT), "errors": Field(_UNREAD)})


class _Scanned(NamedTuple):
    document: Document
    citations: list[Citation]
    as_of: date


class _Extraction(NamedTuple):
    documents: list[_Scanned]
    errors: Iterable[DocumentError]


def render_json(report: Report, *, indent: int | None = _INDENT) -> str:
    return as_json(REPORT.of(report), indent=indent)


def render_citations_json(
    documents: Iterable[tuple[Document, list[Citation]]],
    as_of: date,
    errors: Iterable[DocumentError],
    *,
    indent: int | None = _INDENT,
) -> str:
    scanned = [_Scanned(document, found, as_of) for document, found in documents]
    return as_json(EXTRACTION.of(_Extraction(scanned, errors)), indent=indent)


def as_json(fields: Mapping[str, object], *, indent: int | None = _INDENT) -> str:
    """With no `indent` it is one line, which `json` writes in C, three times as fast."""
    whole = {"schema_version": SCHEMA_VERSION, **fields}
    return json.dumps(whole, ensure_ascii=False, indent=indent, default=str) + "\n"


def document_fields(report: DocumentReport) -> dict[str, object]:
    return CHECKED_DOCUMENT.of(report)


def finding_fields(finding: Finding) -> dict[str, object]:
    return FINDING.of(finding)
