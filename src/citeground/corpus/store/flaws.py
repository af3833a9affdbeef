"""A publisher's known flaws are corrected as a store is read, so the corrections reach what is already stored."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from citeground.model.authority import Case, Coverage, Provenance, Text

# By `Provenance.id`. Each is imported only when needed, since it loads its country's tables.
_MODULES = {"cap": "citeground.corpus.sources.cap.flaws"}


class Flaws(Protocol):
    def corrected_case(self, case: Case) -> Case: ...

    def corrected_coverage(self, coverage: Coverage) -> Coverage: ...

    def corrected_texts(self, case: Case, texts: Sequence[Text]) -> list[Text]: ...

    def volume_of(self, record: str) -> str: ...


def flaws_of(source: Provenance) -> Flaws | None:
    return cast(Flaws, import_module(_MODULES[source.id])) if source.id in _MODULES else None
