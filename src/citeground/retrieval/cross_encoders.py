"""Models that read two texts together: is this passage to the point, and does it entail that claim?"""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from citeground.model.errors import CitegroundError
from citeground.retrieval.models import load_model

_MOST_TOKENS = 384
_BATCH = 4


class Inference(NamedTuple):
    """Log-odds, each against neither."""

    entailed: float
    contradicted: float


class CrossEncoder:
    """`name` is a model hub's name or a local folder. Safe to share between threads."""

    def __init__(self, name: str) -> None:
        self._model = load_model("CrossEncoder", name, max_length=_MOST_TOKENS)
        import torch

        self.name = name
        self._raw = torch.nn.Identity()
        self._turn = threading.Lock()
        self._labels = [str(label).lower() for _, label in sorted(self._model.config.id2label.items())]

    def logits(self, pairs: list[tuple[str, str]]) -> list[list[float]]:
        if not pairs:
            return []
        with self._turn:
            logits = self._model.predict(pairs, batch_size=_BATCH, activation_fn=self._raw, show_progress_bar=False)
        rows: list[list[float]] = logits.reshape(len(pairs), -1).tolist()
        return rows


class Reranker(CrossEncoder):
    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        return [row[-1] for row in self.logits([(question, passage) for passage in passages])]


class Entailment(CrossEncoder):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        # Models order their labels differently.
        labels = ("entailment", "contradiction", "neutral")
        if not set(labels) <= set(self._labels):
            raise CitegroundError(f"{name} is not an entailment model: its labels are not {', '.join(labels)}")
        self._columns = [self._labels.index(label) for label in labels]

    def infer(self, passages: Sequence[str], claim: str) -> list[Inference]:
        yes, no, neither = self._columns
        rows = self.logits([(passage, claim) for passage in passages])
        return [Inference(row[yes] - row[neither], row[no] - row[neither]) for row in rows]
