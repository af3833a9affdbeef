"""Get a version's text: read its file, or answer its question. It is saved at once, so as not to be redone."""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date

from sqlalchemy import Connection

from citeground.answering.asking import answer
from citeground.answering.draft import Draft, Status
from citeground.documents import read_bytes
from citeground.documents.attachments import as_one_text
from citeground.documents.docx.banners import without_banner
from citeground.documents.formats import tell_format
from citeground.guard.events import Event
from citeground.guard.guard import Guard
from citeground.guard.messages import built_in_messages
from citeground.model.document import Document
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.progress import announce
from citeground.retrieval.search import Filters
from citeground.service.audit.log import SERVICE
from citeground.service.database.columns import LONGEST_NAME, storable
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import memos
from citeground.service.database.tokens import digest
from citeground.service.monitoring.recording import record
from citeground.service.review.access import change, note
from citeground.service.review.export.paper import mark_in
from citeground.service.review.intake import refuse_if_long
from citeground.service.review.jobs import Claim, still_holds
from citeground.service.review.layout import layout_of
from citeground.service.review.records import KeptFile, Memo, Origin, Version
from citeground.service.review.uploads import keep_file, kept_file

_SOURCES = 5
_BLOCKED = "The guard would have withheld this answer from a reader."


def get_text(database: Database, guard: Guard, claim: Claim, memo: Memo, version: Version) -> None:
    if version.origin == Origin.ASKED:
        _ask(database, guard, claim, memo, version)
    else:
        _read(database, claim, memo, version)


def _read(database: Database, claim: Claim, memo: Memo, version: Version) -> None:
    announce("Reading the file")
    with database.reading() as connection:
        upload = kept_file(connection, memo, version.file_hash)
    if not (upload and version.file_hash):
        raise CitegroundError("its file is no longer in the database; upload it again")
    name, data = upload
    with suppress(DocumentError):  # The reader says better what is wrong with a file.
        if tell_format(data, name) == "docx":
            # A draft's export that was revised in Word comes back with the mark, which must not outlast the review.
            data = without_banner(data, set(map(mark_in, built_in_messages())))
    document = as_one_text(read_bytes(data, name))
    if document.is_unreadable:
        raise DocumentError(document.source, document.why_unreadable)
    refuse_if_long(document.text)
    format = tell_format(data, name)
    with database.writing() as connection:
        if still_holds(connection, claim):
            hash = version.file_hash if data == upload[1] else keep_file(connection, memo, name, data)
            hashes = {"upload_hash": version.file_hash, "hash": hash}
            kept = KeptFile(name=name, format=format, uploader=version.editor, version=version.number, **hashes)
            change(connection, version, file=asdict(kept))
            _keep(connection, memo, version, document, "read", export_hash=hash)


def _ask(database: Database, guard: Guard, claim: Claim, memo: Memo, version: Version) -> None:
    announce("Finding sources and drafting an answer")
    events: list[Event] = []
    day, filters = memo.as_of or date.today(), Filters(in_force=True)
    draft = answer(
        memo.question or "",
        Guard(guard.policy, checker=guard.checker, sink=events.append),
        filters,
        day,
        memo.forum,
        _SOURCES,
    )
    text = _text_of(draft)
    # Whatever the policy keeps of the API's traffic, a memo's words are for those on it.
    wordless = [replace(event, question=None, answer=None, at_fault=None, false_citations=()) for event in events]
    with database.writing() as connection:
        if not still_holds(connection, claim):
            return
        record(connection, wordless, memo.id if text else None)
        if text:
            memo = replace(memo, model=draft.model and storable(draft.model)[:LONGEST_NAME])
            values = {"model": memo.model, "retrieval": _retrieval(draft)}
            connection.execute(memos.update().where(memos.c.id == memo.id), values)
            _keep(connection, memo, version, Document.from_text(text), "drafted")
    if not text:
        raise CitegroundError(draft.answer)


def _text_of(draft: Draft) -> str | None:
    if draft.status is Status.SOURCES:
        return "\n\n".join([draft.answer, *(f"{source.citation}:\n“{source.passage}”" for source in draft.sources)])
    return draft.guarded.original if draft.guarded else None


def _retrieval(draft: Draft) -> dict[str, object]:
    opening = [_BLOCKED] * (draft.status is Status.BLOCKED)
    objections = [finding.message for finding in draft.guarded.report.findings] if draft.guarded else []
    notices = list(dict.fromkeys([*opening, *draft.doubts, *objections]))
    return {"confidence": draft.confidence, "sources": list(map(asdict, draft.sources)), "notices": notices}


def _keep(
    connection: Connection, memo: Memo, version: Version, document: Document, action: str, **details: str
) -> None:
    text = storable(document.text)
    change(connection, version, text=text, text_hash=digest(text), layout=layout_of(document))
    note(connection, SERVICE, action, memo, version.number, text_hash=digest(text), **details)
