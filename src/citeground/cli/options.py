"""The arguments that several commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer


def _day(written: str) -> date:
    try:
        return date.fromisoformat(written)
    except ValueError:
        raise typer.BadParameter(f"{written!r} is not a date in the form YYYY-MM-DD") from None


Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="PDF, DOCX, RTF, HTML, Markdown or text; a folder of them; or - for standard input.",
    ),
]
AsOf = Annotated[
    date | None,
    typer.Option(parser=_day, metavar="YYYY-MM-DD", help="The date whose law applies.  [default: today]"),
]
CorpusFolder = Annotated[
    Path | None,
    typer.Option("--corpus", metavar="PATH", help="A folder of stores to use over the built-in index."),
]
