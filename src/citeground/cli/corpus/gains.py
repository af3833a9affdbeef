"""Say what a fetch or an update added."""

from collections import Counter

from citeground.cli.output import write_result
from citeground.cli.progress import Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.reports.as_json import as_json
from citeground.reports.corpus import counts_in_words, named_counts


class Gains:
    def __init__(self, folder: CorpusFolder) -> None:
        self._folder = folder
        self._before = self._rows()

    def _rows(self) -> Counter[str]:
        rows: Counter[str] = Counter()
        for tally in (tally for store in self._folder.stores() for tally in store.tallies()):
            rows[tally.table] += tally.count
        return rows

    def report(self, watcher: Watcher, format: str) -> int:
        """Returns the exit status."""
        added, path = self._rows() - self._before, self._folder.path
        if format == "json":
            write_result(as_json({"corpus": path, "added": named_counts(added), **watcher.outcome}), None)
        else:
            left = f" {watcher.rejected:,} left out; run this again for what failed." if watcher.rejected else ""
            write_result(f"Added {counts_in_words(added)} to {path}.{left}\n", None)
        return watcher.exit_status
