"""`citeground pairs`."""

import os
from dataclasses import replace
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import write_result, write_results
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.graph.building.pool import MOST_WORKERS, cores
from citeground.graph.location import require_graph_extra
from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder, refuse_to_overwrite
from citeground.reports.as_json import as_json
from citeground.reports.tables import aligned
from citeground.training.pair import CORRECTION, SPLITS, as_json_lines, read_pairs

_BYTES_WORTH_WORKERS = 1_000_000
_CARD = "README.md"


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--output", "-o", type=Path, required=True, metavar="DIR", help="For the three splits and the data card.")
@click.option("--seed", type=Number(0), default=0, show_default=True)
@click.option("--per-decision", type=Number(1, 1000), default=1, show_default=True, help="The most pairs.")
@click.option(
    "--answers",
    type=Number(0, 1000),
    default=0,
    help="Also make up to this many pairs of whole answers from each decision. Needs a corpus with texts.",
)
@click.option(
    "--corrections", multiple=True, type=Path, metavar="FILE", help="The pairs.jsonl of `citeground corrections`."
)
@click.option("--workers", type=Number(1, MOST_WORKERS), help="Processes to use.  [default: one to a core]")
@options.corpus
@options.text_or_json
def pairs(
    inputs: tuple[str, ...],
    output: Path,
    seed: int,
    per_decision: int,
    answers: int,
    corrections: tuple[Path, ...],
    workers: int | None,
    corpus: Path | None,
    format: str,
) -> int:
    """Make preference pairs from decisions: a court's words, and the same with one citation spoiled.

    INPUT is as for `citeground graph build`. What cannot be read is named and skipped, and the status is then 1.

    \b
    Examples:
      citeground pairs decisions.jsonl.xz --output pairs
      citeground pairs decisions/ --answers 4 --corpus codes --output pairs
      citeground pairs decisions/ --per-decision 8 --corrections corrections/pairs.jsonl --output pairs
    """
    if not (inputs or corrections):
        raise click.UsageError("name the decisions to read, or give --corrections")
    require_graph_extra()
    from citeground.graph.building.inputs import find_inputs, shards_of
    from citeground.training.pairs.card import as_markdown, card_of, left_out
    from citeground.training.pairs.gathering import gather
    from citeground.training.pairs.making import Recipe, prepare_the_search
    from citeground.training.pairs.splitting import split

    CorpusFolder(corpus)
    recipe, found = Recipe(str(corpus) if corpus else None, seed, per_decision, answers), find_inputs(inputs)
    if answers:
        prepare_the_search(recipe)
    by_attorneys = [replace(pair, strategy=CORRECTION) for path in corrections for pair in read_pairs(path)]
    written = _prepare(output, [*filter(os.path.isfile, inputs), *corrections])
    found = [each for each in found if not (each.place.is_local and Path(each.place.path).resolve() in written)]
    size = sum(each.size for each in found)
    workers = workers or (cores() if size > _BYTES_WORTH_WORKERS else 1)
    with Watcher(is_quiet=size <= _BYTES_WORTH_WORKERS) as watcher:
        watcher.begin("making pairs", size)
        gathered = gather(shards_of(found, None, watcher.reject), recipe, workers, watcher.reject, watcher.advance)
    splits, boilerplate = split([*gathered.pairs, *by_attorneys], seed)
    card = card_of(splits, gathered, boilerplate, recipe, [each.name for each in (*map(Path, inputs), *corrections)])
    if not any(splits.values()):
        reasons = "; ".join(f"{count:,}: {why}" for why, count in gathered.skipped.items())
        raise CitegroundError(f"no pair could be made ({reasons or 'nothing was read'})")
    texts = {f"{name}.jsonl": as_json_lines(own) for name, own in splits.items()}
    write_results({_CARD: as_markdown(card), **texts}, output)
    table = aligned(["jurisdiction", "strategy", *SPLITS], [list(map(str, kind.values())) for kind in card["kinds"]])
    said = f"{table}\n{left_out(card)}Wrote {sum(card['pairs'].values()):,} pairs to {output}.\n"
    write_result(as_json(card | watcher.outcome) if format == "json" else said)
    return watcher.exit_status


def _prepare(output: Path, inputs: list[str | Path]) -> set[Path]:
    """The files that will be written. An earlier run's are written over, and no others."""
    from citeground.training.pairs.card import HEADING

    files = [output / _CARD, *(output / f"{name}.jsonl" for name in SPLITS)]
    for file in files:
        refuse_to_overwrite(file, inputs)
    try:
        is_ours = files[0].exists() and HEADING.encode() in files[0].read_bytes()
        if not is_ours and (held := [file.name for file in files if file.exists()]):
            raise CitegroundError(f"{output}: has a {held[0]} that would be replaced; name a new folder")
        make_folder(output)
    except OSError as error:
        raise CitegroundError(f"{output}: cannot be made ({error.strerror})") from error
    return {file.resolve() for file in files}
