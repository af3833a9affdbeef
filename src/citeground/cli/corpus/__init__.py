"""`citeground corpus`."""

import click

from citeground.cli.corpus.fetch import fetch_command
from citeground.cli.corpus.importing import import_command
from citeground.cli.corpus.indexing import index_command
from citeground.cli.corpus.status import status_command
from citeground.cli.corpus.testing import test_sources_command
from citeground.cli.corpus.update import update_command


@click.group(
    commands=[import_command, fetch_command, update_command, index_command, status_command, test_sources_command]
)
def corpus() -> None:
    """Add to what citeground knows, keep it current, and see what it covers.

    \b
    Examples:
      citeground corpus status
      citeground corpus import csv authorities.csv
    """
