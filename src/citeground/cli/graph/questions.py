"""`citeground graph most-cited`, `citing` and `co-cited`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from citeground.cli import options
from citeground.cli.graph.options import graph_to_read, years
from citeground.cli.options import Number
from citeground.cli.output import write_result
from citeground.corpus.folder import CorpusFolder
from citeground.graph.identity import ids_meant, label
from citeground.graph.years import EVERY_YEAR, Years
from citeground.model.citation import Kind
from citeground.reports.as_json import as_json
from citeground.reports.tables import aligned
from citeground.reports.terminal import printable

if TYPE_CHECKING:
    from citeground.graph.queries import Cited
    from citeground.graph.store import Graph, Node

_authority = click.argument("authority")
_as_of = click.option(
    "--as-of",
    callback=options.optional_day,
    metavar="YYYY-MM-DD",
    help="The date whose numbering AUTHORITY has.  [default: the end of --years, or today]",
)
_kind = click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="Only authorities of this kind.")
_limit = click.option("--limit", "-n", type=Number(1, 1_000_000), default=20, show_default=True)


@click.command("most-cited")
@years
@_kind
@_limit
@click.option("--published", is_flag=True, help="By the imported counts, which are used anyway if there is no other.")
@options.corpus
@options.graph
@options.text_or_json
def most_cited_command(
    years: Years, kind: str | None, limit: int, published: bool, corpus: Path | None, graph: str | None, format: str
) -> int:
    """List the authorities that most decisions cite.

    \b
    Example:
      citeground graph most-cited --years 2014-2021 --kind case
    """
    opened = graph_to_read(graph, corpus)
    from citeground.graph.queries import most_cited

    published = published or not opened.size.decisions
    if published and (years != EVERY_YEAR or not opened.has_published_counts):
        raise click.UsageError(
            "published counts have no years" if opened.has_published_counts else "no counts have been imported"
        )
    rows = _labelled(most_cited(opened, years, kind, limit, published), corpus)
    _print({"authorities": rows}, format, "", rows, ("decisions", "citations", "label"))
    return 0


@click.command("citing")
@_authority
@years
@_as_of
@_limit
@options.corpus
@options.graph
@options.text_or_json
def citing_command(
    authority: str, years: Years, as_of: date | None, limit: int, corpus: Path | None, graph: str | None, format: str
) -> int:
    """List the decisions that cite an authority, the latest first. AUTHORITY is a citation, or its key.

    \b
    Example:
      citeground graph citing "ст. 625 ЦК" --years 2022-
    """
    opened = graph_to_read(graph, corpus)
    from citeground.graph.queries import citing

    node, about, headline = _subject(opened, authority, years, as_of, corpus)
    rows = [asdict(decision) for decision in (citing(opened, node, years, limit) if node else ())]
    shown = [row | {"date": str(row["date"] or row["year"] or "")} for row in rows]
    _print(about | {"citing": rows}, format, headline, shown, ("date", "citations", "id", "name", "court"))
    return 0


@click.command("co-cited")
@_authority
@years
@_as_of
@_kind
@_limit
@options.corpus
@options.graph
@options.text_or_json
def co_cited_command(
    authority: str,
    years: Years,
    as_of: date | None,
    kind: str | None,
    limit: int,
    corpus: Path | None,
    graph: str | None,
    format: str,
) -> int:
    """List what the decisions that cite an authority also cite.

    Jaccard is the number of decisions that cite both, over the number that cite either.

    \b
    Example:
      citeground graph co-cited "347 U.S. 483"
    """
    opened = graph_to_read(graph, corpus)
    from citeground.graph.queries import co_cited

    node, about, headline = _subject(opened, authority, years, as_of, corpus)
    rows = _labelled(co_cited(opened, node, years, kind, limit) if node else (), corpus)
    _print(about | {"co_cited": rows}, format, headline, rows, ("decisions", "jaccard", "label"))
    return 0


def _subject(
    graph: "Graph", written: str, years: Years, as_of: date | None, corpus: Path | None
) -> tuple["Node | None", dict[str, object], str]:
    from citeground.graph.queries import citing_by_year, described

    with CorpusFolder(corpus).snapshot() as holdings:
        ids = ids_meant(written, as_of or min(date(years.last, 12, 31), date.today()), holdings)
        [node] = graph.nodes([ids], with_published=False)
        name = label(node.id, *described(graph, node), holdings) if node else written
    by_year = citing_by_year(graph, node, years) if node else {}
    total = sum(by_year.values())
    about: dict[str, object] = {"authority": node.id if node else ids[0], "label": name, "decisions": total}
    about["years"] = {Years(year, year).label: count for year, count in by_year.items()}
    return node, about, f"{printable(name)}: cited by {total:,} of the graph's decisions.\n"


def _labelled(cited: Sequence["Cited"], corpus: Path | None) -> list[dict[str, object]]:
    with CorpusFolder(corpus).snapshot() as holdings:
        return [asdict(one) | {"label": label(one.authority, one.kind, one.name, holdings)} for one in cited]


def _print(
    fields: Mapping[str, object], format: str, headline: str, rows: Sequence[Mapping[str, object]], shown: Sequence[str]
) -> None:
    shown = [column for column in shown if any(row[column] for row in rows)]
    table = aligned(shown, [[row[column] for column in shown] for row in rows]) if rows else ""
    write_result(as_json(fields) if format == "json" else headline + table or "No decision cites any.\n", None)
