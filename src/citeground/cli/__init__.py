"""The `citeground` command: parse arguments, call the library, print."""

import io
import logging
import sys
from difflib import get_close_matches
from importlib import import_module

import click

from citeground.cli.output import BAD_INPUT, abandon_if_stuck, complain
from citeground.model.errors import CitegroundError

_INTERRUPTED = 130
_BY_TASK = {
    "To check documents": ("check", "extract", "corpus"),
    "To answer from sources": ("search", "ask", "mcp"),
    "For research": ("graph", "eval", "pairs", "train"),
    "To run the service": ("serve", "users", "keys", "audit", "backup", "restore", "corrections"),
}
_MODULES = {name: name for names in _BY_TASK.values() for name in names} | {"eval": "evaluation"}
"""Each command's module, which holds it under the module's own name."""


class _Commands(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return getattr(import_module(f"{__package__}.{module}"), module) if module else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not ctx.resilient_parsing:
            meant = get_close_matches(args[0], _MODULES, 1) if "." not in args[0] else [f"check {args[0]}"]
            ctx.fail(f"there is no command {args[0]!r}" + "".join(f"; try `citeground {each}`" for each in meant))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, names in _BY_TASK.items():
            commands = ((name, command) for name in names if (command := self.get_command(ctx, name)))
            with formatter.section(task):
                formatter.write_dl([(f"{name:11}", command.get_short_help_str(200)) for name, command in commands])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="citeground", message="citeground %(version)s")
def _commands() -> None:
    """Catch hallucinated legal citations in briefs and LLM answers. It uses no network unless you ask.

    \b
    Examples:
      citeground check brief.pdf
      citeground check --help
    """


class _Notices(logging.Handler):
    """Says why the command is waiting."""

    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def main(arguments: list[str] | None = None) -> None:
    # On Windows a pipe has the locale's code page, which may lack Cyrillic.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    log = logging.getLogger("citeground")
    log.handlers = [_Notices()]
    log.setLevel(logging.INFO)
    try:
        status = _commands.main(arguments, prog_name="citeground", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = BAD_INPUT
    except click.UsageError as error:
        complain(" ".join(error.format_message().split()))
        complain(f"see `{error.ctx.command_path if error.ctx else 'citeground'} --help`")
        status = BAD_INPUT
    except CitegroundError as error:
        complain(str(error))
        status = BAD_INPUT
    except OSError as error:
        # Left to Python, a full disk would give a traceback and exit 1, which means that a citation was flagged.
        abandon_if_stuck(sys.stdout)
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
        status = BAD_INPUT
    except click.Abort:
        # Left to click, Ctrl-C would exit 1, which means that a citation was flagged.
        status = _INTERRUPTED
    sys.exit(status)
