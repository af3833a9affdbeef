"""The responses, as OpenAPI tells of them. The manual has every field."""

from typing import Any

from citeground.answering.consulted import Consulted
from citeground.answering.draft import Status
from citeground.guard.policy import Action
from citeground.model.citation import Form, Kind
from citeground.model.finding import Severity, Verdict
from citeground.service.review.records import Decision, State
from citeground.service.web.bodies import Shape


class Finding(Shape):
    rule: str
    severity: Severity
    message: str
    evidence: dict[str, Any]


class Citation(Shape):
    key: str | None
    kind: Kind
    form: Form
    text: str
    start: int
    end: int
    page: int | None
    name: str | None
    year: int | None
    court: str | None
    pin: str | None
    parallel: list[str]


class CheckedCitation(Citation):
    label: str
    link: str | None
    verdict: Verdict
    checks: dict[str, str]
    findings: list[Finding]


class Document(Shape):
    source: str
    as_of: str
    unreadable_pages: list[int]


class ScannedDocument(Document):
    citations: list[Citation]


class CheckedDocument(Document):
    summary: dict[Verdict, int]
    findings: list[Finding]
    citations: list[CheckedCitation]


class Unread(Shape):
    """A file inside the upload that could not be read, and so was not checked."""

    source: str
    message: str


class Extraction(Shape):
    schema_version: int
    documents: list[ScannedDocument]
    errors: list[Unread]


class Report(Shape):
    schema_version: int
    documents: list[CheckedDocument]
    errors: list[Unread]


class Objection(Finding):
    action: Action
    start: int
    end: int
    key: str | None


class Guarded(Shape):
    id: str
    blocked: bool
    requires_review: bool
    text: str
    answer: str
    notices: list[str]
    topics: list[str]
    original: str
    objections: list[Objection]
    report: CheckedDocument


class Draft(Shape):
    id: str
    status: Status
    text: str
    answer: str
    sources: list[Consulted]
    doubts: list[str]
    notices: list[str]
    requires_review: bool
    confidence: float
    repairs: int
    model: str | None
    guarded: Guarded | None


class MemoCitation(Shape):
    citation: str
    verdict: Verdict
    decision: Decision | None


class Memo(Shape):
    id: str
    title: str
    page: str
    version: int
    state: State
    mark: str | None
    failure: str | None
    summary: dict[Verdict, int] | None
    citations: list[MemoCitation]
    certificate: dict[str, Any] | None


class Imported(Shape):
    added: int
    known: int


class Incident(Shape):
    id: str
