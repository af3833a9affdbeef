"""Read and check memos in a process of their own, where a long one delays no request."""

import logging
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from sqlalchemy import select

from citeground.guard.guard import Guard
from citeground.guard.policy import Policy
from citeground.model.errors import CitegroundError
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import jobs
from citeground.service.review.workers import Workers
from citeground.service.web.lanes import Recipe, background_process

# Each team has two threads, so a short memo passes five scans.
_TEAMS, _SECONDS_BETWEEN_LOOKS = 3, 3
_log = logging.getLogger("citeground")
_teams: list[Workers] = []
"""In the other process."""


class MemoProcess(Workers):
    """It is started when there is first a memo to check, and again if it has ended."""

    def __init__(self, database: Database, guard: Guard, location: str | None, recipe: Recipe) -> None:
        super().__init__(database, guard)
        self._to_start = location, recipe, guard.policy
        self._process: ProcessPoolExecutor | None = None
        self._keeper = threading.Thread(target=self._keep, daemon=True)

    def start(self) -> None:
        self._keeper.start()

    def stop(self) -> None:
        super().stop()
        self._keeper.join()
        if self._process:
            with suppress(BrokenProcessPool, CitegroundError):
                self._process.submit(_stop).result()
            self._process.shutdown()

    def _keep(self) -> None:
        while not self._is_stopping:
            self._woken.clear()
            try:
                if self._has_jobs():
                    self._process = self._process or background_process()
                    self._process.submit(_work, *self._to_start).result()
            except BrokenProcessPool:
                _log.error("the process that checks memos ended, and another is started")
                self._process = None
            except Exception as error:  # The next look may succeed, and nothing else would make it.
                _log.error("memos cannot be checked: %s", error)
            self._woken.wait(_SECONDS_BETWEEN_LOOKS)

    def _has_jobs(self) -> bool:
        with self._database.reading() as connection:
            return bool(connection.execute(select(jobs.c.memo).limit(1)).first())


def _work(location: str | None, recipe: Recipe, policy: Policy) -> None:
    if not _teams:
        database, guard = Database(location), Guard(policy, checker=recipe.checker())
        _teams.extend(Workers(database, guard) for _ in range(_TEAMS))
        for team in _teams:
            team.start()
    for team in _teams:
        team.wake()


def _stop() -> None:
    for team in _teams:
        team.stop()
