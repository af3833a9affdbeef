"""Append entries to the audit log, read them, and check that their chain of hashes is whole."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from citeground.service.database.tables.audit import audit_log
from citeground.service.database.tokens import digest

FORMAT_VERSION = 1
BEFORE_THE_FIRST = "0" * 64
SERVICE, OPERATOR = "(service)", "(command line)"
"""Actors who are not users. No user's name has brackets."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    number: int
    time: str
    actor: str
    action: str
    memo: str | None
    version: int | None
    model: str | None
    """The one that drafted the memo."""
    details: str
    """A JSON object."""
    previous: str
    hash: str

    @property
    def true_hash(self) -> str:
        return digest(canonical({name: value for name, value in asdict(self).items() if name != "hash"}))

    @property
    def particulars(self) -> dict[str, Any]:
        return dict(json.loads(self.details))


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def append(
    connection: Connection,
    actor: str,
    action: str,
    *,
    memo: str | None = None,
    version: int | None = None,
    model: str | None = None,
    **details: object,
) -> Entry:
    """In the `writing` transaction that does the action, so that neither is kept without the other."""
    latest = select(audit_log.c.number, audit_log.c.hash).order_by(audit_log.c.number.desc()).limit(1)
    number, previous = connection.execute(latest).first() or (0, BEFORE_THE_FIRST)
    entry = Entry(
        number=number + 1,
        time=datetime.now(UTC).isoformat(timespec="milliseconds"),
        actor=actor,
        action=action,
        memo=memo,
        version=version,
        model=model,
        details=canonical(details),
        previous=previous,
        hash="",
    )
    entry = replace(entry, hash=entry.true_hash)
    connection.execute(audit_log.insert(), asdict(entry))
    return entry


def entries(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[Entry]:
    """Oldest first."""
    query = select(audit_log).where(*conditions).order_by(audit_log.c.number).execution_options(yield_per=1000)
    with connection.execute(query) as rows:
        yield from (Entry(**row._asdict()) for row in rows)


@dataclass(frozen=True, slots=True)
class Inspection:
    entries: int
    head: str
    faults: list[str]


def inspect_chain(entries: Iterable[Entry], known: Iterable[str] = ()) -> Inspection:
    """`known` are hashes kept elsewhere. Only they can show that a log was cut short, or written anew."""
    faults, unseen = [], dict.fromkeys(known)
    count, number, head = 0, 0, BEFORE_THE_FIRST
    for entry in entries:
        if entry.hash != entry.true_hash:
            faults.append(f"entry {entry.number} has been altered")
        elif entry.number != number + 1:
            faults.append(f"entry {entry.number} stands where entry {number + 1} should")
        elif entry.previous != head:
            faults.append(f"entry {entry.number} does not follow from entry {number}, so one of them was replaced")
        unseen.pop(entry.hash, None)
        count, number, head = count + 1, entry.number, entry.hash
    faults += [f"no entry has the hash {each}, so the log was cut short or written anew" for each in unseen]
    return Inspection(count, head, faults)
