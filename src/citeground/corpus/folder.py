"""The folder that holds a user's stores."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from citeground import settings
from citeground.corpus.layers import Corpus, builtin_corpus
from citeground.corpus.store.reader import Store
from citeground.corpus.store.schema import SUFFIX
from citeground.model.errors import CorpusError


class _View(threading.local):
    """What one thread has open."""

    files: object = None
    versions: object = None
    stores: tuple[Store, ...] = ()
    corpus: Corpus
    is_held: bool = False


class CorpusFolder:
    """`path`, else $CITEGROUND_CORPUS, else one in the user's data folder. Safe to share between threads.

    A folder that the user named must exist unless it `will_be_written`, so that a slip cannot pass for an empty corpus.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, will_be_written: bool = False) -> None:
        chosen = path or settings.corpus_folder()
        self.path = Path(chosen).expanduser() if chosen else settings.default_corpus_folder()
        self._must_exist = bool(chosen) and not will_be_written
        self._undoing = f"unset {settings.CORPUS}" if chosen and not path else "name another"
        self._view = _View()
        self._names()

    def _names(self) -> list[str]:
        """Not by `glob`, which finds nothing in a folder that it may not read."""
        try:
            return os.listdir(self.path)  # noqa: PTH208
        except (FileNotFoundError, NotADirectoryError) as error:
            if self._must_exist or os.path.exists(self.path):  # noqa: PTH110 - never raises
                raise CorpusError(f"{self.path}: no such corpus folder; make it, or {self._undoing}") from error
            return []
        except OSError as error:
            advice = f"ask its owner for access, or {self._undoing}"
            raise CorpusError(f"{self.path}: the corpus folder cannot be read ({error.strerror}); {advice}") from error

    def store_path(self, name: str) -> Path:
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", name):
            raise CorpusError(f"{name!r} cannot name a source: use lower-case letters, digits and hyphens")
        return self.path / f"{name}{SUFFIX}"

    def store(self, name: str) -> Store | None:
        path = self.store_path(name)
        return next((store for store in self.stores() if store.path == path), None)

    def stores(self) -> tuple[Store, ...]:
        """For this thread's use only."""
        view = self._view
        paths = sorted(self.path / name for name in self._names() if name.endswith(SUFFIX) and name[0] != ".")
        files = os.getpid(), [_identity(path) for path in paths]
        if files != view.files:
            view.stores = tuple(Store(path, is_frozen=self._is_frozen(path)) for path in paths)
            view.files, view.versions = files, None
        return view.stores

    def _is_frozen(self, path: Path) -> bool:
        """SQLite cannot share a store with a writer from a folder where it may not make its lock files."""
        return not os.access(self.path, os.W_OK) and not path.with_name(f"{path.name}-wal").exists()

    @contextmanager
    def snapshot(self) -> Iterator[Corpus]:
        """The corpus as it is now. Half of an import would show a volume's coverage without its cases."""
        if (view := self._view).is_held:
            yield view.corpus
            return
        stores = self.stores()
        with ExitStack() as held:
            held.callback(setattr, view, "is_held", False)
            for store in stores:
                held.callback(store.let_go)
            versions = [store.hold_still() for store in stores]
            if versions != view.versions:
                view.versions = versions
                view.corpus = Corpus([*stores, builtin_corpus()]) if stores else builtin_corpus()
            view.is_held = True
            yield view.corpus


def _identity(path: Path) -> tuple[Path, int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise CorpusError(f"{path}: cannot be opened as a corpus ({error.strerror})") from error
    return path, status.st_ino, status.st_mtime_ns
