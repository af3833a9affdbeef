"""`citeground corpus`."""

import click

from citeground.cli.corpus.importing import import_command


@click.group(commands=[import_command])
def corpus() -> None:
    """Add to what citeground knows, keep it current, and see what it covers."""
