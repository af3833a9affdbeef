"""A graph of the register's shape, written straight to Parquet: five edges to a decision, and 21,736 provisions.

Only the decisions that the search index will sample have a text, which is a stretch of a real one.
"""

import random
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from benchmarks.data_sets import read_rows
from citeground.corpus.layers import builtin_corpus
from citeground.graph.building.shard_files import SCHEMA
from citeground.graph.database import Database
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest
from citeground.graph.store import LARGEST_NUMBER
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS
from citeground.retrieval.settings import Settings

EDGES_TO_A_DECISION = 5
_PROVISIONS, _YEARS, _LARGEST_BATCH, _WORDS = 21_736, range(2005, 2027), 2_000_000, 200

_DECISIONS = """
    SELECT (hash(n) >> 1)::BIGINT AS decision, n::VARCHAR AS id, NULL::VARCHAR AS name, 'Суд ' || n % 700 AS court,
           make_date({year}, 1, 1) + (n % 365)::INTEGER AS day, 'ua' AS jurisdiction, []::VARCHAR[] AS keys,
           'generated' AS source, 0::BIGINT AS digest, 0::BIGINT AS tag, '{name}' AS shard
    FROM range({start}, {end}) AS numbers(n) ORDER BY decision
"""
# Ranks are log-uniform, which is Zipf's law. A decision's five differ, since each has its own remainder.
_EDGES = f"""
    SELECT decision, authority, 1 AS citations FROM (
        SELECT decision,
               (floor(pow({_PROVISIONS // EDGES_TO_A_DECISION + 1.5}, hash(decision + k) % 1000003 / 1000003)) - 1)
               * {EDGES_TO_A_DECISION} + k AS rank
        FROM fresh, range({EDGES_TO_A_DECISION}) AS places(k)
    ) JOIN provisions USING (rank) ORDER BY rank, decision
"""


def write_graph(corpus: Path, edges: int, data: Path) -> None:
    """It is left for `summarise`."""
    folder, decisions = GraphFolder(str(corpus / "graph")), edges // EDGES_TO_A_DECISION
    database, batches = Database(folder), []
    database.rows("CREATE TABLE provisions AS SELECT unnest($1) AS authority, unnest(range(len($1))) AS rank", _keys())
    texts = [row["text"].split() for row in read_rows(data / "ua/decisions.jsonl.xz")]
    bound = int(Settings().share_of(decisions) * LARGEST_NUMBER)
    size = min(_LARGEST_BATCH, -(-decisions // len(_YEARS)))
    for start in range(0, decisions, size):
        name, year, end = f"{start:016x}", _YEARS[start * len(_YEARS) // decisions], min(start + size, decisions)
        database.save(
            _DECISIONS.format(name=name, year=year, start=start, end=end), folder.partition("decisions", year, name)
        )
        database.attach("fresh", [folder.partition("decisions", year, name)])
        database.save(_EDGES, folder.partition("edges", year, name))
        database.attach("cited", [folder.partition("edges", year, name)])
        names = (
            "SELECT authority, 'statute' AS kind, NULL::VARCHAR AS name, count(*) AS decisions FROM cited GROUP BY 1"
        )
        database.save(names, folder.table("names", name))
        _write_sample(database, name, year, bound, texts)
        batches.append(Batch(name=name, decisions=end - start, years=[year]))
    database.close()
    folder.commit(Manifest(batches=tuple(batches)))


def _keys() -> list[str]:
    real = [f"ua:{act}/{n}" for act in KNOWN_ACTS for n in sorted(builtin_corpus().numbers(f"ua:{act}"))]
    return [*real, *(f"ua:{9000 + n // 50}-20/{1 + n % 50}" for n in range(_PROVISIONS))][:_PROVISIONS]


def _write_sample(database: Database, name: str, year: int, bound: int, texts: list[list[str]]) -> None:
    query = """SELECT decision, id, court, day, list(authority) FROM fresh JOIN cited USING (decision)
               WHERE decision <= ? GROUP BY ALL ORDER BY 1"""
    rows = []
    for number, id, court, day, cited in database.rows(query, bound):
        words = (chance := random.Random(number)).choice(texts)
        start = chance.randrange(max(1, len(words) - _WORDS))
        known = {"decision": number, "id": id, "court": court, "day": day, "year": year, "jurisdiction": "ua"}
        cites = [{"authority": authority} for authority in cited]
        rows.append(known | {"keys": [], "source": "", "cites": cites, "text": " ".join(words[start : start + _WORDS])})
    with database.folder.table("shards", name).replacing() as file:
        parquet.write_table(pa.Table.from_pylist(rows, SCHEMA), file, compression="zstd")
