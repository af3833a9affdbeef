"""Define the arguments that several commands share, and the type of every numeric option."""

import math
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


def _day_or_filed(context: click.Context, option: click.Parameter, written: str | None) -> date | str:
    return written if written == "filed" else _day(context, option, written)


def graph_folder(corpus: Path | None, graph: str | None) -> str:
    """Where the graph that a command would read is kept, so that no output replaces one of its files."""
    from citeground.corpus.folder import CorpusFolder
    from citeground.graph.location import graph_location

    return graph_location(graph, CorpusFolder(corpus, will_be_written=True))


files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
as_of = click.option(
    "--as-of", callback=_day, metavar="YYYY-MM-DD", help="The date whose law applies.  [default: today]"
)
as_of_or_filed = click.option(
    "--as-of",
    callback=_day_or_filed,
    metavar="YYYY-MM-DD|filed",
    help='The date whose law applies, or "filed" for the date in each file\'s court stamp.  [default: today]',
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


class Number(click.ParamType):  # type: ignore[type-arg]
    """Its bounds stand in the error, and not in the help, where most would be noise."""

    name = "N"

    def __init__(self, least: float, most: float = math.inf, *, is_whole: bool = True, is_open: bool = False) -> None:
        """If it `is_open`, the least itself is refused."""
        self._least, self._most, self._is_whole, self._is_open = least, most, is_whole, is_open

    def convert(self, value: str | float, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            number = int(value) if self._is_whole else float(value)
        except ValueError:
            number = math.nan
        if not self._least <= number <= self._most or (self._is_open and number == self._least):
            span = f"over {self._least:,}" if self._is_open else f"from {self._least:,}"
            span += f" up to {self._most:,}" if self._most < math.inf else " upwards"
            self.fail(f"{value!r} is not a {'whole ' * self._is_whole}number {span}", param, ctx)
        return number
