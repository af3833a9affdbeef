"""Find a volume among the files of static.case.law."""

import re
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar
from urllib.parse import quote

from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.reporters import edition_written_as
from citeground.model.citation import Kind

_AT_ONCE, _IN_A_SECOND = 4, 10

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Folder:
    path: str
    is_certain: bool
    """False where its reporter's abbreviation may be another's: "P.R." is Puerto Rico's, and a form of "P."."""


class Site:
    """Reads each of the site's lists once. Safe to share between threads."""

    def __init__(self) -> None:
        self.publisher = Publisher("The Caselaw Access Project", "CAP", quota=Quota(_IN_A_SECOND, 1))
        self._lock = threading.RLock()
        self._reporters: dict[str, list[Folder]] | None = None
        self._volumes: dict[str, dict[str, list[Folder]] | None] = {}

    def reporters(self) -> dict[str, list[Folder]]:
        """By the names of their editions. Empty for a mirror that has no list of them."""
        with self._lock:
            if self._reporters is None:
                listing = self.publisher.get("/ReportersMetadata.json")
                found = defaultdict(list)
                for reporter in listing.json() if listing else ():
                    edition = edition_written_as(reporter["short_name"])
                    if edition and edition.is_real and edition.kind is Kind.CASE:
                        is_certain = squash(reporter["short_name"]) == squash(edition.name)
                        found[edition.name].append(Folder(f"/{quote(reporter['slug'], safe='')}", is_certain))
                self._reporters = dict(found)
            return self._reporters

    def volumes(self, edition: str) -> dict[str, list[Folder]] | None:
        """By their numbers. None for a mirror that has no list of them."""
        with self._lock:
            if edition not in self._volumes:
                found, is_listed = defaultdict(list), True
                for reporter in self._folders_of(edition):
                    listing = self.publisher.get(f"{reporter.path}/VolumesMetadata.json")
                    is_listed &= listing is not None
                    for volume in listing.json() if listing else ():
                        number = str(volume["volume_number"])
                        path = f"{reporter.path}/{quote(str(volume.get('volume_folder') or number), safe='')}"
                        found[number].append(Folder(path, reporter.is_certain))
                self._volumes[edition] = dict(found) if is_listed else None
            return self._volumes[edition]

    def lists(self, collection: str) -> bool:
        """Whether the site's own lists say that it has this volume."""
        number, _, edition = collection.removeprefix("us:").partition(" ")
        return number in (self.volumes(edition) or ())

    def folders(self, collection: str) -> list[Folder]:
        """Several where a volume was bound in parts."""
        number, _, edition = collection.removeprefix("us:").partition(" ")
        if (volumes := self.volumes(edition)) is not None:
            return list(dict.fromkeys(volumes.get(number, ())))
        return [Folder(f"{reporter.path}/{number}", reporter.is_certain) for reporter in self._folders_of(edition)]

    def _folders_of(self, edition: str) -> list[Folder]:
        if not (reporters := self.reporters()):
            return [Folder("/" + re.sub(r"[^a-z0-9]+", "-", re.sub(r"[.']", "", edition.lower())).strip("-"), True)]
        named = reporters.get(edition, [])
        certain = [reporter for reporter in named if reporter.is_certain]
        return certain if len(certain) == 1 else [Folder(reporter.path, False) for reporter in named]


def concurrently(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """In order, and never far ahead of the reader: a volume's table is megabytes.

    The threads are daemons. Python joins a ThreadPoolExecutor's at exit, so Ctrl-C would wait on a silent server.
    """
    remaining = iter(items)
    jobs: SimpleQueue[tuple[_Item, Future[_Result]] | None] = SimpleQueue()
    started: deque[Future[_Result]] = deque()

    def serve() -> None:
        for item, future in iter(jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    def start(count: int) -> None:
        for item in islice(remaining, count):
            started.append(Future())
            jobs.put((item, started[-1]))

    try:
        for _ in range(_AT_ONCE):
            threading.Thread(target=serve, daemon=True).start()
        start(2 * _AT_ONCE)
        while started:
            yield started.popleft().result()
            start(1)
    finally:
        for future in started:
            future.cancel()
        for _ in range(_AT_ONCE):
            jobs.put(None)
