"""The arguments that several commands share."""

from datetime import date
from pathlib import Path

import click

from citeground.jurisdictions.registry import countries


def optional_day(_context: click.Context, _option: click.Parameter, written: str | None) -> date | None:
    try:
        return None if written is None else date.fromisoformat(written)
    except ValueError:
        raise click.BadParameter(f"{written!r} is not a date in the form YYYY-MM-DD") from None


def _day(context: click.Context, option: click.Parameter, written: str | None) -> date:
    return optional_day(context, option, written) or date.today()


def graph_folder(corpus: Path | None, graph: str | None) -> str:
    """Where the graph that a command would read is kept, so that no output replaces one of its files."""
    from citeground.corpus.folder import CorpusFolder
    from citeground.graph.location import graph_location

    return graph_location(graph, CorpusFolder(corpus, will_be_written=True))


files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
as_of = click.option(
    "--as-of", callback=_day, metavar="YYYY-MM-DD", help="The date whose law applies.  [default: today]"
)
corpus = click.option(
    "--corpus",
    type=Path,
    metavar="PATH",
    help="The folder of your corpus.  [default: $CITEGROUND_CORPUS, or your data folder]",
)
graph = click.option(
    "--graph",
    metavar="PATH",
    help="The graph's folder or URL.  [default: $CITEGROUND_GRAPH, or graph/ in the corpus]",
)
database = click.option(
    "--database",
    metavar="PATH",
    help="The service's database: a file or a URL.  [default: $CITEGROUND_DATABASE, or one in your data folder]",
)
jurisdiction = click.option("--jurisdiction", type=click.Choice(sorted(countries()), case_sensitive=False))
since = click.option("--since", callback=optional_day, metavar="YYYY-MM-DD", help="Decided, or in force, from then.")
until = click.option("--until", callback=optional_day, metavar="YYYY-MM-DD", help="Decided, or in force, up to then.")
online = click.option(
    "--online", is_flag=True, help="Ask the publishers about what the corpus lacks. Only citations are sent."
)
text_or_json = click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
