"""Models that read two texts together: is this passage to the point, and does it entail that claim?"""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from citeground.model.errors import CitegroundError

_log = logging.getLogger("citeground")

_MOST_TOKENS = 384
_BATCH = 4


class Inference(NamedTuple):
    """Log-odds, each against neither."""

    entailed: float
    contradicted: float


class CrossEncoder:
    """`name` is a model hub's name or a local folder. Safe to share between threads."""

    def __init__(self, name: str) -> None:
        if not find_spec("sentence_transformers"):
            raise CitegroundError('models need the ml extra: pip install ".[ml]" in citeground\'s folder')
        import torch

        try:
            with _no_progress_bars():
                self._model = _load(name)
        except Exception as error:  # The hub, the file system and each file's parser raise their own kinds.
            cause = str(error).strip().partition("\n")[0]
            raise CitegroundError(f"could not load the model {name}: {cause}") from error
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


def _load(name: str) -> Any:
    """The hub is spoken to only for a model that is not yet on this machine."""
    import torch
    from sentence_transformers import CrossEncoder as Model

    # Some checkpoints ask for float16, which is several times slower on a CPU.
    options: dict[str, Any] = {"max_length": _MOST_TOKENS, "model_kwargs": {"dtype": torch.float32}}
    try:
        return Model(name, local_files_only=True, **options)
    except (OSError, ValueError):
        if Path(name).is_absolute() or Path(name).exists():
            raise
        _log.info("downloading the model %s", name)
        return Model(name, **options)


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    from transformers.utils import logging as bars

    were_shown = bars.is_progress_bar_enabled()
    bars.disable_progress_bar()
    try:
        yield
    finally:
        if were_shown:
            bars.enable_progress_bar()
