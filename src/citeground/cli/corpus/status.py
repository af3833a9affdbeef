"""`citeground corpus status`."""

from datetime import date
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import write_result
from citeground.corpus.folder import CorpusFolder


@click.command("status")
@options.corpus
@options.text_or_json
def status_command(corpus: Path | None, format: str) -> int:
    """Show what the corpus covers, from which sources, how old they are, and which courts it lacks.

    \b
    Example:
      citeground corpus status --corpus my-corpus
    """
    from citeground.corpus.status import status
    from citeground.reports.status import status_as_json, status_as_text

    render = status_as_json if format == "json" else status_as_text
    write_result(render(status(CorpusFolder(corpus), date.today())), None)
    return 0
