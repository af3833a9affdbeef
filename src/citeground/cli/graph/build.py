"""`citeground graph build`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.graph.options import graph_to_write
from citeground.cli.options import Number
from citeground.cli.output import complain, write_result
from citeground.cli.progress import BYTES_WORTH_LOGGING, Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.graph.building.pool import MOST_WORKERS, cores
from citeground.model.errors import GraphError
from citeground.reports.as_json import as_json


@click.command("build")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--workers", type=Number(1, MOST_WORKERS), help="Processes to use.  [default: one to a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster at this address.")
@click.option("--texts", metavar="PATH", help="The folder of a register dump's texts.  [default: texts/ beside it]")
@click.option("--no-texts", is_flag=True, help="Keep only citations. Search and CR then pass over these decisions.")
@options.corpus
@options.graph
@options.text_or_json
def build_command(
    inputs: tuple[str, ...],
    workers: int | None,
    scheduler: str | None,
    texts: str | None,
    no_texts: bool,
    corpus: Path | None,
    graph: str | None,
    format: str,
) -> int:
    """Add decisions to the graph, each once. A newer copy replaces the older. If it is stopped, run it again.

    INPUT is a path or URL of JSON Lines, Parquet, a document, a dump of Ukraine's register, or a folder of them.
    With none, it takes the opinions in the corpus. What cannot be read is named and skipped.

    \b
    Examples:
      citeground graph build decisions.jsonl.xz
      citeground graph build edrsr_data_2024.zip --workers 16
      citeground graph build s3://data/decisions --graph s3://data/graph --scheduler tcp://head:8786
    """
    if workers and scheduler:
        raise click.UsageError("--workers is for this machine; a cluster has its own")
    folder = CorpusFolder(corpus, will_be_written=bool(inputs))
    files = graph_to_write(graph, folder)
    from citeground.graph.building.inputs import find_inputs, shards_of
    from citeground.graph.building.run import build
    from citeground.graph.building.withdrawals import Withdrawn
    from citeground.graph.building.workers import Cluster, LocalPool
    from citeground.graph.store import Graph
    from citeground.retrieval.library import forget_what_was_replaced

    found = find_inputs(inputs or [str(store.path) for store in folder.stores()])
    if not found:
        raise GraphError(f"{folder.path}: has no opinions; import some, or name the decisions to read")
    size = sum(each.size for each in found)
    pool = Cluster(scheduler) if scheduler else LocalPool(workers or cores())
    with closing(pool), Watcher(is_quiet=size < BYTES_WORTH_LOGGING) as watcher:
        watcher.begin("reading decisions", size)
        shards = shards_of(found, texts, watcher.reject, (withdrawn := Withdrawn()).add)
        tally = build(files, shards, pool, watcher, keeps_texts=not no_texts, withdrawn=withdrawn)
        watcher.advance(size)
        if not (tally.read or tally.withdrawn):
            raise GraphError("no decision could be read; the graph is as it was")
        built = Graph(files, files.manifest())
        forget_what_was_replaced(folder, watcher, built)
    if tally.older:
        complain(
            f"{tally.older:,} had the id and date, or the citation, of a newer copy with another text, which was kept; "
            "to use an older text, save it in a new file and build from that"
        )
    repeats = max(tally.read - tally.added - tally.replaced, 0)
    if format == "json":
        counts = {
            "added": tally.added,
            "replaced": tally.replaced,
            "withdrawn": tally.withdrawn,
            "already_held": repeats,
        }
        result = as_json({"graph": built.url, **counts, **asdict(built.size), **watcher.outcome})
    else:
        replaced = f"{tally.replaced:,} replaced, " * bool(tally.replaced)
        replaced += f"{tally.withdrawn:,} withdrawn, " * bool(tally.withdrawn)
        result = (
            f"Decisions: {tally.added:,} added, {replaced}{repeats:,} already held, {watcher.rejected:,} skipped.\n"
        )
        result += "{}: {decisions:,} decisions, {authorities:,} authorities, {edges:,} edges.\n".format(
            built.url, **asdict(built.size)
        )
    write_result(result, None)
    return 0
