"""The threads that take jobs, and report on them."""

import logging
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from citeground.guard.guard import Guard
from citeground.model.errors import DatabaseError
from citeground.model.progress import listened_to
from citeground.service.database.connection import Database
from citeground.service.review.checking import do_job
from citeground.service.review.jobs import Claim, claim_next, give_back, renew

_log = logging.getLogger("citeground")
# A second lets a short memo pass a long scan.
_THREADS = 2
_SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_REPORTS = 3, 0.5


class Workers:
    def __init__(self, database: Database, guard: Guard) -> None:
        self._database, self._guard = database, guard
        self._woken, self._is_stopping = threading.Event(), False
        self._progress: dict[Claim, tuple[str, int, int]] = {}

    def start(self) -> None:
        for target in (self._report, *[self._work] * _THREADS):
            threading.Thread(target=target, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._is_stopping = True
        self.wake()
        for claim in list(self._progress):
            give_back(self._database, claim)

    def do_one(self) -> bool:
        """False if none was waiting."""
        if not (claim := claim_next(self._database, datetime.now(UTC))):
            return False

        def watch(stage: str, done: int, total: int) -> None:
            self._progress[claim] = stage, done, total

        watch("Starting", 0, 0)
        try:
            with listened_to(watch):
                do_job(self._database, self._guard, claim)
        finally:
            del self._progress[claim]
        return True

    def _work(self) -> None:
        while not self._is_stopping:
            self._woken.clear()
            try:
                if self.do_one():
                    continue
            except DatabaseError as error:
                _log.error("%s", error)
            self._woken.wait(_SECONDS_BETWEEN_LOOKS)

    def _report(self) -> None:
        while not self._is_stopping:
            time.sleep(_SECONDS_BETWEEN_REPORTS)
            for claim, progress in list(self._progress.items()):
                with suppress(DatabaseError):
                    renew(self._database, claim, *progress)
