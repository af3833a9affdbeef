"""`citeground graph import` and `citeground graph export`."""

from dataclasses import asdict
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.graph.options import graph_to_read, graph_to_write, years
from citeground.cli.output import complain, write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.graph.years import Years
from citeground.reports.as_json import as_json


@click.command("import")
@click.argument("paths", metavar="FILE...", type=Path, nargs=-1, required=True)
@options.corpus
@options.graph
@options.text_or_json
def import_command(paths: tuple[Path, ...], corpus: Path | None, graph: str | None, format: str) -> int:
    """Take published counts for each Ukrainian article, so that CG needs no register.

    FILE is CSV, Parquet or JSON Lines with the columns law_number, law_article, citation_type, total_citations and
    unique_decisions. It replaces earlier counts. Exits 1 when rows were rejected and the rest imported.

    \b
    Example:
      citeground graph import article_counts.csv
    """
    files = graph_to_write(graph, CorpusFolder(corpus, will_be_written=True))
    from citeground.graph.counts import import_counts

    with Watcher() as watcher:
        done = import_counts(files, paths, watcher)
    words = (
        f"Imported {done.citations:,} citations of {done.authorities:,} authorities into {files.root}. "
        f"Rows: {done.rows:,} read, {watcher.rejected:,} rejected, {done.not_provisions:,} not about legislation.\n"
    )
    write_result(
        as_json({"graph": str(files.root), **asdict(done), **watcher.outcome}) if format == "json" else words, None
    )
    return watcher.exit_status


@click.command("export")
@click.argument("table", type=click.Choice(["edges", "decisions", "authorities", "years"]), default="edges")
@click.option("--output", "-o", required=True, metavar="PATH", help="A .csv or .parquet file, or its URL.")
@years
@options.corpus
@options.graph
def export_command(table: str, output: str, years: Years, corpus: Path | None, graph: str | None) -> int:
    """Write the edges, or another table, as one file. `years` has each authority's counts by year.

    \b
    Example:
      citeground graph export edges --years 2022- --output edges.csv
    """
    if not output.lower().endswith((".csv", ".parquet")):
        raise click.BadParameter("name it .csv or .parquet", param_hint="--output")
    opened = graph_to_read(graph, corpus)
    from citeground.graph.export import export
    from citeground.graph.places import Place

    export(opened, table, years, Place.at(output))
    complain(f"the {table} are in {output}")
    return 0
