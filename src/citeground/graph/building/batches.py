"""Add the decisions of some shards to the graph, each once."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citeground.graph.building.extraction import UNTAGGED
from citeground.graph.building.shard_files import Outcome
from citeground.graph.database import Database, quoted
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest
from citeground.graph.places import UNFINISHED

_FRESH = """
    CREATE TABLE fresh AS
    SELECT decision, digest, tag, day, shard, position, turn * 1000000000 + position AS turn
    FROM shards JOIN (SELECT unnest($1) AS shard, generate_subscripts($1, 1)::BIGINT AS turn) USING (shard)
"""
_KNOWN = """
    CREATE TABLE known AS SELECT decision, digest, tag, day, -1 AS turn FROM decisions
    WHERE decision IN (SELECT decision FROM fresh) OR digest IN (SELECT digest FROM fresh)
"""
# The first of a kind is kept. Beside having one number, two are of a kind if they have one text and one tag, or one
# text where either has no tag and their dates do not differ. Courts do give one text under many tags.
_KEPT = f"""
    CREATE TABLE kept AS
    WITH
    firsts AS (
        SELECT * FROM fresh WHERE decision NOT IN (SELECT decision FROM known)
        QUALIFY turn = min(turn) OVER (PARTITION BY decision)
    ),
    seen AS (SELECT * FROM known UNION ALL SELECT decision, digest, tag, day, turn FROM firsts),
    pairs AS (
        SELECT new.turn, old.turn AS other FROM firsts new JOIN seen old USING (digest, tag) WHERE tag != {UNTAGGED}
        UNION ALL
        SELECT new.turn, old.turn FROM firsts new JOIN seen old USING (digest)
        WHERE new.tag = {UNTAGGED} AND coalesce(new.day = old.day, true)
        UNION ALL
        SELECT new.turn, old.turn FROM firsts new JOIN seen old USING (digest)
        WHERE old.tag = {UNTAGGED} AND coalesce(new.day = old.day, true)
    )
    SELECT shard, position FROM firsts WHERE turn NOT IN (SELECT turn FROM pairs WHERE other < turn)
"""
_ADDED = "CREATE TABLE added AS SELECT shards.* EXCLUDE (text) FROM shards JOIN kept USING (shard, position)"
_IN_OTHER_WORDS = """
    SELECT count(*) FROM fresh
    JOIN (SELECT decision, digest FROM known UNION SELECT decision, digest FROM added) old USING (decision)
    WHERE fresh.digest != old.digest
"""
_DECISIONS = """
    SELECT decision, id, name, court, day, jurisdiction, keys, source, digest, tag, shard
    FROM added WHERE year = {} ORDER BY decision
"""
_EDGES = """
    SELECT decision, cite.authority AS authority, cite.citations AS citations
    FROM (SELECT decision, unnest(cites) AS cite FROM added WHERE year = {}) ORDER BY authority, decision
"""
_NAMES = """
    SELECT cite.authority AS authority, cite.kind AS kind, cite.name AS name, count(*) AS decisions
    FROM (SELECT unnest(cites) AS cite FROM added) GROUP BY ALL ORDER BY ALL
"""
_PARALLELS = """
    SELECT pair.address AS address, pair.authority AS authority, count(*) AS decisions
    FROM (SELECT unnest(parallels) AS pair FROM added) GROUP BY ALL ORDER BY ALL
"""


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
        self._readings: Counter[str] = Counter()
        for batch in manifest.batches:
            with folder.ledger(batch.name).open() as file:
                for shard in json.load(file):
                    self._readings[shard["id"]] += 1
                    self.files.update([shard["file"]] if shard["is_used"] else [])
                    self.whole.update({shard["id"]: shard["decisions"]} if shard["is_whole"] else {})

    def next_name(self, shard_id: str) -> str:
        """A shard that is read again must not replace the file that an earlier batch draws on."""
        return f"{shard_id}-{self._readings[shard_id]}"


def add_batch(folder: GraphFolder, manifest: Manifest, shards: Sequence[Finished]) -> tuple[Manifest, int]:
    """Also returns how many decisions were left out although their text is not that of the one that was kept."""
    name = hashlib.sha256(repr([manifest.batches[-1:], *(s.name for s in shards)]).encode()).hexdigest()[:16]
    database = Database(folder)
    try:
        database.attach("shards", [folder.table("shards", shard.name) for shard in shards])
        database.attach_by_year("decisions", "decisions", manifest.batches)
        database.rows(_FRESH.replace("$1", f"[{', '.join(quoted(shard.name) for shard in shards)}]"))
        for query in (_KNOWN, _KEPT, _ADDED):
            database.rows(query)
        years = dict(database.rows("SELECT year, count(*) FROM added GROUP BY 1 ORDER BY 1"))
        for year in years:
            database.save(_DECISIONS.format(year), folder.partition("decisions", year, name))
            database.save(_EDGES.format(year), folder.partition("edges", year, name))
        [(has_aliases,)] = database.rows("SELECT count(*) > 0 FROM added WHERE len(parallels) > 0")
        for table, query, has_rows in (("names", _NAMES, years), ("parallels", _PARALLELS, has_aliases)):
            if has_rows:
                database.save(query, folder.table(table, name))
        used = {shard for (shard,) in database.rows("SELECT DISTINCT shard FROM kept")}
        [(in_other_words,)] = database.rows(_IN_OTHER_WORDS)
    finally:
        database.close()
    _write_ledger(folder, name, shards, used)
    batch = Batch(name=name, decisions=sum(years.values()), years=list(years), has_aliases=has_aliases)
    manifest = replace(manifest, batches=(*manifest.batches, batch))
    folder.commit(manifest)
    return manifest, in_other_words


def _write_ledger(folder: GraphFolder, batch: str, shards: Sequence[Finished], used: set[str]) -> None:
    entries = [
        {
            "id": shard_id,
            "file": name,
            "decisions": outcome.decisions,
            "is_used": name in used,
            "is_whole": not any(skip.may_pass for skip in outcome.skips),
        }
        for shard_id, name, outcome in shards
    ]
    folder.ledger(batch).write(json.dumps(entries).encode())
    skips = [{"place": skip.place, "cause": skip.cause} for shard in shards for skip in shard.outcome.skips]
    if skips:
        lines = "".join(f"{json.dumps(skip, ensure_ascii=False)}\n" for skip in skips)
        folder.skipped(batch).write(lines.encode(errors="replace"))


def remove_leftovers(folder: GraphFolder, manifest: Manifest) -> None:
    """What a killed run left, and shards that held nothing new. Other programs read these folders whole."""
    wanted = {batch.name for batch in manifest.batches} | Ledger(folder, manifest).files
    years = [year for table in ("decisions", "edges") for year, _ in (folder.root / table).listing()]
    for table in (*years, *(folder.root / name for name in ("shards", "names", "parallels", "batches", "skipped"))):
        for place, details in table.listing():
            if details["type"] == "file" and place.name.partition(".")[0] not in wanted:
                place.remove()
    for table in (folder.root, folder.root / "counts", *(one for one, _ in (folder.root / "summary").listing())):
        for place, _ in table.listing():
            if place.name.endswith(UNFINISHED):
                place.remove()
