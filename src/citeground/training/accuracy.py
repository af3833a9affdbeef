"""Score a model: how often it prefers the true text of a pair, and how well its free answers cite."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log1p
from statistics import fmean, stdev
from typing import Any

from citeground.evaluation.resampling import Resampler
from citeground.evaluation.responses import Response
from citeground.evaluation.scorer import Scorer
from citeground.evaluation.summary import summarise
from citeground.training.pair import Pair

ALL = "all"
_RUN = 4
_SHOWN = ("cg_pooled", "cp", "covered", "hallucinated", "density", "no_cite_share")


def figures(
    pairs: Sequence[Pair], base: Sequence[float], tuned: Mapping[int, Sequence[float]], beta: float
) -> list[dict[str, Any]]:
    """A row for all the pairs, for each country, and for each strategy within both. The numbers are `preferences`."""
    groups: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, pair in enumerate(pairs):
        for group in (ALL, ALL), (pair.jurisdiction, ALL), (ALL, pair.strategy), (pair.jurisdiction, pair.strategy):
            groups[group].append(place)
    rows = []
    for country, strategy in sorted(groups, key=lambda group: [(name != ALL, name) for name in group]):
        places = groups[country, strategy]
        own = {seed: [found[place] for place in places] for seed, found in tuned.items()}
        measured = _row([pairs[place].id for place in places], [base[place] for place in places], own, beta)
        rows.append({"jurisdiction": country, "strategy": strategy, "pairs": len(places), **measured})
    return rows


def over_seeds(values: Mapping[int, float | None]) -> dict[str, Any]:
    known = [value for value in values.values() if value is not None]
    return {"mean": fmean(known) if known else None, "sd": stdev(known) if len(known) > 1 else None, "seeds": values}


def _row(ids: list[str], base: list[float], tuned: Mapping[int, list[float]], beta: float) -> dict[str, Any]:
    """A tie is a miss. Pairs of one decision are not independent, so the interval resamples decisions."""
    margins = {seed: [beta * (new - old) for new, old in zip(own, base, strict=True)] for seed, own in tuned.items()}
    gains: defaultdict[str, list[float]] = defaultdict(list)
    for place, id in enumerate(ids):
        gains[id].append(fmean(own[place] > 0 for own in tuned.values()) - (base[place] > 0))
    [interval] = Resampler().intervals([[(sum(own), len(own))] for own in gains.values()])
    return {
        "decisions": len(gains),
        "base_accuracy": _share(base),
        "accuracy": over_seeds({seed: _share(own) for seed, own in tuned.items()}),
        "gain": {"mean": sum(map(sum, gains.values())) / len(ids), "interval": interval},
        "reward_accuracy": over_seeds({seed: _share(own) for seed, own in margins.items()}),
        "margin": over_seeds({seed: fmean(own) for seed, own in margins.items()}),
        "loss": over_seeds({seed: fmean(map(_loss, own)) for seed, own in margins.items()}),
    }


def _share(differences: Sequence[float]) -> float:
    return fmean(each > 0 for each in differences)


def _loss(margin: float) -> float:
    """Minus the log of the sigmoid, in a form that cannot overflow."""
    return max(-margin, 0) + log1p(exp(-abs(margin)))


def free_scores(responses: Sequence[Response], scorer: Scorer) -> dict[str, Any]:
    summary = summarise(scorer.score(responses), Resampler())
    found = {name: summary.figures[name] for name in _SHOWN}
    return {
        "responses": summary.responses,
        "citations": summary.citations,
        **{f"citations_{existence}": count for existence, count in summary.existence.items()},
        **{name: figure.value for name, figure in found.items()},
        "intervals": {name: figure.interval for name, figure in found.items()},
        "words": fmean(len(response.text.split()) for response in responses),
        "repetition": fmean(repetition(response.text) for response in responses),
    }


def repetition(text: str) -> float:
    """The share of its runs of four words that it has had before. A text too short for one has broken down too."""
    words = re.findall(r"\w+", text.lower())
    runs = [tuple(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)]
    return 1 - len(set(runs)) / len(runs) if runs else 1.0
