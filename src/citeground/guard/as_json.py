"""A guarded answer as JSON."""

from dataclasses import asdict

from citeground.guard.guarded import Guarded
from citeground.reports.as_json import document_fields, finding_fields


def guarded_fields(guarded: Guarded) -> dict[str, object]:
    plain = ("id", "blocked", "requires_review", "text", "answer", "notices", "topics", "original")
    objections = [
        finding_fields(each.finding) | {"action": each.action, "start": each.start, "end": each.end, "key": each.key}
        for each in guarded.objections
    ]
    fields = {name: getattr(guarded, name) for name in plain}
    fields["sources"] = list(map(asdict, guarded.sources))
    return fields | {"objections": objections, "report": document_fields(guarded.report.documents[0])}
