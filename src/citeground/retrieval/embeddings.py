"""Turn texts into vectors, with any sentence-transformers model or a bare encoder such as XLM-RoBERTa."""

import threading
from collections.abc import Sequence
from typing import Any

from citeground.model.extras import require
from citeground.retrieval.models import load_model

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WINDOWS = 3
_WINDOW_WORDS = 70
_WINDOW_TOKENS = 128
_BATCH = 16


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
