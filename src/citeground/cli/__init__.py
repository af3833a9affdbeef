"""The `citeground` command: parse arguments, call the library, print."""

import sys

import typer

from citeground.cli.check import check
from citeground.cli.extract import extract
from citeground.cli.files import BAD_INPUT, complain
from citeground.model.errors import CitegroundError

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command()(check)
app.command()(extract)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"citeground {version('citeground')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Catch hallucinated legal citations in briefs and LLM answers, without the text leaving this machine."""


def main() -> None:
    try:
        app(prog_name="citeground")
    except CitegroundError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
