"""One job: get the version's text, check it, and lay it out for review."""

import logging
from dataclasses import asdict
from datetime import UTC, date, datetime
from importlib.metadata import version as release

from sqlalchemy import Connection, select

from citeground.corpus.ages import corpus_date
from citeground.documents.limits import enforce
from citeground.guard.events import Event
from citeground.guard.guard import Guard
from citeground.model.authority import YOUR_FILE
from citeground.model.errors import CitegroundError, CorpusError, DatabaseError, GraphError
from citeground.model.finding import Severity
from citeground.model.progress import announce
from citeground.model.report import DocumentReport
from citeground.reports import digest
from citeground.reports.places import Places
from citeground.service.audit.log import SERVICE
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import items, memos, sections
from citeground.service.database.tokens import new_secret
from citeground.service.monitoring.recording import record
from citeground.service.review.access import change, checked_before, items_with_evidence, note, sections_of, version_of
from citeground.service.review.authorities import account_of, files_of
from citeground.service.review.carrying import CheckedText, with_decisions, with_shifts, with_sign_offs
from citeground.service.review.drafting import get_text
from citeground.service.review.evidence import evidence_for
from citeground.service.review.incidents import log_false_citations
from citeground.service.review.items import items_in
from citeground.service.review.jobs import Claim, finish, still_holds
from citeground.service.review.layout import document_of, document_to_check, layout_of, offsets
from citeground.service.review.records import Memo, Origin, State, Version
from citeground.service.review.sections import sections_in
from citeground.service.review.uploads import correct_the_file

MOST_CITATIONS = 5000
_MOST_STARTS = 3
_log = logging.getLogger("citeground")


def do_job(database: Database, guard: Guard, claim: Claim) -> None:
    """It ends in a draft or a failure, unless the database is out of reach; then it is taken up again."""
    try:
        if claim.starts > _MOST_STARTS:
            raise CitegroundError(f"the service stopped {_MOST_STARTS} times while working on it")
        if (opened := _opened(database, claim)) and opened[1].text is None:
            get_text(database, guard, claim, *opened)
        if opened := _opened(database, claim):
            correct_the_file(database, claim, *opened)
            _check(database, guard, claim, *opened)
    except DatabaseError:
        raise
    except Exception as error:  # A memo must never be left waiting for ever.
        is_for_users = isinstance(error, CitegroundError) and not isinstance(error, CorpusError | GraphError)
        if not is_for_users:
            _log.error("memo %s could not be checked: %s", claim.memo, error, exc_info=True)
        _fail(database, claim, str(error) if is_for_users else "the service could not check it; its log says why")


def _opened(database: Database, claim: Claim) -> tuple[Memo, Version] | None:
    with database.reading() as connection:
        return _latest(connection, claim) if still_holds(connection, claim) else None


def _latest(connection: Connection, claim: Claim) -> tuple[Memo, Version]:
    memo = Memo(**connection.execute(select(memos).where(memos.c.id == claim.memo)).one()._asdict())
    return memo, version_of(connection, memo, memo.version)


def _fail(database: Database, claim: Claim, why: str) -> None:
    with database.writing() as connection:
        if finish(connection, claim):
            memo, version = _latest(connection, claim)
            change(connection, version, state=State.FAILED, failure=why)
            note(connection, SERVICE, "check-failed", memo, version.number)


def _check(database: Database, guard: Guard, claim: Claim, memo: Memo, version: Version) -> None:
    engine = guard.checker.engine
    files = files_of(database, claim)
    announce("Finding the citations")
    with database.reading() as connection:
        before = checked_before(connection, memo, version)
        old_items = items_with_evidence(connection, before) if before else []
        old_sections = sections_of(connection, before) if before else []
        # A file whose first check failed has pages all the same.
        earlier = (version_of(connection, memo, number) for number in range(version.number - 1, 0, -1))
        laid_out = next((each for each in earlier if each.layout), None)
    old_text, text = (before and before.text) or "", version.text or ""
    moved = offsets(old_text, text)
    pages_moved = offsets(laid_out.text or "", text) if laid_out and laid_out != before else moved
    document = document_to_check(version, laid_out, pages_moved)
    examination = engine.examine(document, memo.as_of or date.today())
    enforce("the memo", len(examination.citations), MOST_CITATIONS, "citations")
    report = engine.check(examination, forum=memo.forum, files=files).report
    announce("Laying it out for review")
    report = with_shifts(report, old_text, old_items, moved)
    parts = sections_in(document, report.citations)
    found = items_in(report, parts)
    places = Places(document)
    evidence = [evidence_for(subject, places) for _, subject in found]
    listed = [item for item, _ in found]
    if before and (any(item.decision for item, _ in old_items) or version.origin == Origin.CORRECTED):
        was = examination if old_text == version.text else engine.examine(document_of(before), examination.as_of)
        old = CheckedText(old_text, was.citations, old_sections, old_items)
        new = CheckedText(document.text, examination.citations, parts, list(zip(listed, evidence, strict=True)))
        listed = with_decisions(old, new)
        # A free edit can drop or move a section, and so change what the others mean.
        if version.origin == Origin.CORRECTED:
            parts = with_sign_offs(old, new, listed)
    day = corpus_date(engine.folder).isoformat()
    counts = {verdict.value: count for verdict, count in digest.counts(report).items()}
    own = {"memo": memo.id, "version": version.number}
    with database.writing() as connection:
        if not finish(connection, claim):
            return
        connection.execute(sections.insert(), [asdict(section) | own for section in parts])
        if listed:
            rows = zip(listed, evidence, strict=True)
            connection.execute(items.insert(), [asdict(item) | own | {"evidence": shown} for item, shown in rows])
        summary = _summary(report) | account_of(report) | {"corpus_date": day}
        change(connection, version, state=State.DRAFT, layout=layout_of(document), summary=summary, **counts)
        # An answer of our own has had its event. Later versions are people's work, and not a model's.
        if version.origin in (Origin.UPLOADED, Origin.PASTED):
            record(connection, [_event(memo, counts)], memo.id)
        log_false_citations(connection, memo, report)
        kept = {"decisions_kept": sum(bool(each.decision) for each in listed)}
        kept["sign_offs_kept"] = sum(bool(each.signer) for each in parts)
        note(connection, SERVICE, "checked", memo, version.number, corpus_date=day, verdicts=counts, **kept)


def _summary(report: DocumentReport) -> dict[str, object]:
    sources = {(c.authority.source, c.authority.source_date.isoformat()) for c in report.citations if c.authority}
    notes = [finding.message for finding in report.findings if finding.severity is Severity.NOTE]
    return {
        "release": release("citeground"),
        "as_of": report.as_of.isoformat(),
        "forum": report.forum and report.forum.name,
        "headline": digest.headline(report),
        "caveats": [*notes, *digest.caveats(report, has_options=False)],
        # The certificate names the uploaded files apart from the publishers.
        "sources": sorted(each for each in sources if not each[0].startswith(YOUR_FILE)),
    }


def _event(memo: Memo, counts: dict[str, int]) -> Event:
    return Event(
        id=new_secret()[:32],
        time=datetime.now(UTC),
        policy="review",
        model=memo.model,
        query_type="memo",
        verdicts=counts,
        rules={},
        blocked=False,
        requires_review=True,
        confidence=memo.retrieval["confidence"],
    )
