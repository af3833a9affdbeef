"""Search the corpus's provisions and opinions, and the graph's decisions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from citeground.corpus.folder import CorpusFolder
from citeground.jurisdictions.forums import forum_named
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.document import Document
from citeground.model.errors import CitegroundError, ForumError
from citeground.model.keys import split_key
from citeground.model.progress import Progress
from citeground.model.protocols import Holdings
from citeground.retrieval.entry import Entry, EntryKind, Scope
from citeground.retrieval.hit import Hit, Status, citation_of, court_name, hit_of
from citeground.retrieval.index import Index
from citeground.retrieval.lay_words import reading_of
from citeground.retrieval.library import Library
from citeground.retrieval.ranking import LONGEST_QUESTION, Place, Ranking
from citeground.retrieval.terms import stems

if TYPE_CHECKING:
    from citeground.graph.store import Graph

_MOST_CITED = 20

Citator = Callable[[Entry, date, Holdings], Status]


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    jurisdiction: str | None = None
    court: str | None = None
    """An id, an abbreviation, or some of a name."""
    since: date | None = None
    until: date | None = None
    kinds: frozenset[EntryKind] | None = None
    in_force: bool = False
    """Leave out what is known not to be law on the day."""
    keeps_cited: bool = False
    """Despite `in_force`, keep what the question itself cites."""
    citable: bool = False
    """Leave out what has no address."""


class Search:
    """Brings the indexes up to date, once. Safe to share between threads.

    `citator` tells whether an entry is law on a day: `checks.currency.status_of`, which is in a layer above.
    """

    def __init__(
        self,
        folder: CorpusFolder,
        graph: "Graph | None",
        citator: Citator,
        progress: Progress | None = None,
        *,
        use_model: bool = True,
    ) -> None:
        library = Library(folder, progress, use_model=use_model)
        self._folder, self._citator, self._vectors = folder, citator, library.vectors
        self._indexes = library.of_both(graph)
        self.method = library.method
        self.indexed = sum(index.size for index in self._indexes)
        self.share = library.settings.share_of(graph.size.decisions) if graph else 1.0
        """Of the graph's decisions, those that are searched."""

    def find(
        self, question: str, day: date, limit: int = 10, filters: Filters | None = None, subject: str | None = None
    ) -> list[Hit]:
        """Best first, and each authority once. A provision is in its wording of `day`, if that matches at all.

        What the question cites comes first. `subject` is the part of its words to match, if not all.
        """
        subject = question if subject is None else subject
        filters, indexes = filters or Filters(), self._indexes
        with ExitStack() as held:
            corpus = held.enter_context(self._folder.snapshot())
            for index in indexes:
                held.enter_context(index.held_still())
            scope = _scope(filters, indexes)
            ranking = Ranking(indexes, subject, scope, self._vectors, reading_of(question))
            entry_at = cache(lambda at: indexes[at.shelf].entry(at.row, with_text=False))
            editions = cache(lambda at: [Place(at.shelf, row) for row in indexes[at.shelf].editions(at.row, day)])

            @cache
            def status(at: Place) -> Status:
                is_replaced = bool(editions(at)) and at not in editions(at)
                found = self._citator(entry_at(at), day, corpus)
                return replace(found, is_in_force=False) if is_replaced else found

            addresses = _keys_cited(question, day, corpus)
            cited = [
                at if at in editions(at) else next(iter(editions(at)), at)
                for keys in addresses
                for at in _places(keys, indexes, scope)
            ]

            # Another article does not answer a question about one that is not held.
            is_amiss = not cited and any(split_key(key)[1] for keys in addresses for key in keys)

            def is_left_out(at: Place) -> bool:
                is_kept = not filters.in_force or (filters.keeps_cited and at in cited)
                return not is_kept and status(at).is_in_force is False

            def hit(at: Place) -> Hit:
                score, fit = (1.0, 1.0) if at in cited else (ranking.score(at), ranking.fit(at))
                fit = fit and fit / (2 if is_amiss else 1)
                return hit_of(indexes[at.shelf].entry(at.row), subject, status(at), score, ranking.similarity(at), fit)

            def sift(places: Iterable[Place]) -> Iterator[Place]:
                twins = Twins()
                for found in places:
                    at = found if found in editions(found) else next(filter(ranking.score, editions(found)), found)
                    entry, digest = entry_at(at), indexes[at.shelf].digest(at.row)
                    if filters.citable and not citation_of(entry):
                        continue
                    if not twins.has(entry, digest) and not is_left_out(at):
                        twins.add(entry, digest)
                        yield at

            return list(map(hit, islice(sift([*cited, *ranking.best(limit, sift)]), limit)))


def _keys_cited(question: str, day: date, corpus: Holdings) -> list[set[str]]:
    """For each authority, all of its addresses."""
    citations = scan(Document(text=question[:LONGEST_QUESTION]), day, corpus)
    cited = list({each.key: each.parallel for each in citations if each.key}.items())[:_MOST_CITED]
    return [{key, *parallel, *(other for case in corpus.cases(key) for other in case.keys)} for key, parallel in cited]


def _places(keys: Iterable[str], indexes: Sequence[Index], scope: Scope) -> list[Place]:
    return [Place(shelf, row) for shelf, index in enumerate(indexes) for row in index.at(keys, scope)]


def _scope(filters: Filters, indexes: Sequence[Index]) -> Scope:
    courts = None if filters.court is None else _courts_meant(filters.court, indexes)
    return Scope(
        kinds=filters.kinds, jurisdiction=filters.jurisdiction, courts=courts, since=filters.since, until=filters.until
    )


def _courts_meant(written: str, indexes: Sequence[Index]) -> set[str]:
    held = {pair for index in indexes for pair in index.courts()}
    asked, ids = _plain(written), {_plain(written)}
    with suppress(ForumError):
        forum = forum_named(written)
        ids |= {_plain(forum.court), _plain(forum.name)} if forum.court else set()
    names = [(court, _plain(court_name(court, code))) for court, code in held]
    meant = {court for court, name in names if _plain(court) in ids or name in ids or (asked and asked in name)}
    if not meant:
        raise CitegroundError(f"no indexed decision is of a court like {written[:80]!r}; give a part of its name")
    return meant


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").replace("ʼ", "'").split())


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
