"""What a request asks to have worked out. Each task runs alike in a thread and in another process."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from citeground.checks.checker import Checker
from citeground.documents import read_bytes
from citeground.documents.limits import MAX_CHARACTERS, enforce
from citeground.guard.as_json import guarded_fields
from citeground.guard.events import Event
from citeground.guard.guard import Guard
from citeground.guard.policy import Policy
from citeground.jurisdictions.scanning.limits import refuse_too_many_in_all
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.reports import brief
from citeground.reports.as_json import as_json, render_citations_json, render_json

Sent = str | tuple[str, bytes, str | None]
"""A text; or a file's name, its bytes and its charset."""


def check(
    checker: Checker, sent: Sent, options: dict[str, Any], authorities: Sequence[tuple[str, bytes]] = ()
) -> tuple[str, Counter[str]]:
    """The report as JSON, and how many citations got each verdict."""
    if authorities:
        # It loads the database's libraries, which a check without files does not need.
        from citeground.service.review.authorities import files_for_one_check

        day, files = options["as_of"] or date.today(), files_for_one_check(authorities)
        report = checker.engine.report(
            _document(sent),
            day,
            forum=options["forum"],
            question=options["question"],
            files=files,
            language=options["language"],
        )
    else:
        report = checker.check(_document(sent), **options)
    return render_json(report, indent=None), Counter(citation.verdict.value for citation in report.citations)


def check_briefly(checker: Checker, text: str, options: dict[str, Any], sources: list[Any] | None) -> dict[str, Any]:
    if sources is None:
        return brief.document_fields(checker.check(text, **options).documents[0])
    guarded = Guard(checker=checker).check_output(text, sources=sources, **options)
    return brief.document_fields(guarded.report.documents[0])


def extract(checker: Checker, sent: Sent, day: date) -> str:
    document = _document(sent)
    found = []
    with checker.engine.snapshot() as corpus:
        for part in document.parts:
            found.append((part, scan(part, day, corpus)))
            refuse_too_many_in_all(document.source, sum(len(citations) for _, citations in found))
    return render_citations_json(found, day, document.skipped, indent=None)


def guard(checker: Checker, policy: Policy, asked: dict[str, Any]) -> tuple[str, Event]:
    """The result as JSON, and its event."""
    events: list[Event] = []
    guarded = Guard(policy, checker=checker, sink=events.append).check_output(**asked)
    return as_json(guarded_fields(guarded), indent=None), events[0]


def _document(sent: Sent) -> Document:
    if isinstance(sent, str):
        enforce("text", len(sent), MAX_CHARACTERS, "characters")
        return Document.from_text(sent)
    name, data, charset = sent
    document = read_bytes(data, name, charset)
    if all(part.is_unreadable for part in document.parts):
        raise DocumentError(document.parts[0].source, document.parts[0].why_unreadable)
    return document
