"""Find a law by its title."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, KnownAct, governing
from citeground.jurisdictions.ua.law_numbers import serial_of
from citeground.jurisdictions.ua.spelling import title_words
from citeground.model.authority import Act
from citeground.model.protocols import ActCatalog

Words = tuple[str, ...]

# The catalogue knows when a law was adopted, not when it took over from its namesake.
_LONGEST_HANDOVER = timedelta(days=550)
# Such laws share a title without replacing one another.
_ONE_OFF_LAWS = frozenset(title_words("внесення ратифікацію затвердження схвалення визнання приєднання"))


class Namesake(NamedTuple):
    number: str
    adopted: date | None


@lru_cache(maxsize=1024)
def title_key(title: str) -> Words:
    return _without_country(title_words(title))


def _without_country(words: Words) -> Words:
    """Writers add and drop a closing "України" or "в Україні" freely."""
    if words[-2:] == ("в", "україн"):
        return words[:-2]
    return words[:-1] if words[-1:] == ("україн",) else words


@cache
def _known_titles() -> dict[Words, list[KnownAct]]:
    titles = defaultdict(list)
    for act in KNOWN_ACTS.values():
        if not act.names:
            for title in (act.title, *act.titles):
                titles[title_key(title)].append(act)
    return dict(titles)


class _CatalogTitles:
    """The corpus's titles, shelved by their first letters so that one look-up normalises only a few."""

    def __init__(self, catalog: ActCatalog) -> None:
        self._shelves: dict[str, list[Act]] = defaultdict(list)
        self._sorted: dict[str, dict[Words, list[Namesake]]] = {}
        for act in catalog.acts("ua"):
            self._shelves[self._shelf(title_words(act.title[:12]))].append(act)

    @staticmethod
    def _shelf(words: Words) -> str:
        return " ".join(words)[:7]

    def find(self, words: Words) -> Sequence[Namesake]:
        shelf = self._shelf(words)
        if shelf not in self._shelves:
            return ()
        if shelf not in self._sorted:
            titles = defaultdict(list)
            for act in self._shelves[shelf]:
                key = _without_country(title_words(act.title))
                titles[key].append(Namesake(act.key.removeprefix("ua:"), act.period.start))
            self._sorted[shelf] = titles
        return self._sorted[shelf].get(words, ())


_TITLES_BY_CATALOG = WeakKeyDictionary[ActCatalog, _CatalogTitles]()


def _catalog_titles(catalog: ActCatalog) -> _CatalogTitles:
    if catalog not in _TITLES_BY_CATALOG:
        _TITLES_BY_CATALOG[catalog] = _CatalogTitles(catalog)
    return _TITLES_BY_CATALOG[catalog]


def laws_titled(words: Words, catalog: ActCatalog) -> Sequence[Namesake]:
    known = [Namesake(act.number, act.adopted) for act in _known_titles().get(words, ())]
    return known or _catalog_titles(catalog).find(words)


def longest_title(words: Words, catalog: ActCatalog) -> int:
    """How many of these words are a title, for one written without quotation marks; 0 if none are."""
    for length in range(len(words), 1, -1):
        if laws_titled(_without_country(words[:length]), catalog):
            return length
    return 0


def law_meant(words: Words, serial: str | None, adopted: date | None, day: date, catalog: ActCatalog) -> str | None:
    """The law that a title means on `day`, given any serial number and date of adoption written with it."""
    laws = laws_titled(words, catalog)
    if serial:
        laws = [law for law in laws if serial_of(law.number) == serial]
    elif adopted:
        # A date that fits none of them is a mistake, and the check of the date will say so.
        near = [law for law in laws if law.adopted and abs(law.adopted - adopted) <= _LONGEST_HANDOVER]
        is_one_off = len(laws) > 1 and _ONE_OFF_LAWS.intersection(words[:2])
        laws = [law for law in laws if law.adopted == adopted] or ([] if is_one_off else near or laws)
    if len(laws) <= 1:
        return laws[0].number if laws else None
    if words in _known_titles():
        return governing([KNOWN_ACTS[law.number] for law in laws], day).number
    if _ONE_OFF_LAWS.intersection(words[:2]):
        return None
    earlier = sorted((law.adopted, law.number) for law in laws if law.adopted and law.adopted <= day)
    if len(earlier) == 1 or (earlier and day - earlier[-1][0] > _LONGEST_HANDOVER):
        return earlier[-1][1]
    return None


def is_another_title(words: Words, title: str) -> bool:
    """True where a written title shares too little with the real one to be a shortening or a renaming."""
    real = title_key(title)
    if words == real or words[:1] != ("про",) or real[:1] != ("про",):
        return False
    written, held = ({word[:5] for word in each if len(word) > 3} for each in (words, real))
    return bool(written) and 3 * len(written & held) < min(len(written), len(held))
