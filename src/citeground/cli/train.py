"""`citeground train`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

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
from citeground.training.pair import SPLITS, read_pairs
from citeground.training.plan import METHODS, PRESETS

_SEEDS = 42, 123, 456
_ANY, _SOME = Number(0, 10**9), Number(1, 10**6)
_POSITIVE = Number(0, 1000, is_whole=False, is_open=True)


def _setting(name: str, kind: Any, help: str = "") -> Callable[[Any], Any]:
    """Its default is the preset's."""
    values = dict.fromkeys(str(getattr(plan, name.replace("-", "_"))) for plan in PRESETS.values())
    described = f"{help}  [default: {'; laptop: '.join(values)}]".strip()
    return click.option(f"--{name}", type=kind, metavar="NAME" if kind is str else None, help=described)


@click.command()
@click.argument("pairs", type=click.Path(exists=True, file_okay=False, path_type=Path))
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
@_setting("most-pairs", _ANY, "To train on; 0 for all.")
@_setting("most-held-out", _ANY, "Of each held-out split; 0 for all.")
@_setting("questions", Number(0, 100), "Of each country, to answer freely.")
@_setting("answer-tokens", _SOME)
@options.corpus
@options.graph
@options.text_or_json
def train(
    pairs: Path,
    output: Path,
    preset: str,
    seeds: tuple[int, ...],
    corpus: Path | None,
    graph: str | None,
    format: str,
    **settings: Any,
) -> int:
    """Train LoRA adapters on a folder from `citeground pairs`, and compare each with the untrained model.

    It downloads the model if need be, and uses a CUDA GPU if there is one. If it is stopped, run it again to resume.

    \b
    Examples:
      citeground train pairs --preset laptop --output tuned
      citeground train pairs --method orpo --sft-epochs 1 --seed 42 --output tuned
    """
    plan = replace(PRESETS[preset], **{name: value for name, value in settings.items() if value is not None})
    if not (pairs / f"{SPLITS[0]}.jsonl").exists():
        raise CitegroundError(f"{pairs}: has no {SPLITS[0]}.jsonl; make the folder with `citeground pairs`")
    splits = {name: list(read_pairs(pairs / f"{name}.jsonl")) for name in SPLITS}
    if not splits[SPLITS[0]]:
        raise CitegroundError(f"{pairs / SPLITS[0]}.jsonl: has no pairs")
    require("train", "training", "filelock", "matplotlib", "peft", "scipy", "trl")
    from filelock import FileLock, Timeout

    from citeground.evaluation.scorer import Scorer
    from citeground.training.models import HAS_A_GPU
    from citeground.training.run import Run
    from citeground.training.showing import as_text

    if plan.model == PRESETS["paper"].model and not HAS_A_GPU:
        raise CitegroundError(
            f"{plan.model} needs a CUDA GPU, and there is none; try --preset laptop, or another --model"
        )
    folder = CorpusFolder(corpus)
    scorer = Scorer(Checker(corpus=corpus), folder, open_graph(graph, folder), k=0)
    try:
        make_folder(output)
        with FileLock(output / ".lock", timeout=0), Watcher() as watcher:
            results = Run(plan, output, scorer, watcher).results(splits, list(dict.fromkeys(seeds or _SEEDS)))
    except Timeout:
        raise CitegroundError(f"{output}: another run is writing there") from None
    except OSError as error:
        raise CitegroundError(f"{error.filename or output}: cannot be written ({error.strerror})") from error
    write_result(as_json(results) if format == "json" else as_text(results))
    complain(f"the adapters, results.json and convergence.png are in {output}")
    return 0
