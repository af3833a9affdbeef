"""Make a memo from a file, a text or a question."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime

from sqlalchemy import Connection

from citeground.documents.limits import MAX_PDF_PAGES, enforce
from citeground.guard.messages import cut_short
from citeground.guard.screening import is_high_stakes, topics_of
from citeground.model.errors import CitegroundError
from citeground.model.typed import one_line, paragraphs
from citeground.retrieval.ranking import LONGEST_QUESTION
from citeground.service.accounts.users import User, active_user
from citeground.service.database.columns import LONGEST_NAME, storable
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import members, memos, versions
from citeground.service.database.tokens import digest, new_id, new_secret
from citeground.service.review.access import note, sealed, version_of
from citeground.service.review.authorities import Sent, keep, last_name
from citeground.service.review.details import date_and_forum
from citeground.service.review.jobs import enqueue
from citeground.service.review.records import Memo, Origin, State, Version
from citeground.service.review.uploads import keep_file

_LONGEST_TEXT, _MOST_LINES = 2_000_000, 100_000
_LONGEST_MADE_TITLE = 90


@dataclass(frozen=True, slots=True, kw_only=True)
class Submission:
    """A file or a text, with the question that it answers if there is one; or a question alone, to be answered."""

    upload: tuple[str, bytes] | None = None
    authorities: Sent = ()
    text: str | None = None
    question: str | None = None
    title: str | None = None
    model: str | None = None
    confidence: float | None = None
    as_of: date | None = None
    forum: str | None = None
    people: Sequence[str] = ()
    opts_in: bool = False


def submit(database: Database, author: User, given: Submission) -> str:
    """Returns the memo's id. It is read and checked in the background."""
    origin = Origin.UPLOADED if given.upload else Origin.ASKED if given.text is None else Origin.PASTED
    text = as_text(given.text or "") if origin is Origin.PASTED else None
    question = paragraphs(given.question, "the question", LONGEST_QUESTION, is_needed=origin is Origin.ASKED)
    as_of, forum = date_and_forum(given.as_of, given.forum)
    file_name = given.upload and last_name(given.upload[0])
    memo = Memo(
        id=new_id(),
        title=one_line(given.title, "the title", LONGEST_NAME, is_needed=False)
        or _title(file_name or (text if text and text.lstrip().startswith("#") else question or text)),
        author=author.name,
        created=datetime.now(UTC),
        version=1,
        question=question or None,
        model=one_line(given.model, "the model's name", LONGEST_NAME, is_needed=False) or None,
        as_of=as_of,
        forum=forum,
        is_high_stakes=is_high_stakes(topics_of(question)),
        opts_in=given.opts_in,
        retrieval={"confidence": given.confidence},
        salt=new_secret(),
    )
    with database.writing() as connection:
        people = sorted({active_user(connection, name).name for name in (author.name, *given.people)})
        connection.execute(memos.insert(), asdict(memo))
        connection.execute(members.insert(), [{"memo": memo.id, "person": name} for name in people])
        file_hash = keep_file(connection, memo, file_name or "upload", given.upload[1]) if given.upload else None
        add_version(connection, memo, 1, author, origin, text, file_hash, people=people, opts_in=memo.opts_in)
        if given.authorities:
            add_files(connection, memo, 1, author, given.authorities)
    return memo.id


def add_files(connection: Connection, memo: Memo, number: int, user: User, sent: Sent) -> None:
    """A file's name, or its bare hash, would tell the log's reader which cases the memo cites."""
    ids = keep(connection, memo, user.name, sent)
    seals = [sealed(memo, hashlib.sha256(data).hexdigest()) for _, data in sent]
    note(connection, user.name, "authorities-added", memo, number, files=ids, seals=seals)


def add_version(
    connection: Connection,
    memo: Memo,
    number: int,
    editor: User,
    origin: Origin,
    text: str | None,
    file_hash: str | None = None,
    **details: object,
) -> None:
    hashes = {"text_hash": text and digest(text), "file_hash": file_hash}
    nothing_yet = dict.fromkeys(("revision", "wrong", "suspect", "unchecked", "verified"), 0)
    made = {"origin": origin, "editor": editor.name, "created": datetime.now(UTC), "state": State.CHECKING}
    file = _inherited_file(version_of(connection, memo, number - 1), text) if number > 1 and text else None
    connection.execute(
        versions.insert().values(memo=memo.id, number=number, text=text, file=file, **hashes, **made, **nothing_yet)
    )
    connection.execute(memos.update().where(memos.c.id == memo.id).values(version=number))
    enqueue(connection, memo.id)
    if file and file["version"] == number:
        details["export_hash"] = file["hash"]
    note(connection, editor.name, origin, memo, number, **{k: v for k, v in hashes.items() if v}, **details)


def _inherited_file(last: Version, text: str) -> dict[str, object] | None:
    """Where the text has changed, the version's check brings the file up to date if it can."""
    if (own := last.own_file) and text == last.text:
        return asdict(replace(own, version=last.number + 1))
    return last.file


def as_text(written: str) -> str:
    """A browser sends every line's end as CR LF, whatever the text had."""
    refuse_if_long(written)
    text = storable(re.sub(r"\r\n?", "\n", written))
    if not any(map(str.isalnum, text)):
        raise CitegroundError("give the memo's text")
    return text


def refuse_if_long(text: str) -> None:
    for amount, most, unit in (
        (len(text) - text.count("\r\n"), _LONGEST_TEXT, "characters"),
        (max(map(text.count, "\r\n")), _MOST_LINES, "lines"),
        (text.count("\f"), MAX_PDF_PAGES, "pages"),
    ):
        enforce("the memo", amount, most, unit)


def _title(words: str | None) -> str:
    first = next((line for line in (words or "").splitlines() if any(map(str.isalnum, line))), "Untitled")
    line = one_line(first.strip("#*_ \t")[: 2 * _LONGEST_MADE_TITLE], "the title", LONGEST_NAME, is_needed=False)
    # A title outlives the corrections, so it stops short of the first citation.
    sentence = re.match(r".+?(?=(?<=\w{3})\. | v\. |$)", line)
    return cut_short(sentence[0], _LONGEST_MADE_TITLE) if sentence else "Untitled"
