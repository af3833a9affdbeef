"""`citeground search`."""

import sys
from datetime import date
from pathlib import Path

import click

from citeground.checks.validity.search_results import status_of
from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import complain, line_width, write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.graph.location import open_graph
from citeground.model.errors import CitegroundError
from citeground.reports.hits import hits_as_json, hits_as_text
from citeground.retrieval.entry import EntryKind
from citeground.retrieval.ranking import LONGEST_QUESTION
from citeground.retrieval.search import Filters, Search

_MOST_HITS = 1000
_NO_HIT = 1


@click.command()
@click.argument("words", metavar="QUERY...", nargs=-1, required=True)
@options.jurisdiction
@click.option("--court", metavar="COURT", help='An id, an abbreviation or a part of a name: "9th Cir.", "апеляційний".')
@options.since
@options.until
@click.option("--in-force", is_flag=True, help="Leave out what is known not to be law on the --as-of date.")
@click.option(
    "--kind",
    "kinds",
    type=click.Choice([kind.value for kind in EntryKind], case_sensitive=False),
    multiple=True,
    help="Opinions are the corpus's, and decisions the graph's. May be repeated.",
)
@click.option("--limit", "-n", type=Number(1, _MOST_HITS), default=10, show_default=True)
@click.option("--no-model", is_flag=True, help="Search by words alone, though the index has embeddings.")
@options.as_of
@options.corpus
@options.graph
@options.text_or_json
def search(
    words: tuple[str, ...],
    jurisdiction: str | None,
    court: str | None,
    since: date | None,
    until: date | None,
    in_force: bool,
    kinds: tuple[str, ...],
    limit: int,
    no_model: bool,
    as_of: date,
    corpus: Path | None,
    graph: str | None,
    format: str,
) -> int:
    """Find provisions, opinions and decisions by plain words, in Ukrainian or English.

    It searches the texts of your corpus and your graph, and first indexes any that are new.
    Exits 0 when something is found, and 1 when nothing is.

    \b
    Examples:
      citeground search notice of a defect in goods --in-force
      citeground search "стягнення аліментів" --kind provision --as-of 2021-03-01
    """
    query = " ".join(" ".join(words).split())
    if not query or len(query) > LONGEST_QUESTION:
        raise CitegroundError(f"a query must have from 1 to {LONGEST_QUESTION:,} characters, not {len(query):,}")
    if since and until and since > until:
        raise click.BadParameter(f"{since} is after --until", param_hint="--since")
    folder = CorpusFolder(corpus)
    with Watcher() as watcher:
        searching = Search(folder, open_graph(graph, folder), status_of, watcher, use_model=not no_model)
    if not searching.indexed:
        raise CitegroundError("there is no text to search; add some with citeground corpus import or graph build")
    only = frozenset(map(EntryKind, kinds)) or None
    filters = Filters(jurisdiction=jurisdiction, court=court, since=since, until=until, kinds=only, in_force=in_force)
    hits = searching.find(query, as_of, limit, filters)
    if format == "json":
        heading = {"query": query, "as_of": as_of, "method": searching.method, "indexed": searching.indexed}
        write_result(hits_as_json(hits, heading | {"share_of_decisions": searching.share}))
    else:
        write_result(hits_as_text(hits, line_width(sys.stdout.isatty())))
    if searching.share < 1:
        complain(
            f"a random 1 in {1 / searching.share:,.0f} of the graph's decisions was searched;"
            " for more, run citeground corpus index --most-decisions N"
        )
    if not hits:
        advice = "try other words" if filters == Filters() else "try other words, or fewer filters"
        complain(f"nothing was found in {searching.indexed:,} text{'s' * (searching.indexed > 1)}; {advice}")
    return 0 if hits else _NO_HIT
