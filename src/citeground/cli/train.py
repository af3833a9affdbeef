"""`citeground train`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from citeground.checks.checker import Checker
from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import complain, write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.graph.location import open_graph
from citeground.model.errors import CitegroundError
from citeground.model.extras import require
from citeground.model.files import make_folder
from citeground.reports.as_json import as_json
from citeground.training.pair import SPLITS, Pair, read_pairs
from citeground.training.plan import BEST_OF, METHODS, PRESETS

if TYPE_CHECKING:
    from citeground.evaluation.collecting.questions import Question

_SEEDS = 42, 123, 456
_ANY, _SOME = Number(0, 10**9), Number(1, 10**6)
_POSITIVE = Number(0, 1000, is_whole=False, is_open=True)


def _setting(name: str, kind: Any, help: str = "") -> Callable[[Any], Any]:
    """Its default is the preset's."""
    values = dict.fromkeys(str(getattr(plan, name.replace("-", "_"))) for plan in PRESETS.values())
    described = f"{help}  [default: {'; laptop: '.join(values)}]".strip()
    return click.option(f"--{name}", type=kind, metavar="NAME" if kind is str else None, help=described)


@click.command()
@click.argument("examples", metavar="PAIRS|QUESTIONS")
@click.option("--output", "-o", type=Path, required=True, metavar="DIR", help="For the adapters and the results.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="paper", show_default=True, help="Sets the rest.")
@click.option("--seed", "seeds", type=_ANY, multiple=True, help="May be repeated.  [default: 42, 123, 456]")
@_setting("model", str, "On the Hugging Face hub, or a folder.")
@_setting("method", click.Choice(METHODS))
@_setting("sft-epochs", Number(0, 1000, is_whole=False), "On the chosen texts, first.")
@_setting("epochs", _POSITIVE)
@_setting("learning-rate", _POSITIVE)
@_setting("beta", _POSITIVE)
@_setting("rank", _SOME, "LoRA's; its alpha is twice that.")
@_setting("batch", _SOME)
@_setting("accumulation", _SOME)
@_setting("context-tokens", _ANY, "Of the decision's words before the citation.")
@_setting("max-tokens", _SOME, "A longer pair is left out.")
@_setting("most-pairs", _ANY, "Or questions, to train on; 0 for all.")
@_setting("most-held-out", _ANY, "Of each held-out split; 0 for all.")
@_setting("questions", Number(0, 100), "Of each country, to answer freely.")
@_setting("answer-tokens", _SOME)
@_setting("samples", Number(1, 1000), "For best-of: answers to each question.")
@_setting("sources", Number(1, 20), "For best-of: to retrieve for each question.")
@_setting("source-words", _SOME, "For best-of: of each source.")
@options.corpus
@options.graph
@options.text_or_json
def train(
    examples: str,
    output: Path,
    preset: str,
    seeds: tuple[int, ...],
    corpus: Path | None,
    graph: str | None,
    format: str,
    **settings: Any,
) -> int:
    """Train LoRA adapters on a folder from `citeground pairs`, and compare each with the untrained model.

    With --method best-of, give a table of questions, or the shipped set ua or us. The model answers each several times
    from the corpus's texts, and is tuned on its best answers.

    It downloads the model if need be, and uses a CUDA GPU if there is one. If it is stopped, run it again to resume.

    \b
    Examples:
      citeground train pairs --preset laptop --output tuned
      citeground train pairs --method orpo --sft-epochs 1 --seed 42 --output tuned
      citeground train questions.csv --method best-of --preset laptop --output tuned
    """
    chosen = {name: value for name, value in settings.items() if value is not None}
    plan = replace(PRESETS[preset], **chosen)
    if unused := chosen.keys() - plan.settings.keys():
        raise CitegroundError(f"--{min(unused).replace('_', '-')} does not apply to --method {plan.method}")
    given = _questions(examples) if plan.method == BEST_OF else _splits(Path(examples))
    require("train", "training", "filelock", "matplotlib", "peft", "scipy", "trl")
    from filelock import FileLock, Timeout

    from citeground.evaluation.scorer import Scorer
    from citeground.training.best_of import BestOf
    from citeground.training.models import HAS_A_GPU
    from citeground.training.run import Run
    from citeground.training.showing import as_text, best_of_as_text

    if plan.model == PRESETS["paper"].model and not HAS_A_GPU:
        raise CitegroundError(
            f"{plan.model} needs a CUDA GPU, and there is none; try --preset laptop, or another --model"
        )
    folder, checker = CorpusFolder(corpus), Checker(corpus=corpus)
    scorer = Scorer(checker, folder, open_graph(graph, folder), k=0)
    distinct = list(dict.fromkeys(seeds or _SEEDS))
    try:
        make_folder(output)
        with FileLock(output / ".lock", timeout=0), Watcher() as watcher:
            if isinstance(given, list):
                results, shown = BestOf(plan, output, checker, watcher).results(given, distinct), best_of_as_text
            else:
                results, shown = Run(plan, output, scorer, watcher).results(given, distinct), as_text
    except Timeout:
        raise CitegroundError(f"{output}: another run is writing there") from None
    except OSError as error:
        raise CitegroundError(f"{error.filename or output}: cannot be written ({error.strerror})") from error
    write_result(as_json(results) if format == "json" else shown(results))
    complain(f"the adapters, results.json and convergence.png are in {output}")
    return 0


def _splits(pairs: Path) -> dict[str, list[Pair]]:
    if not (pairs / f"{SPLITS[0]}.jsonl").exists():
        fault = f"has no {SPLITS[0]}.jsonl" if pairs.is_dir() else "is not a folder"
        raise CitegroundError(f"{pairs}: {fault}; make the folder with `citeground pairs`")
    splits = {name: list(read_pairs(pairs / f"{name}.jsonl")) for name in SPLITS}
    if not splits[SPLITS[0]]:
        raise CitegroundError(f"{pairs / SPLITS[0]}.jsonl: has no pairs")
    return splits


def _questions(name: str) -> "list[Question]":
    from citeground.evaluation.collecting.questions import SETS, questions_in

    if name not in SETS and Path(name).is_dir():
        raise CitegroundError(f"{name}: is a folder; --method best-of takes a table of questions, or ua or us")
    return questions_in(name)
