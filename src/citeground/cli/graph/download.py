"""`citeground graph download`."""

from dataclasses import asdict
from datetime import date

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import write_result
from citeground.cli.progress import Watcher
from citeground.graph.location import require_graph_extra
from citeground.model.errors import GraphError
from citeground.reports.as_json import as_json


@click.command("download")
@click.argument("dumps", metavar="DUMP...", nargs=-1, required=True)
@click.option("--texts", metavar="PATH", help="Where to put them.  [default: texts/ beside the dump]")
@click.option("--since", callback=options.optional_day, metavar="YYYY-MM-DD", help="Only decisions from this date on.")
@click.option("--until", callback=options.optional_day, metavar="YYYY-MM-DD", help="Only decisions up to this date.")
@click.option("--limit", "-n", type=Number(1), help="Stop after fetching this many.")
@click.option("--rate", type=Number(0.01, 20, is_whole=False), default=2, show_default=True, help="Requests a second.")
@options.text_or_json
def download_command(
    dumps: tuple[str, ...],
    texts: str | None,
    since: date | None,
    until: date | None,
    limit: int | None,
    rate: float,
    format: str,
) -> int:
    """Fetch the texts that a dump of Ukraine's register lists. If it is stopped, run it again to resume.

    DUMP is an edrsr_data_YYYY.zip, or its documents.csv. Exits 1 when some texts could not be had.

    \b
    Example:
      citeground graph download edrsr_data_2024.zip --since 2024-06-01 --limit 5000
    """
    require_graph_extra()
    from citeground.graph.building.inputs import InputKind, find_inputs, text_folders
    from citeground.graph.places import cause_of
    from citeground.graph.register.download import Choice, download

    places = []
    for location in dumps:
        if not (found := [each.place for each in find_inputs([location]) if each.kind is InputKind.DUMP]):
            raise GraphError(f"{location}: is not a whole dump of the register, with the columns doc_id and doc_url")
        places += found
    choice = Choice(since=since, until=until, limit=limit)
    try:
        with Watcher() as watcher:
            done = download([(place, text_folders(place, texts)) for place in places], choice, rate, watcher)
    except OSError as error:
        raise GraphError(f"{error.filename or texts or dumps[0]}: {cause_of(error)}") from error
    words = f"Texts: {done.fetched:,} fetched, {done.held:,} already held, {watcher.rejected:,} not to be had.\n"
    write_result(as_json({**asdict(done), **watcher.outcome}) if format == "json" else words, None)
    return watcher.exit_status
