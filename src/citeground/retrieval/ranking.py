"""Order the entries of several indexes for a question: by BM25 and, if they are embedded, by meaning too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from itertools import accumulate, islice
from math import log
from typing import TYPE_CHECKING, NamedTuple

from citeground.retrieval.articles import scored_articles
from citeground.retrieval.entry import Scope
from citeground.retrieval.index import Index
from citeground.retrieval.lay_words import Reading
from citeground.retrieval.word_forms import AS_WRITTEN, index_words

if TYPE_CHECKING:
    from citeground.retrieval.vectors import Vectors

LONGEST_QUESTION = 20_000
_MOST_WORDS = 128
# Time goes on the entries that have a word. So in a large index, a long question loses its commonest words.
_MOST_MATCHES = 400_000
_FUSED_DEPTH = 100
_RANK_OFFSET = 10
MEANING_WEIGHT = 0.75
"""That of a place in the order by meaning, where one in the order by words has 1."""


class Place(NamedTuple):
    shelf: int
    """Which of the indexes."""
    row: int


class Ranking:
    """Use it while the indexes are held still."""

    def __init__(
        self,
        indexes: Sequence[Index],
        question: str,
        scope: Scope,
        vectors: "Vectors | None",
        reading: Reading | None = None,
    ) -> None:
        """With a `reading` of the question, Ukrainian articles are scored by that, and not by BM25 alone."""
        self._indexes, self._scope, self._vectors = indexes, scope, vectors
        question = question[:LONGEST_QUESTION]
        self._scores = _bm25(indexes, index_words(question), scope)
        self._articles = scored_articles(indexes, reading, scope) if reading else [{} for _ in indexes]
        for scores, articles in zip(self._scores, self._articles, strict=True):
            scores.update({row: article.score for row, article in articles.items()})
        self._meaning = vectors.of(question) if vectors and any(map(str.isalnum, question)) else None

    def score(self, place: Place) -> float:
        """From 0 to 1: its BM25, as a share of the most that the question's words allow."""
        return self._scores[place.shelf].get(place.row, 0.0)

    def fit(self, place: Place) -> float | None:
        """From 0 to 1, for an article that was read: how likely it is to answer."""
        article = self._articles[place.shelf].get(place.row)
        return article.fit if article else None

    def similarity(self, place: Place) -> float | None:
        if not self._vectors or self._meaning is None:
            return None
        return self._vectors.similarity(self._indexes[place.shelf], place.row, self._meaning)

    def best(self, most: int, sift: Callable[[Iterable[Place]], Iterable[Place]] = iter) -> list[Place]:
        """`sift` leaves out, or exchanges, places of an order before any is counted."""
        if self._meaning is None:
            return list(islice(sift(self.by_words()), most))
        depth = max(most, _FUSED_DEPTH)
        by_words, by_meaning = (list(islice(sift(order), depth)) for order in (self.by_words(), self.by_meaning()))
        return list(islice(sift(fused(by_words, by_meaning)), most))

    def by_words(self) -> Iterator[Place]:
        orders = [_in_order(shelf, scores) for shelf, scores in enumerate(self._scores)]
        return (place for _, place in merge(*orders))

    def by_meaning(self) -> Iterator[Place]:
        return (place for _, place in merge(*map(self._nearest, range(len(self._indexes)))))

    def _nearest(self, shelf: int) -> Iterator[tuple[float, Place]]:
        if self._vectors:
            for distance, row in self._vectors.nearest(self._indexes[shelf], self._meaning, self._scope):
                yield distance, Place(shelf, row)


def fused(by_words: Sequence[Place], by_meaning: Sequence[Place], weight: float = MEANING_WEIGHT) -> list[Place]:
    """Reciprocal rank fusion. It reads only the orders, since each model has its own scale of similarity."""
    votes: dict[Place, float] = {}
    for order, vote in (by_words, 1.0), (by_meaning, weight):
        for rank, place in enumerate(order, 1):
            votes[place] = votes.get(place, 0.0) + vote / (_RANK_OFFSET + rank)
    return sorted(votes, key=votes.__getitem__, reverse=True)


def _in_order(shelf: int, scores: dict[int, float]) -> Iterator[tuple[float, Place]]:
    return ((-scores[row], Place(shelf, row)) for row in sorted(scores, key=scores.__getitem__, reverse=True))


def _bm25(indexes: Sequence[Index], words: Sequence[str], scope: Scope) -> list[dict[int, float]]:
    """Rarity is judged over all the indexes. A word that none has in any form counts against every score."""
    times = Counter(words)
    having = [{word: index.having(word) for word in times} for index in indexes]
    size = sum(index.size for index in indexes)
    held = {word: sum(counts[word] for counts in having) for word in times}
    weights = {word: (1 + log(times[word])) * log((size + 1) / (max(held[word], 1) + 0.5)) for word in times}
    whole = sum(weight for word, weight in weights.items() if held[word] or not word.endswith(AS_WRITTEN))
    chosen = sorted(filter(held.__getitem__, times), key=weights.__getitem__, reverse=True)[:_MOST_WORDS]
    spent = accumulate((held[word] for word in chosen), initial=0)
    chosen = [word for word, before in zip(chosen, spent, strict=False) if before < _MOST_MATCHES]
    return [
        index.scores({word: weights[word] / whole for word in chosen if counts[word]}, counts, scope)
        for index, counts in zip(indexes, having, strict=True)
    ]
