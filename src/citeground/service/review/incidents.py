"""Log a memo's false citations, and close those that its review has dealt with."""

from datetime import UTC, datetime

from sqlalchemy import Connection, select

from citeground.guard.events import CONTEXT, false_citations
from citeground.model.report import DocumentReport
from citeground.service.database.tables.monitoring import incidents
from citeground.service.monitoring.incidents import Kind, Origin, incident, incident_of, kind_of
from citeground.service.review.access import evidence_of
from citeground.service.review.records import Decision, Item, Memo, Version


def log_false_citations(connection: Connection, memo: Memo, report: DocumentReport) -> None:
    """Once for the memo, however many of its versions have them."""
    of_the_memo = incidents.c.memo == memo.id, incidents.c.origin == Origin.CHECKER
    known = set(connection.execute(select(incidents.c.citation).where(*of_the_memo)).scalars())
    new = [false for false in false_citations(report, with_words=True) if false.citation not in known]
    if new:
        connection.execute(incidents.insert(), [incident_of(each, datetime.now(UTC), **_about(memo)) for each in new])


def log_decision(connection: Connection, memo: Memo, version: Version, item: Item) -> None:
    """For a decision that has become final. A correction of what the checker did not catch is an incident too."""
    evidence = evidence_of(connection, version, item)
    outcome = f"{(item.decision or '').capitalize()} in the review of version {version.number}: {item.reason}"
    closed = {"resolver": item.decider, "resolved": datetime.now(UTC), "resolution": outcome}
    is_it = incidents.c.memo == memo.id, incidents.c.citation == evidence.get("label", "")
    is_the_checker_s = incidents.c.origin == Origin.CHECKER, incidents.c.resolved.is_(None)
    kind = {"kind": Kind.FALSE_ALARM} if item.decision in (Decision.CONFIRM, Decision.DISMISS) else {}
    connection.execute(incidents.update().where(*is_it, *is_the_checker_s).values(**closed, **kind))
    if item.decision == Decision.CORRECT and not connection.execute(select(incidents.c.id).where(*is_it)).first():
        context = " ".join((version.text or "")[max(item.start - CONTEXT, 0) : item.end + CONTEXT].split())
        first = next((each for each in evidence["findings"] if each["type"]), None)
        fault, why = (kind_of(first["rule"]), first["message"]) if first else (Kind.OTHER, "An attorney corrected it.")
        words = {"citation": evidence["label"], "context": f"…{context}…", "reporter": item.decider}
        connection.execute(
            incidents.insert(), incident(Origin.CORRECTION, fault, why, **words, **closed, **_about(memo))
        )


def _about(memo: Memo) -> dict[str, object]:
    return {"memo": memo.id, "model": memo.model, "query_type": "memo"}
