"""The queue of memos to check. It is in the database, so any worker takes a job, and a restart loses none."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select

from citeground.service.database.connection import Database
from citeground.service.database.tables.review import jobs
from citeground.service.database.tokens import new_id

LEASE = timedelta(seconds=20)
"""A job whose worker has been silent for so long is taken to be abandoned."""


@dataclass(frozen=True, slots=True)
class Claim:
    memo: str
    id: str
    starts: int
    """This one included."""


def enqueue(connection: Connection, memo: str) -> None:
    connection.execute(
        jobs.insert().values(memo=memo, due=datetime.now(UTC), starts=0, stage="Waiting its turn", done=0, total=0)
    )


def claim_next(database: Database, now: datetime) -> Claim | None:
    oldest = select(jobs).where(jobs.c.due <= now).order_by(jobs.c.due).limit(1)
    with database.reading() as connection:
        if not connection.execute(oldest).first():
            return None
    with database.writing() as connection:
        if not (job := connection.execute(oldest).first()):
            return None
        claim = Claim(job.memo, new_id(), job.starts + 1)
        taken = {"claim": claim.id, "starts": claim.starts, "due": now + LEASE}
        connection.execute(jobs.update().where(jobs.c.memo == job.memo), taken)
    return claim


def renew(database: Database, claim: Claim, stage: str, done: int, total: int) -> None:
    with database.counting() as connection:
        values = {"due": datetime.now(UTC) + LEASE, "stage": stage, "done": done, "total": total}
        connection.execute(jobs.update().where(_is(claim)), values)


def give_back(database: Database, claim: Claim) -> None:
    """At an orderly stop, which is not held against the job."""
    with database.writing() as connection:
        values = {"claim": None, "due": datetime.now(UTC), "starts": claim.starts - 1}
        connection.execute(jobs.update().where(_is(claim)), values)


def still_holds(connection: Connection, claim: Claim) -> bool:
    """False once the memo is purged, or another worker has taken the job."""
    return bool(connection.execute(select(jobs.c.memo).where(_is(claim))).first())


def finish(connection: Connection, claim: Claim) -> bool:
    return bool(connection.execute(jobs.delete().where(_is(claim))).rowcount)


def progress_of(connection: Connection, memo: str) -> Row[Any] | None:
    return connection.execute(select(jobs).where(jobs.c.memo == memo)).first()


def _is(claim: Claim) -> ColumnElement[bool]:
    return (jobs.c.memo == claim.memo) & (jobs.c.claim == claim.id)
