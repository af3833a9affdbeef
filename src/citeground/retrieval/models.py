"""Load a model by a hub's name, or from a folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from citeground.model.errors import CitegroundError

_log = logging.getLogger("citeground")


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
