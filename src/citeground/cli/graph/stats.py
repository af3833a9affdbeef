"""`citeground graph stats`."""

from dataclasses import asdict
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.graph.options import YearsType, graph_to_read, years
from citeground.cli.output import write_result
from citeground.graph.years import EVERY_YEAR, PERIODS, Years
from citeground.reports.as_json import as_json
from citeground.reports.tables import aligned

_COUNTS = ("decisions", "authorities", "edges", "citations")


@click.command("stats")
@years
@click.option("--by", type=click.Choice(["period", "year"]), default="period", show_default=True, help="JSON has both.")
@click.option(
    "--period",
    "periods",
    type=YearsType(),
    multiple=True,
    help="Repeat it for each.  [default: 2005-2013, 2014-2021, 2022-]",
)
@options.corpus
@options.graph
@options.text_or_json
def stats_command(
    years: Years, by: str, periods: tuple[Years, ...], corpus: Path | None, graph: str | None, format: str
) -> int:
    """Count the decisions, authorities and edges. An edge is one decision citing one authority, however often.

    \b
    Example:
      citeground graph stats --by year
    """
    opened = graph_to_read(graph, corpus)
    from citeground.graph import queries

    spans = [span for period in periods or PERIODS if (span := period.within(years))]
    [whole] = queries.totals(opened, [years])
    parts = {
        "period": [part for part in queries.totals(opened, spans) if part.decisions or periods],
        "year": queries.totals(opened, queries.each_year(opened, years)),
    }
    authorities, citations = queries.published_totals(opened)
    counts = {name: getattr(whole, name) for name in _COUNTS} | (asdict(opened.size) if years == EVERY_YEAR else {})
    if format == "json":
        tables = {
            f"{unit}s": [_name(unit, part.years) | {n: getattr(part, n) for n in _COUNTS} for part in found]
            for unit, found in parts.items()
        }
        published = {"authorities": authorities, "citations": citations} if authorities else None
        write_result(as_json({"graph": opened.url, **counts, "published": published, **tables}), None)
        return 0
    rows = [[part.years.label, *(getattr(part, name) for name in _COUNTS)] for part in parts[by]]
    result = f"{opened.url}\n" + aligned((by, *_COUNTS), [*rows, ["all", *counts.values()]])
    if authorities:
        result += f"Published counts, which have no years: {citations:,} citations of {authorities:,} authorities.\n"
    write_result(result, None)
    return 0


def _name(unit: str, years: Years) -> dict[str, object]:
    return {unit: (years.first or None) if unit == "year" else years.label}
