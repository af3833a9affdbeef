"""Do the memos agree with the audit log?"""

import hashlib
from collections.abc import Iterator

from sqlalchemy import Connection, select

from citeground.service.audit.log import Entry, Inspection, entries, inspect_chain
from citeground.service.database.tables.audit import audit_log
from citeground.service.database.tables.review import memos
from citeground.service.database.tokens import digest
from citeground.service.review.access import sealed, version_of
from citeground.service.review.records import Memo, State, Version
from citeground.service.review.uploads import kept_file


def inspect_all(connection: Connection, known: tuple[str, ...] = ()) -> Inspection:
    chain = inspect_chain(entries(connection), known)
    for memo in [Memo(**row._asdict()) for row in connection.execute(select(memos).order_by(memos.c.created))]:
        for number in range(1, memo.version + 1):
            faults = faults_of(connection, memo, version_of(connection, memo, number))
            chain.faults.extend(f"memo {memo.id}, version {number}: {fault}" for fault in faults)
    return chain


def faults_of(connection: Connection, memo: Memo, version: Version) -> Iterator[str]:
    of_it = entries(connection, audit_log.c.memo == memo.id, audit_log.c.version == version.number)
    sound = [entry for entry in of_it if entry.hash == entry.true_hash]
    logged = {entry.particulars.get("text_hash") for entry in sound} - {None}
    if version.text is not None and logged != {digest(version.text)}:
        yield "its text is not the one that was logged"
    if not _has_its_files(connection, memo, version, sound):
        yield "its file is not the one that was logged"
    reviews = [(entry.number, entry.hash, entry.particulars["seal"]) for entry in sound if entry.action == "reviewed"]
    body = dict(version.certificate or {})
    claimed = body.pop("entry", None), body.pop("head", None), sealed(memo, [memo.question, body])
    if reviews != ([claimed] if version.state == State.REVIEWED else []):
        yield "its review is not the one that was logged"


def _has_its_files(connection: Connection, memo: Memo, version: Version, sound: list[Entry]) -> bool:
    logged = {entry.particulars.get("export_hash") for entry in sound} - {None}
    if logged != ({own.hash} if (own := version.own_file) else set()):
        return False
    for hash in {kept.hash, kept.upload_hash} if (kept := version.kept) else ():
        if not (found := kept_file(connection, memo, hash)) or hashlib.sha256(found[1]).hexdigest() != hash:
            return False
    return True
