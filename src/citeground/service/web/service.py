"""What one worker of the service holds."""

from asyncio import wrap_future
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from citeground.answering.asking import configured_chat
from citeground.guard.events import Event, emit, file_sink
from citeground.guard.guard import Guard
from citeground.model.errors import CitegroundError, SettingsError
from citeground.service.database.connection import Database
from citeground.service.monitoring.recording import record
from citeground.service.monitoring.settings import read_monitoring
from citeground.service.monitoring.watch import Watch
from citeground.service.web.lanes import Lanes, Recipe
from citeground.service.web.memo_process import MemoProcess
from citeground.service.web.metrics import Metrics
from citeground.service.web.settings import Settings

_Result = TypeVar("_Result")
# Searches take turns at the index, and each thread keeps its own caches. So more are of use only for waiting on a
# model or a publisher.
_SEARCHES_AT_ONCE, _WAITS_AT_ONCE = 1, 16


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.metrics = settings, Metrics()
        recipe = Recipe(settings.corpus, settings.graph, settings.online)
        self.checker = recipe.checker()
        guards = [Guard(policy, checker=self.checker, sink=self.record) for policy in dict.fromkeys(settings.policies)]
        self._guards = {guard.policy.name: guard for guard in guards}
        if len(self._guards) < len(guards):
            raise SettingsError("two policies have one name; a file's is its name without the suffix")
        self._file_sink = file_sink(Path(settings.events)) if settings.events else None
        self.monitoring = read_monitoring(settings.monitoring)
        self.database = Database(settings.database)
        self.workers = MemoProcess(self.database, guards[0], settings.database, recipe)
        self.watch = Watch(self.database, self.monitoring, self.checker.engine.folder)
        self.lanes = Lanes(self.checker, recipe)
        self._asking = ThreadPoolExecutor(_WAITS_AT_ONCE if settings.online or configured_chat() else _SEARCHES_AT_ONCE)

    def guard(self, policy: str | None) -> Guard:
        """A client picks by name, and never names a file."""
        if guard := self._guards.get(next(iter(self._guards)) if policy is None else policy):
            return guard
        raise CitegroundError(f"policy: must be one of {', '.join(self._guards)}")

    async def ask_in_a_thread(self, work: Callable[[], _Result]) -> _Result:
        """A question can wait long on a model, or on the making of an index, and so has threads that no check needs."""
        return await wrap_future(self._asking.submit(work))

    def record(self, event: Event) -> None:
        self.metrics.count_event(event)
        emit(event, self._file_sink)
        with self.database.counting() as connection:
            record(connection, [event])


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Serving = Annotated[Service, Depends(_service)]
