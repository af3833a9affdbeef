"""Fetch the codes with their editions, and keep the acts of a corpus current.

Each edition is kept as it comes, so a run that is killed or runs out of daily volume loses nothing.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import ceil

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.outages import Clock
from citeground.corpus.sources.rada import source as online
from citeground.corpus.sources.rada import volume
from citeground.corpus.sources.rada.card import Listed, in_force_on
from citeground.corpus.sources.rada.client import TITLE, Client
from citeground.corpus.sources.rada.edition import SOURCE_ID, Edition, EditionId
from citeground.corpus.sources.rada.shelf import Shelf, edition_from, editions_in
from citeground.corpus.store.reader import Store
from citeground.corpus.store.writer import Part, write_parts
from citeground.corpus.sync.fetching import Download
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS
from citeground.model.authority import Act
from citeground.model.citation import Kind
from citeground.model.errors import SourceError
from citeground.model.progress import Progress

# The Rada asks this of those who download in bulk.
_SECONDS_BETWEEN_EDITIONS = 5
# More than this in a row are the server's failure, not an act's.
_MOST_FAILURES = 3


def download(folder: CorpusFolder, since: date | None = None) -> Download:
    """The codes and Constitutions, in the editions that were in force on `since` or later. Asks for their cards.

    Its `run` raises `VolumeSpent` when the rest must wait for tomorrow.
    """
    job = _Job(folder)
    numbers = [
        act.number
        for act in KNOWN_ACTS.values()
        if (act.kind is Kind.CONSTITUTION or "кодекс" in act.title.lower())
        and not (since and act.until and act.until <= since)
    ]
    for number in numbers:
        job.read_card(number)
    missing: list[tuple[int, Listed]] = []
    for number, history in job.histories.items():
        held = editions_in(folder.store(SOURCE_ID), number)
        wanted = [each for each in history.begun if not (since and each.replaced and each.replaced <= since)]
        missing += [(age, each) for age, each in enumerate(reversed(wanted)) if each.id not in held]
    # Every act's newest edition comes first, so that the first day's volume gives the current law.
    editions = [each for _, each in sorted(missing, key=lambda pair: pair[0])]
    size = sum(each.size for each in editions)
    days = ceil(size / volume.DAILY_BYTES)
    title = f"{len(editions):,} editions of Ukraine's codes and Constitution"
    title += f", over about {days} days at the Rada's daily limit" if days > 1 else ""
    return Download(title=title, size=size, is_estimate=True, run=partial(job.run, editions))


def update(folder: CorpusFolder, progress: Progress) -> None:
    """Read the card of each act that was imported, fetched or looked up, and fetch the editions that are new."""
    stores = [store for name in (SOURCE_ID, online.NAME) if (store := folder.store(name))]
    numbers = sorted({act.key.removeprefix("ua:") for store in stores for act in store.acts("ua")})
    if not numbers:
        return
    job = _Job(folder)
    progress.begin("Ukrainian acts", len(numbers))
    for number in numbers:
        job.read_card(number)
        progress.advance(1)
    new = [each for number, history in job.histories.items() for each in _new_editions(folder, number, history)]
    # An act that is years behind must not use up the volume before the others have had their turn.
    behind = Counter(each.id.act for each in new)
    job.run(sorted(new, key=lambda each: (behind[each.id.act], each.id)), progress)


@dataclass(frozen=True, slots=True)
class _History:
    act: Act
    listed: Sequence[Listed]

    @property
    def begun(self) -> list[Listed]:
        """An edition still to come can be rewritten before its day."""
        return [each for each in self.listed if each.id.day <= self.act.source.as_of]

    @property
    def last_days(self) -> Mapping[EditionId, date]:
        return {each.id: each.last_day for each in self.listed}


def _new_editions(folder: CorpusFolder, number: str, history: _History) -> list[Listed]:
    """Those after the latest one held. An act that was only ever looked up starts from the current one."""
    held = editions_in(folder.store(SOURCE_ID), number)
    looked_up = folder.store(online.NAME)
    if not held and not (looked_up and looked_up.coverages(f"ua:{number}")):
        return []
    latest = max((edition.day for edition in held), default=date.max)
    current = in_force_on(history.begun, history.act.source.as_of)
    return [each for each in history.begun if each.id not in held and (each.id.day >= latest or each in current)]


class _Job:
    def __init__(self, folder: CorpusFolder) -> None:
        self._folder = folder
        self._client = Client(volume.DailyVolume(folder.path / ".rada-volume"))
        self.histories: dict[str, _History] = {}
        self._rejects: list[tuple[str, str]] = []
        self._failures = 0

    def read_card(self, number: str) -> None:
        try:
            found = self._client.act(number)
        except SourceError as error:
            self._fail(number, error)
            return
        self._failures = 0
        if found:
            self.histories[number] = _History(*found)
        else:
            self._rejects.append((number, "the Rada has no card of this act"))

    def run(self, editions: Sequence[Listed], progress: Progress) -> None:
        self._report(progress)
        if not self.histories and self._failures:
            raise SourceError(f"{TITLE}: it gave no card, so nothing was fetched")
        for number in self.histories:
            self._keep(number, None)
        progress.begin("Ukrainian editions", sum(each.size for each in editions))
        for each in editions:
            try:
                self._keep(each.id.act, self._looked_up(each.id) or self._fetch(each))
            except volume.VolumeSpent:
                raise
            except SourceError as error:
                self._fail(str(each.id), error)
            self._report(progress)
            progress.advance(each.size)

    def _looked_up(self, edition: EditionId) -> Edition | None:
        store = self._folder.store(online.NAME)
        if not store or edition not in editions_in(store, edition.act):
            return None
        with self._folder.snapshot():
            return edition_from(store, edition)

    def _fetch(self, listed: Listed) -> Edition:
        Clock.sleep(_SECONDS_BETWEEN_EDITIONS)
        self._client.publisher.renew_patience()
        edition = self._client.edition(listed)
        self._failures = 0
        return edition

    def _fail(self, place: str, error: SourceError) -> None:
        self._failures += 1
        if self._failures > _MOST_FAILURES:
            raise error
        self._rejects.append((place, str(error)))

    def _report(self, progress: Progress) -> None:
        while self._rejects:
            progress.reject(*self._rejects.pop(0))

    def _keep(self, number: str, edition: Edition | None) -> None:
        path, history = self._folder.store_path(SOURCE_ID), self.histories[number]

        def parts() -> Iterator[Part]:
            shelf = Shelf(Store(path), number)
            yield shelf.add(edition) if edition else Part(f"{number} card", [history.act])
            shelf.vouch(history.last_days)
            yield from shelf.changes()

        write_parts(path, parts())
