"""`citeground eval`, which scores responses, and `citeground eval run`, which collects them."""

from typing import Any

import click

from citeground.cli.evaluation.score import score


class _ScoreOrRun(click.Command):
    """Not a `click.Group`, which would take the first file for a command's name and end the options there."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args[:1] == ["run"]:
            from citeground.cli.evaluation.run import run

            return run.make_context(f"{info_name} run", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


evaluation = _ScoreOrRun("eval", callback=score.callback, params=score.params, help=score.help)
