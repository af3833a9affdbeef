"""A few cases and texts that are held for one check, and never stored."""

from collections.abc import Iterable, Sequence, Set

from citeground.model.authority import (
    Act,
    Case,
    Coverage,
    Fact,
    Miss,
    Provision,
    Remark,
    Revision,
    Text,
    Treatment,
    VolumeYears,
)


class Loose:
    """`Holdings` that claim no coverage, and are found by address alone."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)

    def cases(self, key: str) -> Sequence[Case]:
        return [fact for fact in self.facts if isinstance(fact, Case) and key in fact.keys]

    def provisions(self, key: str) -> Sequence[Provision]:
        return [fact for fact in self.facts if isinstance(fact, Provision) and fact.key == key]

    def treatments(self, key: str) -> Sequence[Treatment]:
        return [fact for fact in self.facts if isinstance(fact, Treatment) and fact.key == key]

    def texts(self, of: str) -> Sequence[Text]:
        return [fact for fact in self.facts if isinstance(fact, Text) and fact.of == of]

    def has_texts(self) -> bool:
        return any(isinstance(fact, Text) for fact in self.facts)

    def act(self, key: str) -> Act | None:
        return None

    def acts(self, jurisdiction: str) -> Sequence[Act]:
        return ()

    def numbers(self, collection: str) -> Set[str]:
        return frozenset()

    def cases_named(self, words: Sequence[str], collection: str | None = None) -> Sequence[Case]:
        return ()

    def cases_in(self, collection: str) -> Sequence[Case]:
        return ()

    def coverages(self, collection: str) -> Sequence[Coverage]:
        return ()

    def misses(self, key: str) -> Sequence[Miss]:
        return ()

    def remarks(self, key: str) -> Sequence[Remark]:
        return ()

    def revisions(self, key: str) -> Sequence[Revision]:
        return ()

    def volume_years(self, collection: str) -> VolumeYears | None:
        return None
