"""`citeground corpus fetch`."""

import sys
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.corpus.gains import Gains
from citeground.cli.output import complain, write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.fetching import Download
from citeground.model.errors import SourceError
from citeground.reports.as_json import as_json
from citeground.reports.corpus import download_in_words

_yes = click.option("--yes", "-y", is_flag=True, help="Do not ask first. Only a terminal is ever asked.")
_dry_run = click.option("--dry-run", is_flag=True, help="State the size, and stop.")


@click.group("fetch")
def fetch_command() -> None:
    """Download in advance, for a machine that must stay offline. If it is stopped, run it again to resume.

    \b
    Example:
      citeground corpus fetch us --dry-run
    """


@fetch_command.command()
@click.option("--only", type=click.Choice(["cap", "courtlistener"]), help="Take just one publisher.")
@click.option("--reporter", "reporters", multiple=True, metavar="NAME", help='Just these volumes, as in "F.3d".')
@_yes
@_dry_run
@options.corpus
@options.text_or_json
def us(only: str | None, reporters: tuple[str, ...], yes: bool, dry_run: bool, corpus: Path | None, format: str) -> int:
    """Every US case citation, with no opinion text.

    The Caselaw Access Project gives whole volumes up to about 2019, which can prove a citation false.
    CourtListener's quarterly dump adds later and unreported cases.

    \b
    Example:
      citeground corpus fetch us --reporter F.3d --reporter "F. Supp. 2d"
    """
    from citeground.corpus.sources.cap import fetch as volumes
    from citeground.corpus.sources.courtlistener import fetch as dump

    if reporters and only == "courtlistener":
        raise click.UsageError("CourtListener's dump cannot be had by reporter")
    folder = CorpusFolder(corpus, will_be_written=True)
    planners = {"cap": lambda: volumes.download(folder, reporters), "courtlistener": lambda: dump.download(folder)}
    only = "cap" if reporters else only
    return _fetch([plan for name, plan in planners.items() if only in (None, name)], folder, yes, dry_run, format)


@fetch_command.command()
@click.option("--only", type=click.Choice(["rada", "edrsr"]), help="Take just the codes, or just the courts' register.")
@click.option(
    "--since",
    callback=options.optional_day,
    metavar="YYYY-MM-DD",
    help="Just the editions in force from this date on, and the register from this year and not from 2018.",
)
@click.option("--all-courts", is_flag=True, help="Index every court, and not only the Supreme Court.")
@_yes
@_dry_run
@options.corpus
@options.text_or_json
def ua(
    only: str | None, since: date | None, all_courts: bool, yes: bool, dry_run: bool, corpus: Path | None, format: str
) -> int:
    """Ukraine's Constitution and codes with their editions, and the numbers and days of the Supreme Court's rulings.

    \b
    Example:
      citeground corpus fetch ua --since 2020-01-01
    """
    from citeground.corpus.sources.edrsr import fetch as register
    from citeground.corpus.sources.rada import fetch as codes

    if all_courts and only == "rada":
        raise click.UsageError("--all-courts is only for the courts' register")
    folder = CorpusFolder(corpus, will_be_written=True)
    planners = {
        "rada": lambda: codes.download(folder, since),
        "edrsr": lambda: register.download(folder, since, all_courts=all_courts),
    }
    return _fetch([plan for name, plan in planners.items() if only in (None, name)], folder, yes, dry_run, format)


def _fetch(
    planners: Sequence[Callable[[], Download]], folder: CorpusFolder, yes: bool, dry_run: bool, format: str
) -> int:
    downloads = [plan() for plan in planners]
    if dry_run:
        sizes = [{"title": one.title, "bytes": one.size, "is_estimate": one.is_estimate} for one in downloads]
        lines = "".join(f"{download_in_words(download)}\n" for download in downloads)
        write_result(as_json({"downloads": sizes}) if format == "json" else lines, None)
        return 0
    for download in downloads:
        complain(download_in_words(download))
    if not yes and sys.stdin.isatty() and any(download.size for download in downloads):
        click.confirm("Download?", default=True, abort=True, err=True)
    gains = Gains(folder)
    with Watcher() as watcher:
        for download in downloads:
            try:
                download.run(watcher)
            except SourceError as error:
                watcher.reject(download.title, str(error))
    return gains.report(watcher, format)
