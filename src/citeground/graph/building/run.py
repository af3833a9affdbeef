"""Build: hand the shards to the workers, and commit what comes back in the order of the input."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version

from citeground.graph.building.batches import add_batch
from citeground.graph.building.entries import Shard
from citeground.graph.building.finishing import finish, remove_leftovers
from citeground.graph.building.ledger import Finished, Ledger
from citeground.graph.building.shard_files import Job, Outcome, outcome_in
from citeground.graph.building.withdrawals import Withdrawn, withdraw
from citeground.graph.building.workers import Pending, Workers
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Manifest
from citeground.model.progress import Progress

SMALLEST_BATCH, _LARGEST_BATCH = 20_000, 2_000_000
# Each batch is compared with the whole graph, so batches grow with it to keep the total time linear.
_GROWTH = 10
_JOBS_TO_A_WORKER = 3


@dataclass(slots=True)
class Tally:
    read: int = 0
    added: int = 0
    replaced: int = 0
    withdrawn: int = 0
    older: int = 0
    """The copies that were left out for a newer one with another text."""


def build(
    folder: GraphFolder,
    shards: Iterable[Shard],
    workers: Workers,
    progress: Progress,
    keeps_texts: bool = True,
    withdrawn: Withdrawn | None = None,
) -> Tally:
    """Whenever it is stopped, the same call goes on from there, and ends with the same graph.

    `withdrawn` fills as the shards are made.
    """
    tally = Tally()
    with folder.writing() as manifest:
        reader = _Reader(folder, Ledger(folder, manifest), workers, progress, keeps_texts, tally)
        finished = reader.finished(shards)
        while batch := _next_batch(finished, min(max(_decisions(manifest) // _GROWTH, SMALLEST_BATCH), _LARGEST_BATCH)):
            manifest, change = add_batch(folder, manifest, batch)
            tally.added += change.added
            tally.replaced += change.replaced
            tally.older += change.older
        if withdrawn and withdrawn.ids:
            manifest, tally.withdrawn = withdraw(folder, manifest, withdrawn)
        finish(folder, manifest)
        remove_leftovers(folder, manifest)
    return tally


def _decisions(manifest: Manifest) -> int:
    return sum(batch.decisions for batch in manifest.batches)


def _next_batch(finished: Iterator[Finished], size: int) -> list[Finished]:
    batch = []
    for shard in finished:
        batch.append(shard)
        size -= shard.outcome.decisions + len(shard.outcome.skips)
        if size <= 0:
            break
    return batch


@dataclass(slots=True)
class _Reader:
    folder: GraphFolder
    ledger: Ledger
    workers: Workers
    progress: Progress
    keeps_texts: bool
    tally: Tally

    def finished(self, shards: Iterable[Shard]) -> Iterator[Finished]:
        waiting: deque[tuple[str, Job, Pending]] = deque()
        started: set[str] = set()
        release = version("citeground")
        for shard in shards:
            shard_id = hashlib.sha256(shard.stamp.encode(errors="surrogateescape")).hexdigest()[:24]
            if shard_id in self.ledger.whole or shard_id in started:
                self.tally.read += self.ledger.whole.get(shard_id, 0)
                self.progress.advance(shard.size)
                continue
            started.add(shard_id)
            name = self.ledger.next_name(shard_id)
            job = Job(shard, name, self.folder.table("shards", name), self.keeps_texts, release)
            outcome = outcome_in(job.output)
            waiting.append((shard_id, job, _ready(outcome) if outcome else self.workers.start(job)))
            while len(waiting) > _JOBS_TO_A_WORKER * self.workers.count():
                yield from self._finish(*waiting.popleft())
        while waiting:
            yield from self._finish(*waiting.popleft())

    def _finish(self, shard_id: str, job: Job, pending: Pending) -> Iterator[Finished]:
        outcome = pending()
        self.progress.advance(job.shard.size)
        if not outcome:
            self.progress.reject(job.shard.place, "reading it killed three workers; the next build will try again")
            return
        for skip in outcome.skips:
            self.progress.reject(skip.place, skip.cause)
        self.tally.read += outcome.decisions
        yield Finished(shard_id, job.name, outcome)


def _ready(outcome: Outcome) -> Callable[[], Outcome]:
    return lambda: outcome
