"""`citeground corpus index`."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.reports.as_json import as_json
from citeground.retrieval.entry import EntryKind
from citeground.retrieval.models import DEFAULT_MODEL
from citeground.retrieval.settings import DEFAULT_MOST_DECISIONS


@click.command("index")
@click.option(
    "--model",
    is_flag=False,
    flag_value=DEFAULT_MODEL,
    metavar="[NAME]",
    help=f"Also search by meaning, with this model or folder; it is downloaded if need be.  [alone: {DEFAULT_MODEL}]",
)
@click.option("--no-model", is_flag=True, help="Go back to searching by words alone.")
@click.option(
    "--most-decisions",
    type=Number(1),
    help=f"Of a larger graph, index a random share of at most about N.  [at first: {DEFAULT_MOST_DECISIONS:,}]",
)
@click.option("--rebuild", is_flag=True, help="Throw the index away first, with its embeddings.")
@options.corpus
@options.graph
@options.text_or_json
def index_command(
    model: str | None,
    no_model: bool,
    most_decisions: int | None,
    rebuild: bool,
    corpus: Path | None,
    graph: str | None,
    format: str,
) -> int:
    """Bring the search index up to date now, or change how it is made. Your choices are kept for later updates.

    \b
    Examples:
      citeground corpus index
      citeground corpus index --model
    """
    from citeground.graph.location import open_graph
    from citeground.retrieval.library import Library, kept_settings

    if model is not None and (no_model or not model.strip()):
        raise click.UsageError("give either --model, with a name or none, or --no-model")
    folder = CorpusFolder(corpus)
    opened, settings = open_graph(graph, folder), kept_settings(folder, may_be_lost=rebuild)
    if model or no_model:
        # A later command may run from another folder.
        is_folder = os.path.isdir(model or "")  # noqa: PTH112 - never raises
        settings = replace(settings, model=str(Path(model).resolve()) if model and is_folder else model)
    settings = replace(settings, most_decisions=most_decisions or settings.most_decisions)
    counts: Counter[EntryKind] = Counter()
    with Watcher() as watcher:
        library = Library(folder, watcher, settings=settings)
        if rebuild:
            library.empty()
        for index in library.of_both(opened):
            counts.update(index.tally())
    share = settings.share_of(opened.size.decisions) if opened else 1.0
    if format == "json":
        indexed = {f"{kind}s": counts[kind] for kind in EntryKind}
        facts = {"index": str(library.path), "indexed": indexed, "share_of_decisions": share, "method": library.method}
        result = as_json(facts | {"model": settings.model, "most_decisions": settings.most_decisions})
    else:
        held = ", ".join(f"{counts[kind]:,} {kind}{'s' * (counts[kind] != 1)}" for kind in EntryKind)
        sample = f" (a random 1 in {1 / share:,.0f} of the graph's)" * (share < 1)
        result = f"{library.path} has {held}{sample}, searched by {library.method}.\n"
    write_result(result, None)
    return 0
