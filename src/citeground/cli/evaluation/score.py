"""`citeground eval RESPONSES`."""

import click


@click.command()
def score() -> None:
    """Score the citations in models' responses."""
