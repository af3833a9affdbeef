"""Tell when two entries are one authority: editions of a provision, opinions of a case, or copies of a decision."""

from collections import defaultdict
from collections.abc import Iterator

from citeground.retrieval.entry import Entry, EntryKind
from citeground.retrieval.terms import stems


class Twins:
    def __init__(self) -> None:
        self._by_mark: defaultdict[tuple[object, ...], list[Entry]] = defaultdict(list)

    def add(self, entry: Entry, digest: str) -> None:
        for mark in _marks(entry, digest):
            self._by_mark[mark].append(entry)

    def has(self, entry: Entry, digest: str) -> bool:
        marks = _marks(entry, digest)
        return any(_are_one(mark[0], entry, other) for mark in marks for other in self._by_mark.get(mark, ()))


def _marks(entry: Entry, digest: str) -> Iterator[tuple[object, ...]]:
    # The graph's ids are whatever its inputs called their rows.
    if entry.kind is not EntryKind.DECISION:
        yield "record", entry.record
    if entry.kind is not EntryKind.PROVISION:
        yield from (("key", key) for key in entry.keys)
        yield "words", digest
        if entry.name:
            yield "caption", entry.name, entry.source, entry.court


def _are_one(shared: object, this: Entry, that: Entry) -> bool:
    """Two orders can have the same words, a page can hold several cases, and a case can have several decisions."""
    if shared == "record":
        return True
    if (shared != "key" and this.keys and that.keys) or (shared == "caption" and this.kind is that.kind):
        return False
    if this.first and this.last and that.first and that.last and (this.last < that.first or that.last < this.first):
        return False
    these, those = (set(stems(each.name or "")) for each in (this, that))
    return shared == "words" or not these or not those or 2 * len(these & those) > min(len(these), len(those))
