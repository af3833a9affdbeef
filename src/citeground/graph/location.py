"""Find a user's graph. Nothing heavy is imported unless there is one."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from citeground import settings
from citeground.corpus.folder import CorpusFolder
from citeground.model.errors import GraphError
from citeground.model.extras import require

if TYPE_CHECKING:
    from citeground.graph.store import Graph

_IN_THE_CORPUS = "graph"


def graph_location(location: str | None, folder: CorpusFolder) -> str:
    return location or settings.graph_location() or str(folder.path / _IN_THE_CORPUS)


def require_graph_extra() -> None:
    require("graph", "the graph", "duckdb", "filelock", "fsspec", "pyarrow")


def open_graph(location: str | None, folder: CorpusFolder) -> "Graph | None":
    """None if no graph is named and the corpus has none. One that is named must exist."""
    is_named = bool(location or settings.graph_location())
    if not is_named and not _holds_anything(folder.path / _IN_THE_CORPUS):
        return None
    require_graph_extra()
    from citeground.graph.folder import GraphFolder
    from citeground.graph.store import Graph

    files = GraphFolder(graph_location(location, folder))
    manifest = files.manifest()
    return Graph(files, manifest) if is_named or manifest.summary else None


def _holds_anything(path: Path) -> bool:
    try:
        return bool(os.listdir(path))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise GraphError(f"{path}: the graph cannot be read ({error.strerror}); ask its owner for access") from error
