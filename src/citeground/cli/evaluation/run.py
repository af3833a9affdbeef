"""`citeground eval run`."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import FLAGGED, complain, write_result
from citeground.cli.progress import Watcher
from citeground.evaluation.collecting.collection import Collection, Tally, tally
from citeground.evaluation.collecting.ledger import open_ledger
from citeground.evaluation.collecting.questions import SETS, questions_in
from citeground.evaluation.collecting.system import System
from citeground.llm.client import Chat
from citeground.llm.endpoint import configured_endpoint
from citeground.llm.retrying import Patience
from citeground.model.files import refuse_to_overwrite
from citeground.reports.as_json import as_json
from citeground.reports.terminal import printable

_LONGEST_WAIT = 600
_LONGEST_NAME = 200


def _names(_context: click.Context, _option: click.Parameter, written: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in written]
    if not all(0 < len(name) <= _LONGEST_NAME and name.isprintable() for name in names):
        raise click.BadParameter(f"must be a name of 1 to {_LONGEST_NAME} printable characters")
    return names


@click.command()
@click.argument("questions", default="ua")
@click.option("--output", "-o", type=Path, required=True, metavar="PATH", help="The .jsonl file to write or add to.")
@click.option(
    "--model", "models", multiple=True, callback=_names, metavar="NAME",
    help="Repeat it for several.  [default: $CITEGROUND_LLM_MODEL]",
)  # fmt: skip
@click.option(
    "--system", "names", multiple=True, callback=_names, metavar="NAME",
    help="What to call each model in the results.  [default: its own name]",
)  # fmt: skip
@click.option("--system-prompt", metavar="TEXT", help='"" for none.  [default: one that demands citations]')
@click.option("--temperature", type=Number(0, 2, is_whole=False), default=0.3, show_default=True)
@click.option("--max-tokens", type=Number(1), help="Of each answer.  [default: the service's]")
@click.option("--concurrency", type=Number(1, 64), default=4, show_default=True, help="Questions at a time.")
@click.option("--retries", type=Number(0, 20), default=6, show_default=True, help="For each question.")
@click.option("--limit", "-n", type=Number(1), help="Ask only the first N questions.")
@options.text_or_json
def run(
    questions: str,
    output: Path,
    models: list[str],
    names: list[str],
    system_prompt: str | None,
    temperature: float,
    max_tokens: int | None,
    concurrency: int,
    retries: int,
    limit: int | None,
    format: str,
) -> int:
    """Put questions to chat models, and keep the responses for `citeground eval`.

    QUESTIONS is ua (100 Ukrainian questions, the default), us (50), or a table with a query column, and id, domain
    and date if you like. They are sent to $CITEGROUND_LLM_URL, which is an OpenAI-compatible address or "bedrock".
    Run it again to ask what is still unanswered. Exits 1 when a question failed, and 2 when it could not go on.

    \b
    Examples:
      citeground eval run us --model small --model large --output responses.jsonl
      citeground eval run questions.csv --limit 5 --output trial.jsonl
    """
    if system_prompt and system_prompt != system_prompt.encode(errors="replace").decode():
        raise click.BadParameter("is not valid text; give it in UTF-8", param_hint="'--system-prompt'")
    refuse_to_overwrite(output, [] if questions in SETS else [questions])
    asked = questions_in(questions)[:limit]
    endpoints = [configured_endpoint(model) for model in models] or [configured_endpoint()]
    is_named, names = bool(names), names or [endpoint.model for endpoint in endpoints]
    if not len(set(names)) == len(names) == len(endpoints):
        raise click.UsageError("give each --model a --system name of its own, or give none and repeat no model")
    patience = Patience(retries=retries, longest_wait=_LONGEST_WAIT)
    systems = [
        System(
            name=name,
            chat=Chat(at, patience),
            temperature=temperature,
            max_tokens=max_tokens,
            prompt=system_prompt,
            is_named=is_named,
        )
        for name, at in zip(names, endpoints, strict=True)
    ]
    with open_ledger(output) as ledger, Watcher() as watcher:
        before = set(ledger.rows)
        try:
            failures = Collection(systems, asked, ledger).run(concurrency, watcher)
        except KeyboardInterrupt:
            complain("interrupted; what was answered is kept, and the same command asks the rest")
            raise
    tallies = [tally(name, asked, ledger, before, failures) for name in names]
    is_whole = all(each.answered == each.questions for each in tallies)
    if format == "json":
        summary = {"output": str(output), "systems": [*map(asdict, tallies)], "failures": [*map(asdict, failures)]}
        write_result(as_json(summary))
    else:
        advice = f"Score them: citeground eval {shlex.quote(str(output))}" if is_whole else "Run it again for the rest."
        lines = [*(line for each in tallies for line in _in_words(each)), advice]
        write_result("".join(f"{printable(line)}\n" for line in lines))
    return 0 if is_whole else FLAGGED


def _in_words(counts: Tally) -> Iterator[str]:
    others = {
        "failed": counts.failed,
        "not asked": counts.not_asked,
        "cut short by the token limit": counts.truncated,
        "stopped by a content filter": counts.filtered,
        "at the model's own temperature, since it refused yours": counts.without_temperature,
    }
    rest = "".join(f", {count} {what}" for what, count in others.items() if count)
    yield f"{counts.system}: {counts.answered} of {counts.questions} answered ({counts.new} in this run){rest}."
    if len(counts.models) > 1:
        yield f"{counts.system}: more than one version answered: {', '.join(counts.models)}."
