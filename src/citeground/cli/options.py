"""The arguments that several commands share."""

from datetime import date
from pathlib import Path

import click


def _day(_context: click.Context, _option: click.Parameter, written: str | None) -> date:
    try:
        return date.today() if written is None else date.fromisoformat(written)
    except ValueError:
        raise click.BadParameter(f"{written!r} is not a date in the form YYYY-MM-DD") from None


files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
as_of = click.option(
    "--as-of", callback=_day, metavar="YYYY-MM-DD", help="The date whose law applies.  [default: today]"
)
corpus = click.option("--corpus", type=Path, metavar="PATH", help="A folder of stores to use over the built-in index.")
