"""The corpus: a user's stores layered over the built-in index."""

import os
from collections.abc import Iterable, Sequence, Set
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from citeground.corpus.schema import SUFFIX
from citeground.corpus.store import Store
from citeground.model.authority import Act, Case, Coverage, Provision, Treatment, VolumeYears
from citeground.model.errors import CorpusError
from citeground.model.protocols import Source

BUILTIN_FOLDER = Path(__file__).with_name("builtin")

_Answer = TypeVar("_Answer")


class Corpus:
    """A `Source` made of others. Lists are joined; where there can be one answer, the upper layer gives it."""

    def __init__(self, layers: Iterable[Source]) -> None:
        self._layers = tuple(layers)
        # A grammar asks these for every citation, and the answers never change.
        self._act = lru_cache(maxsize=1024)(lambda key: _first(layer.act(key) for layer in self._layers))
        self._acts = cache(lambda code: tuple(act for layer in self._layers for act in layer.acts(code)))
        self._numbers = lru_cache(maxsize=256)(
            lambda collection: frozenset(n for layer in self._layers for n in layer.numbers(collection))
        )

    def act(self, key: str) -> Act | None:
        return self._act(key)

    def acts(self, jurisdiction: str) -> Sequence[Act]:
        return self._acts(jurisdiction)

    def numbers(self, collection: str) -> Set[str]:
        return self._numbers(collection)

    def cases(self, key: str) -> list[Case]:
        return _reliable_first(case for layer in self._layers for case in layer.cases(key))

    def cases_named(self, words: Sequence[str]) -> list[Case]:
        return _reliable_first(case for layer in self._layers for case in layer.cases_named(words))

    def provision(self, key: str) -> Provision | None:
        return _first(layer.provision(key) for layer in self._layers)

    def coverage(self, collection: str) -> Coverage | None:
        return _first(layer.coverage(collection) for layer in self._layers)

    def treatments(self, key: str) -> list[Treatment]:
        return [treatment for layer in self._layers for treatment in layer.treatments(key)]

    def volume_years(self, collection: str) -> VolumeYears | None:
        return _first(layer.volume_years(collection) for layer in self._layers)


def _first(answers: Iterable[_Answer | None]) -> _Answer | None:
    return next((answer for answer in answers if answer is not None), None)


def _reliable_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: not case.source.may_accuse)


def _stores(folder: Path) -> list[Store]:
    return [Store(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


@cache
def builtin_corpus() -> Corpus:
    return Corpus(_stores(BUILTIN_FOLDER))


def open_corpus(path: str | os.PathLike[str] | None = None) -> Corpus:
    """The stores at `path`, else at $CITEGROUND_CORPUS, else in the user's data folder, over the built-in index."""
    chosen = path or os.environ.get("CITEGROUND_CORPUS")
    if chosen:
        folder = Path(chosen).expanduser()
        if not folder.is_dir():
            raise CorpusError(f"{folder}: no such corpus folder")
    else:
        from platformdirs import user_data_path

        folder = user_data_path("citeground", appauthor=False) / "corpus"
    stores = _stores(folder)
    return Corpus([*stores, builtin_corpus()]) if stores else builtin_corpus()
