"""The corpus: a user's stores layered over the built-in index."""

from collections.abc import Iterable, Sequence, Set
from functools import cache, lru_cache
from pathlib import Path

from citeground.corpus.store.reader import Store
from citeground.corpus.store.schema import SUFFIX
from citeground.model.authority import (
    Act,
    Case,
    Completeness,
    Coverage,
    Enactment,
    Miss,
    Outline,
    Provision,
    Text,
    VolumeYears,
)
from citeground.model.history import Remark, Revision, Treatment
from citeground.model.protocols import Holdings

BUILTIN_FOLDER = Path(__file__).with_name("builtin")
_REMEMBERED = 1024


class Corpus:
    """`Holdings` made of others, which must not change under it. Between equals, the upper layer comes first."""

    def __init__(self, layers: Iterable[Holdings]) -> None:
        self._layers = tuple(layers)
        # A grammar asks these for every citation.
        self._act = lru_cache(maxsize=1024)(self._best_act)
        # Several checks ask these of one citation, and a guard meets the same authorities all day.
        self._cases = lru_cache(maxsize=_REMEMBERED)(self._all_cases)
        self._coverages = lru_cache(maxsize=_REMEMBERED)(self._all_coverages)
        self._outlines = lru_cache(maxsize=_REMEMBERED)(self._all_outlines)
        self._provisions = lru_cache(maxsize=_REMEMBERED)(self._all_provisions)
        self._treatments = lru_cache(maxsize=_REMEMBERED)(self._all_treatments)
        self._revisions = lru_cache(maxsize=_REMEMBERED)(self._all_revisions)
        # Each of these can be many cases.
        self._named = lru_cache(maxsize=64)(self._all_named)
        self._with_texts = cache(lambda: [layer for layer in self._layers if layer.has_texts()])
        self._printed = cache(lambda: [case for layer in self._with_texts() for case in layer.printed_cases()])
        self._acts = cache(self._distinct_acts)
        self._numbers = lru_cache(maxsize=256)(
            lambda collection: frozenset(n for layer in self._layers for n in layer.numbers(collection))
        )

    def act(self, key: str) -> Act | None:
        return self._act(key)

    def _best_act(self, key: str) -> Act | None:
        return min(filter(None, (layer.act(key) for layer in self._layers)), key=_distrust, default=None)

    def acts(self, jurisdiction: str) -> Sequence[Act]:
        return self._acts(jurisdiction)

    def _distinct_acts(self, jurisdiction: str) -> Sequence[Act]:
        best: dict[str, Act] = {}
        for act in (act for layer in self._layers for act in layer.acts(jurisdiction)):
            if act.key not in best or _distrust(act) < _distrust(best[act.key]):
                best[act.key] = act
        return tuple(best.values())

    def numbers(self, collection: str) -> Set[str]:
        return self._numbers(collection)

    def cases(self, key: str) -> list[Case]:
        return list(self._cases(key))

    def _all_cases(self, key: str) -> list[Case]:
        return _reliable_first(case for layer in self._layers for case in layer.cases(key))

    def cases_in(self, collection: str) -> list[Case]:
        return _reliable_first(case for layer in self._layers for case in layer.cases_in(collection))

    def cases_named(self, words: Sequence[str], collection: str | None = None) -> list[Case]:
        return list(self._named(tuple(words), collection))

    def _all_named(self, words: Sequence[str], collection: str | None) -> list[Case]:
        return _reliable_first(case for layer in self._layers for case in layer.cases_named(words, collection))

    def printed_cases(self) -> Sequence[Case]:
        return self._printed()

    def provisions(self, key: str) -> list[Provision]:
        return list(self._provisions(key))

    def _all_provisions(self, key: str) -> list[Provision]:
        return sorted((provision for layer in self._layers for provision in layer.provisions(key)), key=_distrust)

    def outlines(self, key: str) -> Sequence[Outline]:
        return self._outlines(key)

    def _all_outlines(self, key: str) -> Sequence[Outline]:
        return tuple(sorted((outline for layer in self._layers for outline in layer.outlines(key)), key=_distrust))

    def enactments(self, key: str) -> list[Enactment]:
        return [enactment for layer in self._layers for enactment in layer.enactments(key)]

    def coverages(self, collection: str) -> list[Coverage]:
        return list(self._coverages(collection))

    def _all_coverages(self, collection: str) -> list[Coverage]:
        """A claim to a whole volume comes before one that stops at the orders."""
        return sorted(
            (coverage for layer in self._layers for coverage in layer.coverages(collection)),
            key=lambda claim: (claim.completeness is Completeness.PARTIAL, bool(claim.last_page), _distrust(claim)),
        )

    def has_texts(self) -> bool:
        return bool(self._with_texts())

    def texts(self, of: str) -> list[Text]:
        return [text for layer in self._with_texts() for text in layer.texts(of)]

    def misses(self, key: str) -> list[Miss]:
        return sorted((miss for layer in self._layers for miss in layer.misses(key)), key=_distrust)

    def treatments(self, key: str) -> list[Treatment]:
        return list(self._treatments(key))

    def _all_treatments(self, key: str) -> list[Treatment]:
        return [treatment for layer in self._layers for treatment in layer.treatments(key)]

    def remarks(self, key: str) -> list[Remark]:
        return [remark for layer in self._with_texts() for remark in layer.remarks(key)]

    def revisions(self, key: str) -> list[Revision]:
        return list(self._revisions(key))

    def _all_revisions(self, key: str) -> list[Revision]:
        return [revision for layer in self._layers for revision in layer.revisions(key)]

    def volume_years(self, collection: str) -> VolumeYears | None:
        return next(filter(None, (layer.volume_years(collection) for layer in self._layers)), None)


def _distrust(fact: Act | Provision | Outline | Coverage | Miss) -> tuple[bool, int]:
    """Least for the latest of the reliable sources."""
    return not fact.source.may_accuse, -fact.source.as_of.toordinal()


def _reliable_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: case.source.rank)


@cache
def builtin_stores() -> tuple[Store, ...]:
    return tuple(Store(path, is_frozen=True) for path in sorted(BUILTIN_FOLDER.glob(f"*{SUFFIX}")))


@cache
def builtin_corpus() -> Corpus:
    return Corpus(builtin_stores())
