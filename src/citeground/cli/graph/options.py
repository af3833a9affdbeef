"""What the graph's commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from citeground.corpus.folder import CorpusFolder
from citeground.graph.location import graph_location, open_graph, require_graph_extra
from citeground.graph.years import EVERY_YEAR, Years
from citeground.model.errors import GraphError

if TYPE_CHECKING:
    from citeground.graph.folder import GraphFolder
    from citeground.graph.store import Graph

_YEARS = re.compile(r"(?P<first>[12][0-9]{3})?(?P<dash>[-–])?(?(dash)(?P<last>[12][0-9]{3})?)")


class YearsType(click.ParamType):  # type: ignore[type-arg]
    name = "years"

    def convert(self, value: str | Years, param: click.Parameter | None, ctx: click.Context | None) -> Years:
        if isinstance(value, Years):
            return value
        found = _YEARS.fullmatch(value.replace(" ", ""))
        if found and (found["first"] or found["last"]):
            last = found["last"] or (EVERY_YEAR.last if found["dash"] else found["first"])
            if (years := Years(int(found["first"] or 1), int(last))).first <= years.last:
                return years
        raise click.BadParameter(f"{value!r} is not a year or a span of them, as in 2020, 2014-2021 or 2022-")


years = click.option(
    "--years",
    type=YearsType(),
    callback=lambda _context, _option, chosen: chosen or EVERY_YEAR,
    help="Only the decisions of these years, as in 2020, 2014-2021 or 2022-.",
)


def graph_to_read(location: str | None, corpus: Path | None) -> "Graph":
    folder = CorpusFolder(corpus)
    if not (graph := open_graph(location, folder)):
        raise GraphError(f"{graph_location(location, folder)}: has no finished graph; run `citeground graph build`")
    return graph


def graph_to_write(location: str | None, folder: CorpusFolder) -> "GraphFolder":
    require_graph_extra()
    from citeground.graph.folder import GraphFolder

    return GraphFolder(graph_location(location, folder))
