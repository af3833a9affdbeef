"""Choose among copies of one decision that differ, as they do once a court has anonymised or corrected it.

The queries work on a batch's tables `fresh`, `known` and `kept`, and note each copy that loses in `lost`.
"""

from contextlib import suppress
from typing import Any

from citeground.graph.building.extraction import UNTAGGED
from citeground.graph.building.likeness import LEAST_LIKENESS, Wording
from citeground.graph.database import Database
from citeground.graph.places import Place
from citeground.model.errors import GraphError

# `successor` is the file of the copy that wins. Only a copy that the graph holds has a shard here.
_LOST = "CREATE TABLE lost (decision BIGINT, digest BIGINT, shard VARCHAR, successor VARCHAR)"
# Sources differ in the names that they give one text, so a name counts as changed only within one file.
_COPIES = """
    CREATE TABLE copies AS
    WITH every AS (
        SELECT decision, digest, name, file, turn, NULL AS shard, true AS is_recent FROM fresh
        UNION ALL SELECT decision, digest, name, file, turn, shard, is_recent FROM known
    )
    SELECT * FROM every WHERE decision IN (
        SELECT decision FROM every GROUP BY 1 HAVING min(digest) != max(digest)
        UNION SELECT decision FROM fresh JOIN known USING (decision, file) WHERE fresh.name IS DISTINCT FROM known.name
    )
"""
_NEWEST = """
    CREATE TABLE newest AS
    SELECT * FROM copies JOIN (SELECT unnest(?::VARCHAR[]) AS file, unnest(?::DOUBLE[]) AS saved) USING (file)
    QUALIFY row_number() OVER (PARTITION BY decision ORDER BY is_recent DESC, saved DESC, turn DESC) = 1
"""
_LOSERS = """
    INSERT INTO lost
    SELECT decision, copies.digest, copies.shard, newest.file FROM copies JOIN newest USING (decision)
    WHERE copies.digest != newest.digest
       OR (copies.shard IS NOT NULL AND copies.file = newest.file AND copies.name IS DISTINCT FROM newest.name)
"""
_WITHOUT_LOSERS = (
    "DELETE FROM fresh WHERE decision IN (SELECT decision FROM newest) AND turn NOT IN (SELECT turn FROM newest)",
    "DELETE FROM known WHERE decision IN (SELECT decision FROM lost WHERE shard IS NOT NULL)",
)

# A decision's number comes from its text or its name where it has no date or id, so a new text gets a new number.
# It may still stand for one that the graph holds, and that this batch does not bring again, if it has
# the same id in the same file; the same id anywhere, unless that is only a count of rows; or no id, and the same place.
# Two with one tag and one day have already been told apart.
_MOST_IN_ONE_PLACE = 50
_PAIRS = f"""
    CREATE TABLE pairs AS
    WITH
    new AS (SELECT * FROM fresh JOIN kept USING (shard, position) WHERE decision NOT IN (SELECT decision FROM lost)),
    called AS (SELECT turn, file, unnest(list_append(keys, id)) AS id FROM new),
    old AS (
        SELECT *, file_of(source) AS file FROM held WHERE NOT is_recent AND decision NOT IN (SELECT decision FROM fresh)
        AND (id IN (SELECT id FROM called) OR source IN (SELECT source FROM new))
    ),
    placed AS (
        SELECT * FROM old WHERE tag = {UNTAGGED} QUALIFY count(*) OVER (PARTITION BY source) <= {_MOST_IN_ONE_PLACE}
    ),
    matches AS (
        SELECT turn, old.decision FROM called JOIN old USING (id, file)
        UNION SELECT turn, old.decision FROM called JOIN old USING (id) WHERE NOT regexp_full_match(id, '[0-9]{{1,6}}')
        UNION SELECT turn, placed.decision FROM new JOIN placed USING (source)
    )
    SELECT turn, new.shard AS new_shard, new.position, new.file, old.decision, old.digest, old.shard,
           new.file != old.file AND list_contains(old.keys, old.id) AS is_by_citation
    FROM matches JOIN new USING (turn) JOIN old ON old.decision = matches.decision
    WHERE new.day IS NULL OR old.day IS NULL OR (new.day = old.day AND (new.tag != old.tag OR new.tag = {UNTAGGED}))
"""
_WORDINGS = """
    SELECT turn, pairs.decision, pairs.digest, pairs.shard, file, is_by_citation, new.text, old.text,
           len(old.cites) > 0 AND [c.authority FOR c IN old.cites] = [c.authority FOR c IN new.cites]
    FROM pairs JOIN shards new ON new.shard = new_shard AND new.position = pairs.position
    JOIN earlier old ON old.shard = pairs.shard AND old.decision = pairs.decision AND old.digest = pairs.digest
"""
# Orders in nearly the same words share a page of a reporter. A text that is longer than a page has it to itself.
_CHARACTERS_TO_A_PAGE = 5000
_PAIRS_AT_ONCE = 64


def choose_the_newest(database: Database) -> None:
    """What a build reads beats what an earlier one did. Within a build, the file saved last wins, then the last row."""
    database.rows(_LOST)
    database.rows(_COPIES)
    if files := [file for (file,) in database.rows("SELECT DISTINCT file FROM copies")]:
        database.rows(_NEWEST, files, list(map(_saved, files)))
        for query in (_LOSERS, *_WITHOUT_LOSERS):
            database.rows(query)


def find_the_reworded(database: Database) -> None:
    """Each new decision replaces at most one of those that it may stand for: the one whose words it mostly has."""
    database.rows(_PAIRS)
    if not (shards := database.rows("SELECT DISTINCT shard FROM pairs")):
        return
    database.attach("earlier", [database.folder.table("shards", shard) for (shard,) in shards])
    scored: list[tuple[Any, ...]] = []
    with database.cursor() as cursor:
        cursor.execute(_WORDINGS)
        while some := cursor.fetchmany(_PAIRS_AT_ONCE):
            scored += [(score, *pair[:5]) for pair in some if (score := _likeness(*pair[5:])) >= LEAST_LIKENESS]
    turns: set[int] = set()
    lost: dict[int, tuple[Any, ...]] = {}
    for _, turn, decision, *rest in sorted(scored, reverse=True):
        if turn not in turns and decision not in lost:
            turns.add(turn)
            lost[decision] = decision, *rest
    if lost:
        columns = map(list, zip(*lost.values(), strict=True))
        database.rows("INSERT INTO lost SELECT unnest(?), unnest(?), unnest(?), unnest(?)", *columns)


def _likeness(is_by_citation: bool, new: str | None, old: str | None, cites_the_same: bool) -> float:
    """From 0 to 1. Where a text was not kept, its citations have to do."""
    if is_by_citation and len(old or "") < _CHARACTERS_TO_A_PAGE:
        return 0
    if new is None or old is None:
        return float(cites_the_same)
    return Wording(new).likeness(Wording(old))


def _saved(file: str) -> float:
    """0 where that cannot be told, as of an opinion in the corpus."""
    with suppress(GraphError, OSError, NotImplementedError):
        place = Place.at(file)
        return float(place.fs.modified(place.path).timestamp())
    return 0
