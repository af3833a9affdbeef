"""A form that is sent twice, as by a double click, is acted on once, and both sendings get the same answer.

An answer can hold a new cookie or a password link. So it is stored encrypted, under a key that is made from the form
itself and is not kept.
"""

import base64
import hashlib
import json
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import anyio
from cryptography.fernet import Fernet
from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select

from citeground.model.errors import Conflict
from citeground.service.database.connection import Database, upsert
from citeground.service.database.tables.access import receipts

_KEPT_FOR = timedelta(hours=1)
SECONDS_TO_WAIT, _SECONDS_BETWEEN_LOOKS = 60, 0.1


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    secrets: list[str]
    """The cookie that the form came with, and the one that it left. No other browser is given this answer."""

    def response(self) -> Response:
        response = Response(self.body, self.status)
        response.raw_headers = self.headers
        return response


class Receipt:
    """`sending` is all that was sent. It includes the page's token, which differs each time that a page is loaded."""

    def __init__(self, database: Database, sending: object) -> None:
        key = hashlib.sha256(json.dumps(sending).encode()).digest()
        self._database, self._cipher = database, Fernet(base64.urlsafe_b64encode(key))
        self._digest = hashlib.sha256(key).hexdigest()
        self._is_it = receipts.c.digest == self._digest

    async def earlier_answer(self) -> Answer | None:
        """None if this sending is the one to act on, which must then `keep` its answer or `cancel` the receipt."""
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while not await run_in_threadpool(self._claim):
            if answer := await run_in_threadpool(self._answer):
                return answer
            if time.monotonic() > deadline:
                raise Conflict("this form was sent before and has had no answer; see whether it was done")
            await anyio.sleep(_SECONDS_BETWEEN_LOOKS)
        return None

    def keep(self, answer: Answer) -> None:
        # Latin-1 gives each byte a character of its own.
        written = json.dumps(
            [answer.status, answer.headers, answer.body, answer.secrets], default=lambda raw: raw.decode("latin-1")
        )
        with self._database.counting() as connection:
            connection.execute(receipts.update().where(self._is_it), {"answer": self._cipher.encrypt(written.encode())})

    def cancel(self) -> None:
        """A form that was refused has changed nothing, and may be tried again."""
        with self._database.counting() as connection:
            connection.execute(receipts.delete().where(self._is_it))

    def _claim(self) -> bool:
        now = datetime.now(UTC)
        with self._database.counting() as connection:
            connection.execute(receipts.delete().where(receipts.c.time < now - _KEPT_FOR))
            new = upsert(connection, receipts).values(digest=self._digest, time=now).on_conflict_do_nothing()
            return bool(connection.execute(new.returning(receipts.c.digest)).first())

    def _answer(self) -> Answer | None:
        with self._database.reading() as connection:
            if not (encrypted := connection.scalar(select(receipts.c.answer).where(self._is_it))):
                return None
        status, headers, body, secrets = json.loads(self._cipher.decrypt(encrypted))
        raw = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return Answer(status, raw, body.encode("latin-1"), secrets)
