"""Add editions of one act to those that a store holds. The outcome does not depend on their order.

An edition's list of articles is one part of the store, and its coverage another, so that a card can extend it cheaply.
All the act's wordings are a third, in which a wording that many editions share is kept once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import groupby, pairwise

from citeground.corpus.sources.rada.edition import Edition, EditionId, joined, vouched, wording
from citeground.corpus.store.reader import Store
from citeground.corpus.store.writer import Part
from citeground.model.authority import Act, Coverage, Period, Text


def editions_in(store: Store | None, act: str) -> dict[EditionId, Coverage]:
    coverages = store.coverages(f"ua:{act}") if store else []
    return {edition: coverage for coverage in coverages if (edition := EditionId.of(coverage.source))}


def edition_from(store: Store, edition: EditionId) -> Edition:
    """Read back an edition that a look-up left in the store."""
    keys = {number: f"ua:{edition.act}/{number}" for number in sorted(store.numbers(f"ua:{edition.act}"))}
    source = edition.source
    return Edition(
        id=edition,
        periods={n: each.periods for n, key in keys.items() for each in store.provisions(key) if each.source == source},
        wordings={n: text.body for n, key in keys.items() for text in store.texts(key) if text.source == source},
        # A store credits a note that several editions print to only one of them.
        revisions=[
            replace(each, source=source)
            for key in keys.values()
            for each in store.revisions(key)
            if each.source == source or each.on <= edition.day
        ],
    )


class Shelf:
    """Make one only while holding the store's write lock, and write every part that it gives."""

    def __init__(self, store: Store | None, act: str) -> None:
        self._store, self._act = store, act
        self._stored = set(store.coverages(f"ua:{act}") if store else ())
        self._coverages = editions_in(store, act)
        self._wordings: dict[str, dict[EditionId, str]] | None = None
        self._bodies: dict[str, str] = {}

    def add(self, edition: Edition, *facts: Act) -> Part:
        if self._wordings is None:
            self._wordings = self._stored_wordings()
        for seen in self._wordings.values():
            seen.pop(edition.id, None)
        for number, body in edition.wordings.items():
            self._wordings.setdefault(number, {})[edition.id] = self._bodies.setdefault(body, body)
        held = self._coverages.get(edition.id)
        self._coverages[edition.id] = vouched(edition.coverage(), held.source.as_of if held else edition.id.day)
        return Part(str(edition.id), [*facts, *edition.provisions(), *edition.revisions])

    def vouch(self, last_days: Mapping[EditionId, date]) -> None:
        for edition in self._coverages.keys() & last_days.keys():
            self._coverages[edition] = vouched(self._coverages[edition], last_days[edition])

    def changes(self) -> Iterator[Part]:
        named = {f"{edition} coverage": coverage for edition, coverage in sorted(self._coverages.items())}
        named |= {f"{self._act} joined on {coverage.since}": coverage for coverage in joined(self._coverages)}
        yield from (Part(name, [coverage]) for name, coverage in named.items() if coverage not in self._stored)
        if self._wordings is not None:
            texts = (text for number, seen in sorted(self._wordings.items()) for text in self._texts(number, seen))
            yield Part(f"{self._act} wordings", texts)

    def _stored_wordings(self) -> dict[str, dict[EditionId, str]]:
        if not self._store:
            return {}
        wordings = {}
        for number in self._store.numbers(f"ua:{self._act}"):
            editions = self._spanning(number)
            texts = self._store.texts(f"ua:{self._act}/{number}")
            wordings[number] = {
                each: text.body for text in texts for each in editions if text.period.includes(each.day)
            }
        return wordings

    def _spanning(self, number: str) -> list[EditionId]:
        return [edition for edition in self._coverages if edition.spans(number)]

    def _texts(self, number: str, seen: Mapping[EditionId, str]) -> Iterator[Text]:
        """A wording lasts until the next edition held that changes it. Its source is the last that has it."""
        editions = sorted(self._spanning(number), key=lambda edition: (edition.day, edition.document))
        runs = [(body, list(run)) for body, run in groupby(editions, seen.get)]
        for (body, run), (_, following) in pairwise([*runs, (None, [])]):
            if body:
                end = following[0].day if following else None
                yield wording(run[-1], number, body, Period(start=run[0].day, end=end))
