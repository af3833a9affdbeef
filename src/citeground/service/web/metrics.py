"""Prometheus's figures. No label is a client's to choose, so none holds its words or grows without end."""

import logging
import os
import time
from collections.abc import Iterable, Mapping
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeground.guard.events import Event
from citeground.service.web.logs import REQUESTS
from citeground.service.web.settings import SHARED_METRICS

_log = logging.getLogger(REQUESTS)
_SECONDS = 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300


class Metrics:
    def __init__(self) -> None:
        self._own = own = CollectorRegistry()
        self._requests = Counter("citeground_requests", "Requests.", ["route", "status"], registry=own)
        self._seconds = Histogram("citeground_request_seconds", "Time.", ["route"], buckets=_SECONDS, registry=own)
        self._citations = Counter("citeground_citations", "Citations checked.", ["verdict"], registry=own)
        self._answers = Counter("citeground_answers", "Answers guarded.", ["policy", "outcome"], registry=own)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_citations(self, verdicts: Mapping[str, int]) -> None:
        for verdict, count in verdicts.items():
            self._citations.labels(verdict).inc(count)

    def count_event(self, event: Event) -> None:
        self._answers.labels(
            event.policy, "refused" if event.refused else "blocked" if event.blocked else "passed"
        ).inc()
        self.count_citations(event.verdicts)

    def written(self) -> bytes:
        if SHARED_METRICS not in os.environ:
            return generate_latest(self._own)
        MultiProcessCollector(of_all_workers := CollectorRegistry())  # type: ignore[no-untyped-call]
        return generate_latest(of_all_workers)


class Measuring:
    """Counts and logs every request, those that are turned away included, by its route and never by its URL."""

    def __init__(self, app: ASGIApp, metrics: Metrics, routes: Iterable[str]) -> None:
        self._app, self._metrics, self._routes = app, metrics, frozenset(routes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.perf_counter(), 500

        async def note_the_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, note_the_status)
        finally:
            route = scope["path"] if scope["path"] in self._routes else getattr(scope.get("route"), "path", "other")
            self._metrics.count_request(route, status, seconds := time.perf_counter() - start)
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            _log.info("%s %s %s %d %.0f ms", (scope.get("client") or "-")[0], method, route, status, 1000 * seconds)
