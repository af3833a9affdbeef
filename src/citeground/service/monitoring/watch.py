"""Evaluate the alerts and draw the spot checks, in the background. Every worker may."""

import logging
import threading
from datetime import UTC, datetime, timedelta

from citeground.corpus.ages import corpus_date
from citeground.corpus.folder import CorpusFolder
from citeground.model.errors import CitegroundError
from citeground.service.database.connection import Database
from citeground.service.monitoring.alerts import evaluate
from citeground.service.monitoring.settings import Monitoring
from citeground.service.monitoring.spot_checks import draw
from citeground.service.monitoring.webhook import deliver

_log = logging.getLogger("citeground")
_SECONDS, _BETWEEN_DRAWS = 60, timedelta(minutes=5)


class Watch:
    def __init__(self, database: Database, settings: Monitoring, corpus: CorpusFolder) -> None:
        self._database, self._settings, self._corpus = database, settings, corpus
        self._woken, self._is_stopping = threading.Event(), False
        self._next_draw = datetime.now(UTC)

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        """Events have come."""
        self._next_draw = datetime.now(UTC)
        self._woken.set()

    def stop(self) -> None:
        self._is_stopping = True
        self._woken.set()

    def look(self, now: datetime) -> None:
        evaluate(self._database, self._settings.alerts, now, corpus_date(self._corpus))
        if url := self._settings.alerts.webhook:
            deliver(self._database, url, now)
        if now >= self._next_draw:
            self._next_draw = now + _BETWEEN_DRAWS
            draw(self._database, now, self._settings.targets.spot_checks)

    def _run(self) -> None:
        while not self._is_stopping:
            self._woken.clear()
            try:
                self.look(datetime.now(UTC))
            except Exception as error:  # The next look may succeed, and nothing else would make it.
                _log.error("monitoring failed: %s", error, exc_info=not isinstance(error, CitegroundError))
            self._woken.wait(_SECONDS)
