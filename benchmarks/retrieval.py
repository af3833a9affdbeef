"""Find a decision's authorities from a masked stretch of it, through the other decisions that are most like it.

Decisions are dealt alternately into a half that settings were chosen on and a half that is reported.
Intervals are 95%, by a bootstrap over decisions.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from math import log
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

from benchmarks.masked_decisions import Decision, american, ukrainian
from citeground.retrieval import index_writing
from citeground.retrieval.entry import Entry, EntryKind, Part, Scope
from citeground.retrieval.index import Index
from citeground.retrieval.models import DEFAULT_MODEL, Embedder
from citeground.retrieval.ranking import Place, Ranking
from citeground.retrieval.vectors import Vectors

TUNED, REPORTED = 0, 1
_WORD = re.compile(r"[^\W_]+")
_VOTERS, _AT = 20, 10
# Embedding all of them would take half an hour for each model.
_AMERICAN_POOL = 500

Order = Callable[[str, Decision], Sequence[Decision]]


class Pool:
    """Decisions in the product's own index. An order never holds the decision that its question was cut from."""

    def __init__(self, decisions: Sequence[Decision], folder: Path) -> None:
        self.decisions = decisions
        entries = [Entry(ref=d.id, kind=EntryKind.DECISION, record=d.id, text=d.text, source="") for d in decisions]
        index_writing.update(folder / "pool.sqlite", "", [Part("all", len(entries), lambda: entries)], "", None)
        self.index = Index(folder / "pool.sqlite")
        by_id = {decision.id: decision for decision in decisions}
        self._at = {row: by_id[ref] for row, ref in self.index.rows("SELECT id, ref FROM entry")}

    def asked(self, half: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.can_be_asked][half::2]

    def ranking(self, question: str, vectors: Vectors | None = None) -> Ranking:
        return Ranking([self.index], question, Scope(), vectors)

    def others(self, *left_out: Decision) -> Callable[[Iterator[Place]], Iterator[Place]]:
        return lambda places: (place for place in places if self._at[place.row] not in left_out)

    def at(self, places: Sequence[Place]) -> list[Decision]:
        return [self._at[place.row] for place in places]

    def order(self, vectors: Vectors | None = None, most: int = _VOTERS) -> Order:
        return lambda question, asker: self.at(self.ranking(question, vectors).best(most, self.others(asker)))

    def by_meaning(self, vectors: Vectors) -> Order:
        def order(question: str, asker: Decision) -> list[Decision]:
            return self.at(list(islice(self.others(asker)(self.ranking(question, vectors).by_meaning()), _VOTERS)))

        return order

    def embedded(self, model: str) -> Vectors:
        vectors = Vectors(Embedder(model, may_download=True))
        vectors.update(self.index, "", None)
        return vectors


@contextmanager
def pool_of(decisions: Sequence[Decision]) -> Iterator[Pool]:
    with TemporaryDirectory() as folder:
        yield Pool(decisions, Path(folder))


def of_ukrainian_decisions(data: Path) -> dict[str, object]:
    return _compared(ukrainian(data), 4, [DEFAULT_MODEL, "FacebookAI/xlm-roberta-base"])


def of_us_opinions(data: Path) -> dict[str, object]:
    return _compared(american(data)[-_AMERICAN_POOL:], 1, [DEFAULT_MODEL, "sentence-transformers/all-MiniLM-L6-v2"])


def of_all_us_opinions(data: Path) -> dict[str, object]:
    return _compared(american(data), 1, [], every=2)


def _compared(
    decisions: Sequence[Decision], questions: int, models: Sequence[str], every: int = 1
) -> dict[str, object]:
    """Recall at 10 of each method, and its gain on BM25 without and with word forms."""
    with pool_of(decisions) as pool:
        asked = pool.asked(REPORTED)[::every]
        found = {
            "most cited": _of_the_most_cited(decisions, asked),
            "plain BM25": recalls(plain_bm25(decisions), asked, questions),
            "BM25": recalls(pool.order(), asked, questions),
        }
        for model in models:
            vectors = pool.embedded(model)
            found[model] = recalls(pool.by_meaning(vectors), asked, questions)
            found[f"fused with {model}"] = recalls(pool.order(vectors), asked, questions)
    figures: dict[str, object] = {"decisions": len(decisions), "asked": len(asked), "questions": len(asked) * questions}
    for method, own in found.items():
        gains = {f"over {base}": difference(own, found[base]) for base in ("plain BM25", "BM25") if base != method}
        figures[method] = {"recall at 10": with_interval(own), **gains}
    return figures


def recalls(order: Order, asked: Sequence[Decision], questions: int) -> list[float]:
    return [fmean(_recall(_voted(order(each, d)), d) for each in d.questions(questions)) for d in asked]


def _voted(neighbours: Sequence[Decision]) -> Counter[str]:
    """Each votes for itself and for what it cites, the nearer with more weight."""
    votes: Counter[str] = Counter()
    for rank, neighbour in enumerate(neighbours, 1):
        for key in filter(None, (neighbour.own, *neighbour.cites)):
            votes[key] += 1 / (rank + 1)
    return votes


def _recall(votes: Counter[str], asker: Decision) -> float:
    best = [key for key, _ in votes.most_common(_AT + 1) if key != asker.own][:_AT]
    return len(set(best).intersection(asker.cites)) / len(asker.cites)


def _of_the_most_cited(decisions: Sequence[Decision], asked: Sequence[Decision]) -> list[float]:
    everyone = Counter(key for decision in decisions for key in decision.cites)
    return [_recall(everyone - Counter(decision.cites), decision) for decision in asked]


def plain_bm25(decisions: Sequence[Decision]) -> Order:
    """FTS5's formula over every word as it is written. FTS5 itself takes seconds for a question with "the" in it."""
    counts = [Counter(_WORD.findall(decision.text.lower())) for decision in decisions]
    usual = fmean(own.total() for own in counts)
    postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    for row, own in enumerate(counts):
        damping = 1.2 * (0.25 + 0.75 * own.total() / usual)
        for word, times in own.items():
            postings[word].append((row, times / (times + damping)))

    def order(question: str, asker: Decision) -> list[Decision]:
        scores: Counter[int] = Counter()
        for held in (postings.get(word, ()) for word in _WORD.findall(question.lower())):
            if (rarity := log((len(decisions) - len(held) + 0.5) / (len(held) + 0.5))) > 0:
                for row, frequency in held:
                    scores[row] += rarity * frequency
        return [decisions[row] for row, _ in scores.most_common(_VOTERS + 1) if decisions[row] is not asker][:_VOTERS]

    return order


def difference(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return with_interval([this - that for this, that in zip(these, those, strict=True)])


def with_interval(values: Sequence[float]) -> list[float]:
    """The mean, and its lower and upper bound."""
    chance = random.Random(0)
    cuts = quantiles((fmean(chance.choices(values, k=len(values))) for _ in range(2000)), n=40)
    return [round(figure, 3) for figure in (fmean(values), cuts[0], cuts[-1])]
