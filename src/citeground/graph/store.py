"""Read a graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from pyarrow import ArrowException
from pyarrow.parquet import read_table

from citeground.graph.database import Database
from citeground.graph.folder import GraphFolder
from citeground.graph.identity import key_of
from citeground.graph.manifest import Manifest
from citeground.graph.summarising import SUMMARY_TABLES
from citeground.model.errors import GraphError

LARGEST_NUMBER = 2**63 - 1
"""A decision's number is a hash up to this, so those below a bound are a random sample."""

_NODES = """
    WITH asked AS (
        SELECT id, coalesce(authority, id) AS authority
        FROM (SELECT unnest(?::VARCHAR[]) AS id) LEFT JOIN aliases ON id = address
    )
    SELECT id, authority, decisions, citations, published_decisions, published_citations, list(address)
    FROM asked JOIN authorities USING (authority) LEFT JOIN aliases USING (authority) GROUP BY ALL
"""


@dataclass(frozen=True, slots=True)
class Node:
    """Its counts are those of the graph's own decisions or the published ones, whichever are greater."""

    id: str
    addresses: frozenset[str]
    """Every id under which an edge to it may be filed."""
    decisions: int
    citations: int
    is_published: bool = False
    """The counts are the published ones, of a register that the graph's decisions are only some of."""


@dataclass(frozen=True, slots=True)
class Size:
    decisions: int
    authorities: int
    edges: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    id: str
    name: str | None
    court: str | None
    day: date | None
    year: int | None
    jurisdiction: str | None
    keys: tuple[str, ...]
    cites: tuple[str, ...]
    text: str
    source: str


class Graph:
    """The graph as it was when it was opened. Safe to share between threads."""

    def __init__(self, folder: GraphFolder, manifest: Manifest) -> None:
        if not (summary := manifest.summary):
            raise GraphError(f"{folder.root}: has no finished graph; run `citeground graph build`")
        self._folder, self._summary = folder, summary
        self._batches = [batch for batch in manifest.batches[: summary.batches] if batch.decisions]
        self.url = str(folder.root)
        self.size = Size(summary.decisions, summary.authorities, summary.edges)
        self.jurisdictions = frozenset(summary.jurisdictions)
        self.batches = {batch.name: batch.decisions for batch in self._batches}
        self.has_published_counts = bool(summary.counts)

    @cached_property
    def totals(self) -> Database:
        """With the views of `SUMMARY_TABLES`, whose size does not follow the number of edges."""
        database = Database(self._folder)
        for table in SUMMARY_TABLES:
            database.attach(table, [self._folder.table(f"summary/{self._summary.name}", table)])
        return database

    @cached_property
    def whole(self) -> Database:
        """With `decisions` and `edges` too."""
        self.totals.attach_by_year("decisions", "decisions", self._batches)
        self.totals.attach_edges(self._batches)
        return self.totals

    def nodes(self, cited: Sequence[Sequence[str]], with_published: bool = True) -> list[Node | None]:
        """For each citation's `authority_ids`, its node if it has one."""
        own: dict[str, Node] = {}
        published: dict[str, Node] = {}
        asked = list({form for ids in cited for one in ids for form in (one, key_of(one)) if _is_text(form)})
        for one, authority, decisions, citations, *counts, addresses in self.totals.rows(_NODES, asked):
            filed = frozenset(filter(None, [authority, *addresses]))
            if decisions:
                own[one] = Node(authority, filed, decisions, citations)
            if counts[0] and with_published:
                published[one] = Node(authority, filed, counts[0], counts[1], is_published=True)
        # Published counts add up every numbering of an act.
        return [_joined([n for one in ids for n in (own.get(one), published.get(key_of(one))) if n]) for ids in cited]

    def decisions(self, batch: str, share: float = 1.0) -> Iterator[Decision]:
        """A smaller share is always part of a larger one."""
        bound = min(int(share * LARGEST_NUMBER), LARGEST_NUMBER)
        view = f"batch_{batch}"
        self.totals.attach_by_year(view, "decisions", [each for each in self._batches if each.name == batch])
        kept: defaultdict[str, set[int]] = defaultdict(set)
        for shard, number in self.totals.rows(f"SELECT shard, decision FROM {view} WHERE decision <= ?", bound):
            kept[shard].add(number)
        for shard, numbers in sorted(kept.items()):
            place = self._folder.table("shards", shard)
            try:
                with self._folder.reporting_failure(), place.open() as file:
                    rows = read_table(file, filters=[("decision", "<=", bound)]).to_pylist()
            except ArrowException as error:
                raise GraphError(f"{place}: is empty or damaged; restore it, or build into a new folder") from error
            for row in rows:
                if row["decision"] in numbers:
                    numbers.remove(row["decision"])
                    yield Decision(
                        **{name: row[name] for name in ("id", "name", "court", "day", "jurisdiction", "source")},
                        year=row["year"] or None,
                        keys=tuple(row["keys"]),
                        cites=tuple(cite["authority"] for cite in row["cites"]),
                        text=row["text"] or "",
                    )


def _joined(nodes: Sequence[Node]) -> Node | None:
    if not nodes:
        return None
    best = max(nodes, key=lambda node: node.decisions)
    addresses = frozenset(address for node in nodes for address in node.addresses)
    return Node(best.id, addresses, best.decisions, best.citations, best.is_published)


def _is_text(key: str) -> bool:
    return not any("\ud800" <= letter <= "\udfff" for letter in key)
