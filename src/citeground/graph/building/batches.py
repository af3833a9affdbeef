"""Add the decisions of some shards to the graph, each once."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citeground.graph.building.copies import choose_the_newest, find_the_reworded
from citeground.graph.building.extraction import UNTAGGED
from citeground.graph.building.ledger import Finished, write_ledger
from citeground.graph.building.namesakes import tell_namesakes_apart
from citeground.graph.database import Database, quoted
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest

_HELD = """
    CREATE VIEW held AS
    SELECT * FROM (SELECT *, false AS is_recent FROM finished UNION ALL SELECT *, true FROM unfinished)
    ANTI JOIN replaced USING (decision, shard)
"""
_FRESH = """
    CREATE TABLE fresh AS
    SELECT decision, digest, tag, day, id, keys, name, source, file_of(source) AS file, shard, position,
           turn * 1000000000 + position AS turn
    FROM shards JOIN (SELECT unnest($1) AS shard, generate_subscripts($1, 1)::BIGINT AS turn) USING (shard)
"""
# An old file is read again whenever it grows, and that must not bring back a name that was taken out.
_WITHOUT_OUTDATED = """
    DELETE FROM fresh USING outdated
    WHERE fresh.decision = outdated.decision AND fresh.digest = outdated.digest AND sha256(fresh.file) = outdated.file
"""
_KNOWN = """
    CREATE TABLE known AS
    SELECT decision, digest, tag, day, name, file_of(source) AS file, shard, is_recent, -1 AS turn FROM held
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
    seen AS (
        SELECT decision, digest, tag, day, turn FROM known UNION ALL SELECT decision, digest, tag, day, turn FROM firsts
    ),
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


class Change(NamedTuple):
    added: int
    replaced: int
    older: int
    """The copies that were left out for a newer one with another text."""


def add_batch(folder: GraphFolder, manifest: Manifest, shards: Sequence[Finished]) -> tuple[Manifest, Change]:
    """The copies that it replaces are only noted. They are erased when the build finishes."""
    name = name_of_next(manifest, shards)
    database = Database(folder)
    try:
        database.attach("shards", [folder.table("shards", shard.name) for shard in shards])
        attach_held(database, manifest)
        database.rows(_FRESH.replace("$1", f"[{', '.join(quoted(shard.name) for shard in shards)}]"))
        tell_namesakes_apart(database)
        [(outdated,)] = database.rows(_WITHOUT_OUTDATED)
        database.rows(_KNOWN)
        choose_the_newest(database)
        database.rows(_KEPT)
        find_the_reworded(database)
        database.rows(_ADDED)
        years = dict(database.rows("SELECT year, count(*) FROM added GROUP BY 1 ORDER BY 1"))
        [(has_aliases,)] = database.rows("SELECT count(*) > 0 FROM added WHERE len(parallels) > 0")
        batch = Batch(name=name, decisions=sum(years.values()), years=list(years), has_aliases=has_aliases)
        write_tables(database, batch)
        [(lost, replaced)] = database.rows("SELECT count(*), count(shard) FROM lost")
        if lost:
            database.save("SELECT * FROM lost", folder.table("replaced", name))
        used = {shard for (shard,) in database.rows("SELECT DISTINCT shard FROM kept")}
    finally:
        database.close()
    write_ledger(folder, name, shards, used)
    manifest = replace(manifest, batches=(*manifest.batches, batch))
    folder.commit(manifest)
    return manifest, Change(max(batch.decisions - replaced, 0), replaced, outdated + lost - replaced)


def name_of_next(manifest: Manifest, shards: Sequence[Finished]) -> str:
    return hashlib.sha256(repr([manifest.batches[-1:], *(s.name for s in shards)]).encode()).hexdigest()[:16]


def attach_held(database: Database, manifest: Manifest) -> None:
    """`held` has the graph's decisions, but for those that an unfinished build has `replaced`."""
    folder, unfinished = database.folder, manifest.unfinished
    database.attach_by_year("finished", "decisions", manifest.batches[: len(manifest.batches) - len(unfinished)])
    database.attach_by_year("unfinished", "decisions", unfinished)
    database.attach("replaced", folder.replacements(manifest), "replaced")
    database.attach("outdated", [folder.outdated] if folder.outdated.exists() else [], "outdated")
    database.rows(_HELD)


def write_tables(database: Database, batch: Batch) -> None:
    """From the rows in `added`."""
    folder = database.folder
    for year in batch.years:
        database.save(_DECISIONS.format(year), folder.partition("decisions", year, batch.name))
        database.save(_EDGES.format(year), folder.partition("edges", year, batch.name))
    for table, query, has_rows in (("names", _NAMES, batch.years), ("parallels", _PARALLELS, batch.has_aliases)):
        if has_rows:
            database.save(query, folder.table(table, batch.name))
