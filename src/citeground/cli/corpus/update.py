"""`citeground corpus update`."""

from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.corpus.gains import Gains
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder


@click.command("update")
@options.corpus
@options.text_or_json
def update_command(corpus: Path | None, format: str) -> int:
    """Fetch what has changed since the last time. Fit for a weekly cron job.

    It gets new editions of the Ukrainian and EU acts that the corpus holds and, with a CourtListener token, new US
    decisions. Exits 1 when something was left for the next run.

    \b
    Example:
      citeground corpus update
    """
    from citeground.corpus.sync.updating import update

    folder = CorpusFolder(corpus, will_be_written=True)
    gains = Gains(folder)
    with Watcher(is_quiet=True) as watcher:
        update(folder, watcher)
    return gains.report(watcher, format)
