"""`citeground eval RESPONSES`."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from citeground.checks.attribution.judges.choosing import JUDGES
from citeground.checks.checker import Checker
from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import BAD_INPUT, FLAGGED, FORMAT_OF_SUFFIX, check_output, complain, write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.evaluation.gate import Threshold
from citeground.evaluation.output.as_csv import LEVELS, render_csv
from citeground.evaluation.responses import Reject, Response, read_responses
from citeground.evaluation.scorer import SIMILAR_DECISIONS, Scorer
from citeground.graph.location import open_graph
from citeground.jurisdictions.forums import forum_named
from citeground.model.errors import CitegroundError
from citeground.model.extras import require
from citeground.reports import ReportFormat

if TYPE_CHECKING:
    from citeground.evaluation.results import Results

_NEVER_A_REPORT = (".jsonl", ".ndjson", ".parquet", ".xlsx", ".gz", ".xz", ".pdf", ".docx")
_MOST_RESAMPLES = 100_000


def _thresholds(_context: click.Context, option: click.Parameter, written: tuple[str, ...]) -> list[Threshold]:
    try:
        return [Threshold.parse("min" if option.name == "floors" else "max", each) for each in written]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("files", metavar="RESPONSES...", nargs=-1, required=True, type=Path)
@options.as_of
@options.corpus
@options.graph
@click.option("--graph-only", is_flag=True, help="CP asks the graph alone, and not the legislation.")
@click.option(
    "--similar",
    "-k",
    type=Number(0),
    default=SIMILAR_DECISIONS,
    metavar="K",
    help=f"How many decisions like the query CR looks at; 0 leaves CR out.  [default: {SIMILAR_DECISIONS}]",
)
@click.option("--forum", metavar="COURT", help="The court that the responses are for, for the jurisdiction rate.")
@options.online
@click.option("--support", type=click.Choice(JUDGES), help="Judge support for each claim, as `check` does.")
@click.option("--min", "floors", multiple=True, callback=_thresholds, metavar="NAME=X", help="Fail under it: cg=0.9.")
@click.option("--max", "caps", multiple=True, callback=_thresholds, metavar="NAME=X", help="Fail over it: stale=0.05.")
@click.option("--seed", type=Number(0), default=0, help="Of the resampling.  [default: 0]")
@click.option(
    "--resamples",
    type=Number(100, _MOST_RESAMPLES),
    default=2000,
    help="For each interval.  [default: 2000]",
)
@click.option(
    "--format", type=click.Choice(list(map(str, ReportFormat))), help="[default: by the suffix of --output, or text]"
)
@click.option("--level", type=click.Choice(LEVELS), help="What a row of CSV is.  [default: system]")
@click.option("--output", "-o", type=Path, metavar="PATH", help="Write the report to this file.")
def score(
    files: tuple[Path, ...],
    as_of: date,
    corpus: Path | None,
    graph: str | None,
    graph_only: bool,
    similar: int,
    forum: str | None,
    online: bool,
    support: str | None,
    floors: list[Threshold],
    caps: list[Threshold],
    seed: int,
    resamples: int,
    format: str | None,
    level: str | None,
    output: Path | None,
) -> int:
    """Score the citations in models' responses. `citeground eval run` collects responses; see its --help.

    RESPONSES are JSON Lines, CSV, xlsx or Parquet files with the columns system, query and response, and optionally
    domain and date (else --as-of). Exits 1 when a --min or --max is missed, and 2 when a row cannot be read.

    \b
    Examples:
      citeground eval responses.jsonl
      citeground eval responses.jsonl --output report.html
      citeground eval responses.jsonl --max fabricated.responses=0.02 --min covered.responses=0.8
    """
    if output:
        check_output(output, [*files, options.graph_folder(corpus, graph)])
    format = _format(format, level, output)
    require("eval", "scoring responses", "numpy", "scipy", *["matplotlib"] * (format == "html"))
    from citeground.evaluation.resampling import Resampler
    from citeground.evaluation.results import evaluate

    if forum is not None:
        forum_named(forum)
    checker, folder = (
        Checker(corpus=corpus, online=online, support=support),
        CorpusFolder(corpus, will_be_written=online),
    )
    if not (opened := open_graph(graph, folder)) and graph_only:
        raise CitegroundError("--graph-only needs a graph: name one with --graph, or run `citeground graph build`")
    rows = list(read_responses({path.resolve(): path for path in files}.values(), as_of))
    with Watcher(is_quiet=True) as watcher:
        for reject in (row for row in rows if isinstance(row, Reject)):
            watcher.reject(reject.place, reject.cause)
        if not any(isinstance(row, Response) for row in rows):
            raise CitegroundError("no row could be read, so nothing was scored")
        scorer = Scorer(checker, folder, opened, k=similar, graph_only=graph_only, forum=forum, progress=watcher)
        results = evaluate(rows, scorer, Resampler(seed, resamples), [*floors, *caps])
    write_result(_render(results, format, level), output)
    for miss in results.misses if output or format != "text" else ():
        complain(str(miss))
    if output:
        complain(f"the report is in {output}")
    return BAD_INPUT if results.rejects else FLAGGED if results.misses else 0


def _format(asked: str | None, level: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix in _NEVER_A_REPORT:
        raise CitegroundError(f"{output}: a report is text, JSON, CSV or HTML; name it so, as in report.html")
    format = asked or FORMAT_OF_SUFFIX.get(suffix, "csv" if level else "text")
    if level and format != "csv":
        raise CitegroundError("--level chooses the rows of CSV; drop it, or ask for --format csv")
    return format


def _render(results: "Results", format: str, level: str | None) -> str:
    from citeground.evaluation.output.as_json import render_json
    from citeground.evaluation.output.as_text import render_text

    if format == "html":
        from citeground.evaluation.output.as_html import render_html

        return render_html(results)
    if format == "csv":
        return render_csv(results, level or LEVELS[0])
    return render_json(results) if format == "json" else render_text(results)
