"""`citeground ask`."""

import sys
import textwrap
from datetime import date
from pathlib import Path

import click

from citeground import api
from citeground.answering.asking import MOST_SOURCES
from citeground.answering.draft import Status
from citeground.answering.showing import draft_fields
from citeground.checks.checker import Checker
from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import BAD_INPUT, FLAGGED, line_width, write_result
from citeground.cli.progress import Watcher
from citeground.guard.guard import Guard
from citeground.reports.as_json import as_json
from citeground.reports.terminal import printable

_EXIT = {Status.REFUSED: FLAGGED, Status.BLOCKED: FLAGGED, Status.FAILED: BAD_INPUT}


@click.command()
@click.argument("words", metavar="QUESTION...", nargs=-1, required=True)
@options.jurisdiction
@options.since
@options.until
@options.as_of
@click.option("--forum", metavar="COURT", help='The court it is for, as in "S.D.N.Y.", to tell which sources bind.')
@click.option("--include-bad-law", is_flag=True, help="Mark what is not law on the --as-of date, and keep it.")
@click.option("--limit", "-n", type=Number(1, MOST_SOURCES), default=5, show_default=True, help="Sources.")
@click.option("--policy", default="strict", show_default=True, metavar="NAME", help="strict, advisory or a TOML file.")
@click.option("--events", type=Path, metavar="PATH", help="Add this answer's event to a JSON Lines file.")
@click.option("--local-model", metavar="MODEL", help="Answer with this model here; it can cite only the sources.")
@options.corpus
@options.graph
@options.text_or_json
def ask(
    words: tuple[str, ...],
    jurisdiction: str | None,
    since: date | None,
    until: date | None,
    as_of: date,
    forum: str | None,
    include_bad_law: bool,
    limit: int,
    policy: str,
    events: Path | None,
    local_model: str | None,
    corpus: Path | None,
    graph: str | None,
    format: str,
) -> int:
    """Answer a question from the texts of your corpus and graph, and check the answer.

    The question and the passages are sent to $CITEGROUND_LLM_URL. With none, it prints the sources alone.
    With --local-model, a folder or a name on the Hugging Face Hub, they are sent nowhere.
    Exits 0 with an answer or sources, 1 when it refuses or withholds the answer, and 2 when the model fails.

    \b
    Examples:
      citeground ask "When must a buyer give notice of a defect?" --jurisdiction us
      citeground ask "Протягом якого строку приймають спадщину?" --policy advisory
    """
    checker = Checker(corpus=corpus, graph=graph)
    guard = Guard(policy, checker=checker, sink=events)
    with Watcher() as watcher:
        checker.engine.search(watcher)
    draft = api.ask(
        " ".join(words),
        guard=guard,
        jurisdiction=jurisdiction,
        since=since,
        until=until,
        as_of=as_of,
        forum=forum,
        include_bad_law=include_bad_law,
        limit=limit,
        local_model=local_model,
    )
    write_result(as_json(draft_fields(draft)) if format == "json" else _wrapped(draft.text))
    return _EXIT.get(draft.status, 0)


def _wrapped(text: str) -> str:
    width = max(line_width(sys.stdout.isatty()), 40)
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    lines = []
    for line in text.splitlines():
        wrapper.subsequent_indent = " " * (2 if line.startswith("- ") else len(line) - len(line.lstrip(" ")))
        lines.append(wrapper.fill(printable(line)))
    return "\n".join(lines) + "\n"
