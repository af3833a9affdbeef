"""A memo's own downloads of what it cites. They are kept in its rows alone, and never in the corpus or its cache."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from citeground.corpus.supplied.downloads import Download, downloads_in
from citeground.corpus.supplied.files import Files
from citeground.model.errors import CitegroundError
from citeground.model.progress import counted
from citeground.model.report import DocumentReport
from citeground.reports import digest
from citeground.reports.pull_list import missing, render_pull_list_of
from citeground.service.audit.log import canonical
from citeground.service.database.columns import LONGEST_NAME, storable
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import authorities
from citeground.service.database.tokens import new_id
from citeground.service.review.jobs import Claim, still_holds
from citeground.service.review.records import Memo, Version

MOST_FILES, MOST_BYTES = 500, 50_000_000
"""For one memo or one check. The bytes are those of what was read, so a scan counts only for its words."""
_TOO_MUCH = f"at most {MOST_FILES} files of authorities, with {MOST_BYTES // 10**6} MB of text in all, can be used"
_log = logging.getLogger("citeground")

Sent = Sequence[tuple[str, bytes]]
"""Each file's name and bytes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AddedFile:
    id: str
    name: str
    adder: str
    added: datetime
    outcomes: list[dict[str, Any]]
    """For each authority in it, `read_as`, `matched` and `note`. Empty until the memo has been checked with it."""


def last_name(path: str) -> str:
    """Some browsers send a file's whole path."""
    return storable(re.split(r"[/\\]", path)[-1][-LONGEST_NAME:])


def keep(connection: Connection, memo: Memo, adder: str, sent: Sent) -> list[str]:
    """Returns their ids. They are read by the memo's next check."""
    held = connection.scalar(select(func.count()).where(authorities.c.memo == memo.id)) or 0
    if held + len(sent) > MOST_FILES:
        raise CitegroundError(f"{_TOO_MUCH}; remove some first")
    own = {"memo": memo.id, "adder": adder, "added": datetime.now(UTC), "size": 0}
    rows: list[dict[str, Any]] = [
        own | {"id": new_id(), "name": last_name(name) or "upload", "data": data} for name, data in sent
    ]
    for row in rows:
        connection.execute(authorities.insert(), row)
    return [row["id"] for row in rows]


def discard(connection: Connection, memo: str, id: str) -> bool:
    return bool(connection.execute(authorities.delete().where(_is(memo, id))).rowcount)


def files_of(database: Database, claim: Claim) -> Files:
    """Each upload is read once, and what was read takes its place at once, so that a restart redoes little."""
    own = authorities.c.memo == claim.memo
    in_order = select(authorities.c.id).where(own).order_by(authorities.c.added, authorities.c.name)
    with database.reading() as connection:
        waiting = connection.execute(in_order.where(authorities.c.download.is_(None))).scalars().all()
    for id in counted("Reading the authorities", waiting, len(waiting)):
        _read(database, claim, id)
    with database.reading() as connection:
        stored = connection.execute(in_order.with_only_columns(authorities.c.download)).scalars()
        return Files([Download.from_fields(fields) for fields in stored if fields])


def files_for_one_check(sent: Sent) -> Files:
    downloads: list[Download] = []
    size = 0
    for name, data in sent:
        for each in _downloads(last_name(name) or "upload", data, date.today()):
            downloads.append(_named_apart(each, {other.source for other in downloads}))
            size += _size(each)
            if len(downloads) > MOST_FILES or size > MOST_BYTES:
                raise CitegroundError(_TOO_MUCH)
    return Files(downloads)


def account_of(report: DocumentReport) -> dict[str, object]:
    """What a version's summary keeps of the files, and of the authorities that still need one."""
    titles = {each.key: digest.title(each) for each in reversed(report.citations)}
    outcomes = defaultdict[str, list[dict[str, object]]](list)
    for each in report.files:
        matched = [titles.get(key, key) for key in each.keys]
        outcomes[each.source].append({"read_as": each.read_as, "matched": matched, "note": each.note})
    return {
        "files": outcomes,
        "only_in_files": list(dict.fromkeys(titles[each.key] for each in report.citations if each.is_only_in_files)),
        "missing": list(map(digest.title, missing(report))),
        "pull_list": render_pull_list_of([report]),
    }


def added_to(connection: Connection, version: Version) -> list[AddedFile]:
    """The memo's files as they are now, with what came of each in its latest `version`."""
    outcomes = (version.summary or {}).get("files", {})
    own_text: list[dict[str, Any]] = [
        {"read_as": None, "matched": [], "note": "it is the memo itself"}
    ] * version.is_checked
    query = select(*authorities.c["id", "name", "adder", "added"]).where(authorities.c.memo == version.memo)
    rows = sorted(connection.execute(query), key=lambda row: row.name.casefold())
    return [AddedFile(**row._asdict(), outcomes=outcomes.get(row.name, own_text)) for row in rows]


def _read(database: Database, claim: Claim, id: str) -> None:
    with database.reading() as connection:
        upload = connection.execute(select(authorities).where(_is(claim.memo, id))).first()
    if not upload or upload.data is None:
        return
    day = min(upload.added.date(), date.today())
    found = [(each, _size(each)) for each in _downloads(upload.name, upload.data, day)]
    with database.writing() as connection:
        if not (still_holds(connection, claim) and discard(connection, claim.memo, id)):
            return
        query = select(authorities.c.name, authorities.c.size).where(authorities.c.memo == claim.memo)
        others = connection.execute(query).all()
        sizes = [size for _, size in (*others, *found)]
        if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
            found = [(Download(source=upload.name, day=day, trouble=f"it was not kept, since {_TOO_MUCH}"), 0)]
        taken = {name for name, size in others if size}
        for number, (each, size) in enumerate(found):
            download = _named_apart(each, taken)
            taken.add(download.source)
            row = {"id": new_id() if number else id, "name": download.source, "size": max(size, 1), "data": None}
            connection.execute(authorities.insert(), upload._asdict() | row | {"download": download.as_fields()})


def _downloads(name: str, data: bytes, day: date) -> list[Download]:
    try:
        found = downloads_in(data, name, day)
    except Exception:  # One file must not keep the memo from being checked.
        _log.error("a file of authorities could not be read", exc_info=True)
        return [Download(source=name, day=day, trouble="the service could not read it; its log says why")]
    return found or [Download(source=name, day=day, trouble="it holds no file")]


def _named_apart(download: Download, taken: Collection[str]) -> Download:
    """A result names its file, and courts call many a file "opinion.pdf"."""
    name = storable(download.source)
    suffix = PurePosixPath(name).suffix
    names = (f"{name.removesuffix(suffix)} ({number}){suffix}" if number > 1 else name for number in count(1))
    return replace(download, source=next(each for each in names if each not in taken))


def _size(download: Download) -> int:
    return len(canonical(download.as_fields()))


def _is(memo: str, id: str) -> ColumnElement[bool]:
    return (authorities.c.memo == memo) & (authorities.c.id == id)
