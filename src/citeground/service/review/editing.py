"""Make the next version. It is checked again, and is a draft again."""

from datetime import date

from sqlalchemy import Connection

from citeground.documents.formats import tell_format
from citeground.model.errors import CitegroundError, Conflict, Missing
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import memos
from citeground.service.review.access import change, note, open_for_review, open_latest, sealed
from citeground.service.review.authorities import Sent, discard, last_name
from citeground.service.review.corrections import corrected, corrections_in
from citeground.service.review.decisions import Seen, refuse_if_changed, signers_of
from citeground.service.review.details import date_and_forum
from citeground.service.review.incidents import log_decision
from citeground.service.review.intake import add_files, add_version, as_text
from citeground.service.review.jobs import enqueue
from citeground.service.review.records import Memo, Origin, State, Version
from citeground.service.review.uploads import keep_file


def edit(database: Database, user: User, seen: Seen, written: str) -> None:
    text = as_text(written)
    with database.writing() as connection:
        memo, version = open_latest(connection, user, seen.memo, seen.version)
        if version.text is None:
            raise Conflict("this memo has no text to edit")
        if text.rstrip() == version.text.replace("\r\n", "\n").replace("\r", "\n").rstrip():
            raise CitegroundError("the text is as it was, so no version was made")
        refuse_to_lose_corrections(connection, version)
        refuse_if_changed(version, seen, "your text is below, and you can save it again")
        add_version(connection, memo, version.number + 1, user, Origin.EDITED, text)


def revise(database: Database, user: User, seen: Seen, upload: tuple[str, bytes] | None) -> None:
    """Take a revised file as the next version. It is read and checked in the background."""
    if not (upload and upload[1]):
        raise CitegroundError("choose the revised file")
    name, data = last_name(upload[0]) or "upload", upload[1]
    # A file of the wrong kind must not take the place of a good version.
    tell_format(data, name)
    with database.writing() as connection:
        memo, version = open_latest(connection, user, seen.memo, seen.version)
        refuse_to_lose_corrections(connection, version)
        refuse_if_changed(version, seen, "look at it, and then choose the file again")
        hash = keep_file(connection, memo, name, data)
        if (own := version.own_file) and own.hash == hash:
            raise CitegroundError("this version has that very file, so no version was made")
        add_version(connection, memo, version.number + 1, user, Origin.REVISED, None, hash)


def apply_corrections(database: Database, user: User, seen: Seen) -> None:
    with database.writing() as connection:
        memo, version = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        if not (corrections := corrections_in(connection, version)):
            raise Conflict("there is no correction to apply")
        if any(item.revision > seen.revision for item in corrections):
            raise Conflict("someone has made a correction meanwhile; look at it, and then apply them all")
        text = as_text(corrected(version.text or "", corrections))
        for item in corrections:
            log_decision(connection, memo, version, item)
        numbers = [item.number for item in corrections]
        add_version(connection, memo, version.number + 1, user, Origin.CORRECTED, text, items=numbers)


def check_again(database: Database, user: User, seen: Seen, *, is_sure: bool) -> None:
    """After a failure, or against a newer corpus. Sign-offs are given up only by an attorney who `is_sure`."""
    with database.writing() as connection:
        _start_a_check(connection, user, seen, is_sure)


def change_date_and_forum(
    database: Database, user: User, seen: Seen, as_of: date | None, forum: str, *, is_sure: bool
) -> None:
    """It starts a new check, so it is for those who may check the memo again."""
    with database.writing() as connection:
        memo, number = _start_a_check(connection, user, seen, is_sure)
        day, court = date_and_forum(as_of, forum)
        if (day, court) == (memo.as_of, memo.forum):
            raise CitegroundError("the date and the forum are as they were, so no version was made")
        connection.execute(memos.update().where(memos.c.id == memo.id).values(as_of=day, forum=court))
        seal = sealed(memo, [day and day.isoformat(), court])
        note(connection, user.name, "date-or-forum-changed", memo, number, seal=seal)


def add_authorities(database: Database, user: User, seen: Seen, sent: Sent, *, is_sure: bool) -> None:
    """It starts a new check, so it is for those who may check the memo again."""
    with database.writing() as connection:
        memo, number = _start_a_check(connection, user, seen, is_sure)
        if not sent:
            raise CitegroundError("choose the files to add")
        add_files(connection, memo, number, user, sent)


def remove_authority(database: Database, user: User, seen: Seen, id: str, *, is_sure: bool) -> None:
    with database.writing() as connection:
        memo, number = _start_a_check(connection, user, seen, is_sure)
        if not discard(connection, memo.id, id):
            raise Missing("this memo has no such file")
        note(connection, user.name, "authority-removed", memo, number, files=[id])
    database.forget_deleted()


def _start_a_check(connection: Connection, user: User, seen: Seen, is_sure: bool) -> tuple[Memo, int]:
    """Returns the memo, and the number of the version that will be checked."""
    memo, version = open_latest(connection, user, seen.memo, seen.version)
    if version.state == State.FAILED:
        change(connection, version, state=State.CHECKING, failure=None)
        enqueue(connection, memo.id)
        note(connection, user.name, "retried", memo, version.number)
        return memo, version.number
    signers = signers_of(connection, version)
    if version.revision or signers:
        user.must_be_attorney("check a memo again once its review has begun")
    refuse_to_lose_corrections(connection, version)
    refuse_if_changed(version, seen, "look at it, and then check it again")
    if signers and not is_sure:
        raise Conflict(f"checking again withdraws the sign-offs of {' and '.join(signers)}; tick the box to do so")
    add_version(connection, memo, version.number + 1, user, Origin.RECHECKED, version.text, version.file_hash)
    return memo, version.number + 1


def refuse_to_lose_corrections(connection: Connection, version: Version) -> None:
    if waiting := corrections_in(connection, version):
        who = " and ".join(sorted({item.decider or "" for item in waiting}))
        raise Conflict(
            f"a new version would lose the corrections of {who}; an attorney must first apply or withdraw them"
        )
