"""The record of which shards each batch was made from."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from citeground.graph.building.shard_files import Outcome
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest
from citeground.model.errors import GraphError


class Finished(NamedTuple):
    """A shard whose file is written."""

    id: str
    name: str
    outcome: Outcome


class Ledger:
    """The shards that a graph has taken in."""

    def __init__(self, folder: GraphFolder, manifest: Manifest) -> None:
        self.whole: dict[str, int] = {}
        """The number of decisions in each that need not be read again."""
        self.files: set[str] = set()
        """Those that a batch draws on."""
        self.batch_of: dict[str, str] = {}
        """By file, used or not."""
        self._readings: Counter[str] = Counter()
        for batch in manifest.batches:
            try:
                self._take(folder, batch)
            except (ValueError, LookupError, TypeError) as error:
                cause = "is empty or damaged; restore it, or build into a new folder"
                raise GraphError(f"{folder.ledger(batch.name)}: {cause}") from error

    def _take(self, folder: GraphFolder, batch: Batch) -> None:
        with folder.ledger(batch.name).open() as file:
            shards = json.load(file)
        left_none_out = sum(shard["decisions"] for shard in shards) == batch.decisions
        for shard in shards:
            self._readings[shard["id"]] += 1
            self.batch_of[shard["file"]] = batch.name
            self.files.update([shard["file"]] if shard["is_used"] else [])
            # A ledger without this mark is of a build that kept the first copy, and so may have left a newer one out.
            if shard["is_whole"] and (left_none_out or shard.get("is_compared")):
                self.whole[shard["id"]] = shard["decisions"]

    def next_name(self, shard_id: str) -> str:
        """A shard that is read again must not replace the file that an earlier batch draws on."""
        return f"{shard_id}-{self._readings[shard_id]}"


def write_ledger(folder: GraphFolder, batch: str, shards: Sequence[Finished], used: set[str]) -> None:
    entries = [
        {
            "id": shard_id,
            "file": name,
            "decisions": outcome.decisions,
            "is_used": name in used,
            "is_whole": not any(skip.may_pass for skip in outcome.skips),
            "is_compared": True,
        }
        for shard_id, name, outcome in shards
    ]
    folder.ledger(batch).write(json.dumps(entries).encode())
    skips = [{"place": skip.place, "cause": skip.cause} for shard in shards for skip in shard.outcome.skips]
    if skips:
        lines = "".join(f"{json.dumps(skip, ensure_ascii=False)}\n" for skip in skips)
        folder.skipped(batch).write(lines.encode(errors="replace"))
