"""The questions that a researcher asks of a graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from citeground.graph.manifest import UNDATED
from citeground.graph.store import Graph, Node
from citeground.graph.years import EVERY_YEAR, Years


@dataclass(frozen=True, slots=True)
class Totals:
    years: Years
    decisions: int
    authorities: int
    edges: int
    citations: int


@dataclass(frozen=True, slots=True)
class Cited:
    authority: str
    kind: str | None
    name: str | None
    decisions: int
    citations: int


@dataclass(frozen=True, slots=True)
class CoCited(Cited):
    """Its counts are within the decisions that cite both."""

    jaccard: float


@dataclass(frozen=True, slots=True)
class Citing:
    id: str
    name: str | None
    court: str | None
    date: date | None
    year: int | None
    citations: int
    source: str


def totals(graph: Graph, spans: Sequence[Years]) -> list[Totals]:
    spanned = "SELECT unnest($1::INTEGER[]) AS first, unnest($2::INTEGER[]) AS last"
    query = f"""
        WITH spans AS (SELECT DISTINCT * FROM ({spanned})),
        decided AS (
            SELECT first, last, sum(decisions) AS decisions FROM spans JOIN years ON year BETWEEN first AND last
            GROUP BY ALL
        ),
        cited AS (
            SELECT first, last, count(DISTINCT authority) AS authorities, sum(decisions) AS edges,
                   sum(citations) AS citations
            FROM spans JOIN authority_years ON year BETWEEN first AND last GROUP BY ALL
        )
        SELECT first, last, decisions, authorities, edges, citations FROM decided LEFT JOIN cited USING (first, last)
    """
    rows = graph.totals.rows(query, [span.first for span in spans], [span.last for span in spans])
    found = {Years(first, last): [count or 0 for count in counts] for first, last, *counts in rows}
    return [Totals(span, *found.get(span, (0, 0, 0, 0))) for span in spans]


def each_year(graph: Graph, years: Years = EVERY_YEAR) -> list[Years]:
    return [Years(y, y) for (y,) in graph.totals.rows(f"SELECT year FROM years WHERE {years.condition} ORDER BY 1")]


def published_totals(graph: Graph) -> tuple[int, int]:
    """The authorities and the citations of the imported counts."""
    query = "SELECT count(*), coalesce(sum(published_citations), 0) FROM authorities WHERE published_decisions > 0"
    [(authorities, citations)] = graph.totals.rows(query)
    return authorities, citations


def _cited_in(years: Years) -> str:
    return f"""(SELECT authority, sum(decisions) AS decisions, sum(citations) AS citations
                FROM authority_years WHERE {years.condition} GROUP BY 1)"""


def most_cited(graph: Graph, years: Years, kind: str | None, limit: int, is_published: bool = False) -> list[Cited]:
    published = (
        "(SELECT authority, published_decisions AS decisions, published_citations AS citations FROM authorities)"
    )
    query = f"""
        SELECT authority, kind, name, cited.decisions, cited.citations
        FROM {published if is_published else _cited_in(years)} cited JOIN authorities USING (authority)
        WHERE cited.decisions > 0 AND coalesce(kind = $1, $1 IS NULL)
        ORDER BY 4 DESC, 5 DESC, 1 LIMIT $2
    """
    return [Cited(*row) for row in graph.totals.rows(query, kind, limit)]


def described(graph: Graph, node: Node) -> tuple[str | None, str | None]:
    """Its kind, and the name that decisions give it."""
    [(kind, name)] = graph.totals.rows("SELECT kind, name FROM authorities WHERE authority = ?", node.id)
    return kind, name


def citing_by_year(graph: Graph, node: Node, years: Years) -> dict[int, int]:
    query = f"SELECT year, decisions FROM authority_years WHERE authority = ? AND {years.condition} ORDER BY 1"
    return dict(graph.totals.rows(query, node.id))


def _citing(node: Node, years: Years) -> str:
    """With one value for each address, which lets DuckDB skip most of each file."""
    return f"""(SELECT decision, year, sum(citations) AS citations FROM filed_edges
                WHERE authority IN ({", ".join("?" * len(node.addresses))}) AND {years.condition} GROUP BY ALL)"""


def citing(graph: Graph, node: Node, years: Years, limit: int) -> list[Citing]:
    """The latest first."""
    by_year, first, found = citing_by_year(graph, node, years), years.last, 0
    while by_year and found < limit:
        first, count = by_year.popitem()
        found += count
    years = Years(first, years.last)
    query = f"""
        SELECT id, name, court, day, nullif(decisions.year, {UNDATED}), citations, source
        FROM {_citing(node, years)} JOIN (SELECT * FROM decisions WHERE {years.condition}) decisions USING (decision)
        ORDER BY decisions.year DESC, day DESC NULLS LAST, id, decision LIMIT ?
    """
    return [Citing(*row) for row in graph.whole.rows(query, *node.addresses, limit)]


def co_cited(graph: Graph, node: Node, years: Years, kind: str | None, limit: int) -> list[CoCited]:
    query = f"""
        WITH together AS (
            SELECT authority, count(*) AS decisions, sum(citations) AS citations FROM edges
            WHERE {years.condition} AND decision IN (SELECT decision FROM {_citing(node, years)}) GROUP BY 1
        )
        SELECT authority, kind, name, together.decisions, together.citations,
               together.decisions / (? + alone.decisions - together.decisions)
        FROM together JOIN {_cited_in(years)} alone USING (authority) JOIN authorities USING (authority)
        WHERE authority != ? AND coalesce(kind = ?, ?) ORDER BY 4 DESC, 6 DESC, 1 LIMIT ?
    """
    own = sum(citing_by_year(graph, node, years).values())
    return [CoCited(*row) for row in graph.whole.rows(query, *node.addresses, own, node.id, kind, not kind, limit)]
