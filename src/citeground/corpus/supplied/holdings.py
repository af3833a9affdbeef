"""Facts that are held for one check, and never stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from citeground.model.authority import Act, Case, Coverage, Enactment, Miss, Outline, Provision, Text, VolumeYears
from citeground.model.facts import Fact
from citeground.model.history import Remark, Revision, Treatment


class Loose:
    """`Holdings` that claim no coverage, and are found by address alone."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)
        self._filed: defaultdict[str, list[Fact]] = defaultdict(list)
        for fact in self.facts:
            if isinstance(fact, Case | Provision | Treatment | Text):
                keys = fact.keys if isinstance(fact, Case) else [fact.of if isinstance(fact, Text) else fact.key]
                for key in keys:
                    self._filed[key].append(fact)

    def cases(self, key: str) -> Sequence[Case]:
        return [fact for fact in self._filed.get(key, ()) if isinstance(fact, Case)]

    def provisions(self, key: str) -> Sequence[Provision]:
        return [fact for fact in self._filed.get(key, ()) if isinstance(fact, Provision)]

    def treatments(self, key: str) -> Sequence[Treatment]:
        return [fact for fact in self._filed.get(key, ()) if isinstance(fact, Treatment)]

    def texts(self, of: str) -> Sequence[Text]:
        return [fact for fact in self._filed.get(of, ()) if isinstance(fact, Text)]

    def has_texts(self) -> bool:
        return any(isinstance(fact, Text) for fact in self.facts)

    def printed_cases(self) -> Sequence[Case]:
        return [fact for fact in self.facts if isinstance(fact, Case) and fact.source.is_a_file]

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

    def outlines(self, key: str) -> Sequence[Outline]:
        return ()

    def enactments(self, key: str) -> Sequence[Enactment]:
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
