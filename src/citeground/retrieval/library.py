"""The folder `search/` of a corpus: one index of its texts, and one of each graph that is used with it."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from citeground.corpus.folder import CorpusFolder
from citeground.model.errors import CorpusError
from citeground.model.files import make_folder
from citeground.model.progress import Progress
from citeground.retrieval import index_file, index_writing
from citeground.retrieval.entry import Part
from citeground.retrieval.index import Index
from citeground.retrieval.models import Embedder
from citeground.retrieval.parts import corpus_parts, graph_parts
from citeground.retrieval.settings import Settings, read_settings, write_settings
from citeground.retrieval.vectors import Vectors

if TYPE_CHECKING:
    from citeground.graph.store import Graph

_log = logging.getLogger("citeground")

_FOLDER, _OF_THE_CORPUS = "search", "corpus.sqlite"
# A service opens its search anew every minute.
_embedder = lru_cache(maxsize=1)(Embedder)


class Library:
    """Each index is brought up to date as it is asked for.

    A graph has one to itself, so that what is similar to a question depends on nothing else that was imported.
    `settings` replace those that are kept, and only they can have a model downloaded.
    """

    def __init__(
        self,
        folder: CorpusFolder,
        progress: Progress | None = None,
        *,
        settings: Settings | None = None,
        use_model: bool = True,
    ) -> None:
        self._folder, self._progress, self.path = folder, progress, folder.path / _FOLDER
        self.settings = settings or kept_settings(folder)
        model = self.settings.model if use_model else None
        self.vectors = Vectors(_embedder(model, may_download=bool(settings))) if model else None
        self.method = f"BM25 fused with {model}" if model else "BM25"
        if settings:
            with self._turn():
                write_settings(self.path, settings)

    def of_corpus(self) -> Index | None:
        """None if the corpus has no text."""
        path = self.path / _OF_THE_CORPUS
        with self._folder.snapshot() as corpus:
            parts = corpus_parts(self._folder.stores(), corpus)
            return self._current(path, "", parts, "texts") if parts or path.exists() else None

    def of_graph(self, graph: "Graph") -> Index:
        share = self.settings.share_of(graph.size.decisions)
        what = "decisions" if share == 1 else f"a random 1 in {1 / share:,.0f} of the decisions"
        with self._folder.snapshot() as corpus:
            return self._current(self._path_of(graph), graph.url, graph_parts(graph, share, corpus), what)

    def _path_of(self, graph: "Graph") -> Path:
        return self.path / f"graph-{hashlib.sha256(graph.url.encode(errors='replace')).hexdigest()[:12]}.sqlite"

    def forget_replaced_texts(self) -> None:
        """Do now, and not at the next search, an update that takes words out. No index is made for it."""
        path = self.path / _OF_THE_CORPUS
        with self._folder.snapshot() as corpus:
            if index_writing.holds_more_than(path, corpus_parts(self._folder.stores(), corpus)):
                self.of_corpus()

    def forget_replaced_decisions(self, graph: "Graph") -> None:
        """The same for a graph's index."""
        with self._folder.snapshot() as corpus:
            parts = graph_parts(graph, self.settings.share_of(graph.size.decisions), corpus)
            if index_writing.holds_more_than(self._path_of(graph), parts):
                self.of_graph(graph)

    def of_both(self, graph: "Graph | None") -> list[Index]:
        return list(filter(None, [self.of_corpus(), self.of_graph(graph) if graph else None]))

    def empty(self) -> None:
        with self._turn():
            for path in self.path.glob("*.sqlite"):
                index_file.delete(path)

    def _current(self, path: Path, origin: str, parts: Sequence[Part], what: str) -> Index:
        if not index_writing.is_current(path, parts):
            with self._turn():
                self._forget_lost_graphs(but=path)
                index_writing.update(path, origin, parts, f"indexing {what}", self._progress)
        index = Index(path)
        if self.vectors and not self.vectors.is_current(index):
            with self._turn():
                self.vectors.update(index, f"embedding {what}", self._progress)
        return index

    def _forget_lost_graphs(self, but: Path) -> None:
        for path in set(self.path.glob("graph-*.sqlite")) - {but}:
            with suppress(CorpusError, PermissionError):
                origin = (Index(path).fact("origin") or "").removeprefix("file://")
                if "://" not in origin and not Path(origin).exists():
                    index_file.delete(path)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's lock works on every system, and dies with its process."""
        with index_file.explained(self.path):
            make_folder(self.path)
            index_file.make_private(self.path / "lock")
            with closing(sqlite3.connect(self.path / "lock", timeout=0.5, isolation_level=None)) as lock:
                if not _takes(lock):
                    _log.info("waiting for another citeground, which is updating the search index")
                    while not _takes(lock):
                        time.sleep(0.1)
                yield


def forget_what_was_replaced(folder: CorpusFolder, progress: Progress, graph: "Graph | None" = None) -> None:
    """After a build of that graph, or else an import. Its work stands, so a fault of the index is only a warning."""
    try:
        library = Library(folder, progress, use_model=False)
        if graph:
            library.forget_replaced_decisions(graph)
        else:
            library.forget_replaced_texts()
    except CorpusError as error:
        _log.warning("the search index may still hold the words that were replaced: %s", error)


def kept_settings(folder: CorpusFolder, may_be_lost: bool = False) -> Settings:
    try:
        return read_settings(folder.path / _FOLDER)
    except CorpusError:
        if may_be_lost:
            return Settings()
        raise


def _takes(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
