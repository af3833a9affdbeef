"""Can the chosen text be told from the rejected by its length and digits alone, or by its words with no context?"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from citeground.training.pair import SPLITS, Pair, evenly, read_pairs
from citeground.training.plan import PRESETS


class Score(NamedTuple):
    accuracy: float
    pairs: int
    """How many held-out pairs it rests on."""


def _sizes(first: str, second: str) -> list[int]:
    """Seeing both texts at once is the strongest form of the shortcut."""
    ours, theirs = ([len(text), sum(map(str.isdecimal, text))] for text in (first, second))
    return [*ours, *(one - other for one, other in zip(ours, theirs, strict=True))]


def _words(first: str, second: str) -> Counter[str]:
    (counts := Counter(re.findall(r"[\w-]+", first))).subtract(re.findall(r"[\w-]+", second))
    return counts


def _scores(model: Any, features: Callable[[str, str], Any], train: Sequence[Pair], test: Sequence[Pair]) -> Any:
    def rows(pairs: Sequence[Pair]) -> tuple[list[Any], list[int]]:
        orders = (texts for pair in pairs for texts in ((pair.chosen, pair.rejected), (pair.rejected, pair.chosen)))
        return [features(*texts) for texts in orders], [1, 0] * len(pairs)

    model.fit(*rows(train))
    groups: dict[str, list[Pair]] = {}
    for pair in test:
        for group in "all", pair.jurisdiction, f"{pair.jurisdiction} {pair.strategy}":
            groups.setdefault(group, []).append(pair)
    return {group: Score(round(model.score(*rows(own)), 3), len(own)) for group, own in sorted(groups.items())}


def _splits(folder: Path) -> list[list[Pair]]:
    return [list(read_pairs(folder / f"{name}.jsonl")) for name in SPLITS]


def accuracy(folder: Path) -> dict[str, Score]:
    """Gradient-boosted trees, fitted on the training split and scored on the other two."""
    train, validation, test = _splits(folder)
    return _scores(HistGradientBoostingClassifier(random_state=0), _sizes, train, validation + test)


def by_words(folder: Path, most_pairs: int = 0, most_held_out: int = 0) -> dict[str, Score]:
    """Logistic regression, which can learn what courts often cite but never reads the prompt. On the test split."""
    train, _, test = _splits(folder)
    model = make_pipeline(DictVectorizer(), LogisticRegression(fit_intercept=False))
    return _scores(model, _words, evenly(train, most_pairs), evenly(test, most_held_out))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shortcuts", description=__doc__)
    parser.add_argument("pairs", type=Path, help="a folder from citeground pairs")
    folder, laptop = parser.parse_args().pairs, PRESETS["laptop"]
    for name, scores in {
        "length and digits": accuracy(folder),
        "words": by_words(folder),
        "words, on the laptop's subsets": by_words(folder, laptop.most_pairs, laptop.most_held_out),
    }.items():
        print(json.dumps({name: {group: score._asdict() for group, score in scores.items()}}))
