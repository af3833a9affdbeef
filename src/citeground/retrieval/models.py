"""Load and run the models that turn texts into vectors, and those that read two texts together."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from citeground.model.errors import CitegroundError
from citeground.model.extras import require

_log = logging.getLogger("citeground")
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WINDOWS = 3
_WINDOW_WORDS = 70
_WINDOW_TOKENS = 128
_BATCH = 16
_MOST_TOKENS = 384
_PAIRS = 4


def load_model(kind: str, name: str, *, unless_held: str | None = None, **options: Any) -> Any:
    """`kind` is a class of sentence-transformers. The hub is spoken to only for a model that is not on this machine.

    With `unless_held`, it is never spoken to: that is the advice to give instead.
    """
    if not find_spec("sentence_transformers"):
        raise CitegroundError('models need the ml extra: pip install ".[ml]" in citeground\'s folder')
    try:
        with _quietly(is_encoder=kind == "SentenceTransformer"):
            return _load(kind, name, unless_held is None, options)
    except Exception as error:  # The hub, the file system and each file's parser raise their own kinds.
        cause = unless_held or str(error).strip().partition("\n")[0]
        raise CitegroundError(f"could not load the model {name}: {cause}") from error


def _load(kind: str, name: str, may_download: bool, options: dict[str, Any]) -> Any:
    import sentence_transformers
    import torch

    model = getattr(sentence_transformers, kind)
    # Some checkpoints ask for float16, which is several times slower on a CPU.
    options = options | {"model_kwargs": {"dtype": torch.float32}}
    try:
        return model(name, local_files_only=True, **options)
    except (OSError, ValueError):
        if not may_download or Path(name).is_absolute() or Path(name).exists():
            raise
        _log.info("downloading the model %s", name)
        return model(name, **options)


@contextmanager
def _quietly(is_encoder: bool) -> Iterator[None]:
    """An encoder's checkpoint has a head that is not needed, of which a table would be printed."""
    from transformers.utils import logging as bars

    were_shown, verbosity = bars.is_progress_bar_enabled(), bars.get_verbosity()
    bars.disable_progress_bar()
    bars.set_verbosity(bars.ERROR if is_encoder else verbosity)
    try:
        yield
    finally:
        bars.set_verbosity(verbosity)
        if were_shown:
            bars.enable_progress_bar()


class Embedder:
    """A bare encoder's tokens are averaged. Safe to share between threads."""

    def __init__(self, name: str, may_download: bool = False) -> None:
        require("ml", "search by meaning", "sentence_transformers", "usearch")
        advice = "fetch it with citeground corpus index --model, or do without it by corpus index --no-model"
        self.name = name
        self._model = load_model("SentenceTransformer", name, unless_held=None if may_download else advice)
        self._model.max_seq_length = min(self._model.max_seq_length or _WINDOW_TOKENS, _WINDOW_TOKENS)
        self._turn = threading.Lock()

    def embed(self, texts: Sequence[str], are_questions: bool = False) -> Any:
        """An array with a row of length 1 for each text: the mean of its windows."""
        import numpy

        windows = list(map(_windows, texts))
        # Some models were trained with a prefix on either side, which these two add.
        encode = self._model.encode_query if are_questions else self._model.encode_document
        with self._turn:
            flat = [window for own in windows for window in own]
            rows = encode(flat, batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False)
        sums = numpy.add.reduceat(rows, numpy.cumsum([0, *map(len, windows[:-1])]))
        return (sums / numpy.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9)).astype("float32")


def _windows(text: str) -> list[str]:
    """A model reads only a paragraph, and a decision opens with its court and its parties. So take from all over."""
    words = text.encode(errors="replace").decode().split()
    if len(words) <= _WINDOWS * _WINDOW_WORDS:
        starts = list(range(0, len(words) or 1, _WINDOW_WORDS))
    else:
        starts = [(len(words) - _WINDOW_WORDS) * (2 * n + 1) // (2 * _WINDOWS + 2) for n in range(_WINDOWS)]
    return [" ".join(words[start : start + _WINDOW_WORDS]) for start in starts]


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
            logits = self._model.predict(pairs, batch_size=_PAIRS, activation_fn=self._raw, show_progress_bar=False)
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
