"""End a build: erase the copies that it replaced, show readers the rest, and clear up. It can be run again."""

from dataclasses import replace

from citeground.graph.building.batches import attach_held, write_tables
from citeground.graph.building.ledger import Ledger
from citeground.graph.building.shard_files import keep_only
from citeground.graph.database import Database
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest
from citeground.graph.places import UNFINISHED
from citeground.graph.summarising import SUMMARY_TABLES, summarise

# A shard has every row that was read, with the repeats. These are the ones that the graph holds.
_LIVE = """
    CREATE OR REPLACE TABLE added AS
    SELECT shards.* EXCLUDE (text) FROM shards JOIN held USING (shard, decision, digest, source)
    QUALIFY row_number() OVER (PARTITION BY decision ORDER BY position) = 1
"""
_STALE = """
    CREATE TABLE stale AS
    SELECT shard, decision, digest, file_of(source) AS file
    FROM (SELECT shard, decision, digest, source FROM shards WHERE digest IN (SELECT digest FROM replaced))
    ANTI JOIN held USING (shard, decision, digest, source)
"""
# The file that has the newer copy may be changed back. A file's name can be a party's, so only its hash is kept.
_OUTDATED = """
    SELECT * FROM outdated
    UNION SELECT decision, digest, sha256(file)
    FROM (FROM stale ANTI JOIN replaced ON stale.digest = replaced.digest AND file = successor)
    ANTI JOIN held USING (decision, digest)
"""


def finish(folder: GraphFolder, manifest: Manifest) -> None:
    if folder.replacements(manifest):
        manifest = _erase_replaced(folder, manifest)
    if manifest.summary or manifest.counts or any(batch.decisions for batch in manifest.batches):
        manifest = summarise(folder, manifest)
    if notes := (folder.root / "replaced").listing():
        _overwrite_older_totals(folder, manifest)
        for place, _ in notes:
            place.remove()


def _erase_replaced(folder: GraphFolder, manifest: Manifest) -> Manifest:
    ledger, database = Ledger(folder, manifest), Database(folder)
    present = {place.name.partition(".")[0] for place, _ in (folder.root / "shards").listing()}

    def attach_shards(names: set[str]) -> None:
        database.attach("shards", [folder.table("shards", name) for name in sorted(names)])

    def written_anew(batch: Batch) -> Batch:
        attach_shards({name for name in ledger.files if ledger.batch_of[name] == batch.name})
        [(decisions,)] = database.rows(_LIVE)
        write_tables(database, batch)
        return replace(batch, decisions=decisions)

    try:
        attach_held(database, manifest)
        changed = {ledger.batch_of.get(shard) for (shard,) in database.rows("SELECT DISTINCT shard FROM replaced")}
        batches = tuple(written_anew(batch) if batch.name in changed else batch for batch in manifest.batches)
        attach_shards(present & set(ledger.batch_of))
        database.rows(_STALE)
        database.save(_OUTDATED, folder.outdated)
        if stale := ledger.files & {shard for (shard,) in database.rows("SELECT DISTINCT shard FROM stale")}:
            attach_shards(stale)
            database.rows(_LIVE)
            live = dict(database.rows("SELECT shard, list(position) FROM added GROUP BY 1"))
            for shard in sorted(stale):
                keep_only(folder.table("shards", shard), set(live.get(shard, ())))
    finally:
        database.close()
    return replace(manifest, batches=batches)


def _overwrite_older_totals(folder: GraphFolder, manifest: Manifest) -> None:
    """They have the names of the cases that a replaced text cited. A reader may have them open, so they must stay."""
    latest = manifest.summary.name if manifest.summary else None
    for older, _ in (folder.root / "summary").listing():
        for table in SUMMARY_TABLES if latest and older.name != latest else ():
            with folder.table(f"summary/{latest}", table).open() as file:
                folder.table(f"summary/{older.name}", table).write(file.read())


def remove_leftovers(folder: GraphFolder, manifest: Manifest) -> None:
    """What a killed run left, and shards that held nothing new. Other programs read these folders whole."""
    wanted = {batch.name for batch in manifest.batches} | Ledger(folder, manifest).files
    years = [year for table in ("decisions", "edges") for year, _ in (folder.root / table).listing()]
    for table in (*years, *(folder.root / name for name in ("shards", "names", "parallels", "batches", "skipped"))):
        for place, details in table.listing():
            if details["type"] == "file" and place.name.partition(".")[0] not in wanted:
                place.remove()
    summaries = (one for one, _ in (folder.root / "summary").listing())
    for table in (folder.root, folder.root / "counts", *summaries):
        for place, _ in table.listing():
            if place.name.endswith(UNFINISHED):
                place.remove()
