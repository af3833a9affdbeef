"""Open the file of responses, for one run at a time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from citeground.documents.tables.reading import JSON_LINES
from citeground.evaluation.collecting.ledger import Ledger, as_unwritable
from citeground.model.errors import CitegroundError
from citeground.model.extras import require
from citeground.model.files import private


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    """A new file that gets no row is not left behind."""
    require("llm", "collecting responses", "filelock")
    import filelock

    if path.suffix.lower() not in JSON_LINES:
        raise CitegroundError(f"{path}: responses are written as JSON Lines; name it so, as in responses.jsonl")
    with ExitStack() as held:
        with as_unwritable(path):
            real = Path(os.path.realpath(path))
            if not real.parent.is_dir() or (real.exists() and not real.is_file()):
                raise CitegroundError(f"{path}: is not a file in a folder that exists; name another")
            try:
                held.enter_context(filelock.FileLock(real.with_name(f".{real.name}.lock"), timeout=0))
            except filelock.Timeout as error:
                raise CitegroundError(f"{path}: another run is writing to it; wait, or name another file") from error
            if not real.exists():
                held.callback(_remove_if_empty, real)
            ledger = Ledger(path, held.enter_context(open(real, "a+b", opener=private)))
            held.callback(ledger.close)
        yield ledger


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        if not path.stat().st_size:
            path.unlink()
