"""Keep a search open for a process that runs for long."""

import threading
import time
from weakref import WeakKeyDictionary

from citeground.checks.checker import Checker, holdings_of
from citeground.checks.validity.search_results import status_of
from citeground.graph.location import open_graph
from citeground.model.errors import CitegroundError
from citeground.model.progress import Progress
from citeground.retrieval.search import Search

_SECONDS_FRESH = 60
_turn = threading.Lock()
_open: WeakKeyDictionary[Checker, tuple[float, Search]] = WeakKeyDictionary()


def search_of(checker: Checker, progress: Progress | None = None) -> Search:
    """Over its corpus and its graph. What was imported meanwhile is found within a minute."""
    with _turn:
        until, search = _open.get(checker, (0, None))
        if not search or not search.indexed or time.monotonic() > until:
            folder, graph = holdings_of(checker)
            search = Search(folder, open_graph(graph, folder), status_of, progress)
            _open[checker] = time.monotonic() + _SECONDS_FRESH, search
    if not search.indexed:
        raise CitegroundError("there is no text to search; add some with citeground corpus import or graph build")
    return search
