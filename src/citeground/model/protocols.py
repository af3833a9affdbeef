"""How a grammar or a check asks the corpus."""

from collections.abc import Sequence, Set
from typing import Protocol

from citeground.model.authority import Act, Case, Coverage, Enactment, Miss, Outline, Provision, Text, VolumeYears
from citeground.model.history import Remark, Revision, Treatment


class ActCatalog(Protocol):
    """What a grammar must know to tell which act, and which of its articles, a text means."""

    def act(self, key: str) -> Act | None: ...

    def acts(self, jurisdiction: str) -> Sequence[Act]: ...

    def numbers(self, collection: str) -> Set[str]:
        """Every number that the collection has or once had."""


class Holdings(ActCatalog, Protocol):
    """What a check may ask the corpus. An empty answer proves nothing without coverage."""

    def cases(self, key: str) -> Sequence[Case]:
        """The cases that start at this address; several can share a page."""

    def cases_named(self, words: Sequence[str], collection: str | None = None) -> Sequence[Case]:
        """Some cases with all of these words in a caption, or all such in one volume; the reliable first."""

    def cases_in(self, collection: str) -> Sequence[Case]:
        """Every case held of one volume."""

    def printed_cases(self) -> Sequence[Case]:
        """Every decision that a user's own files hold."""

    def provisions(self, key: str) -> Sequence[Provision]:
        """What each source says of it; from the whole corpus, the most trustworthy first."""

    def outlines(self, key: str) -> Sequence[Outline]:
        """Each source's list of a provision's parts; from the whole corpus, the most trustworthy first."""

    def enactments(self, key: str) -> Sequence[Enactment]: ...

    def coverages(self, collection: str) -> Sequence[Coverage]:
        """What each source claims of it; from the whole corpus, the strongest claim first."""

    def has_texts(self) -> bool: ...

    def texts(self, of: str) -> Sequence[Text]: ...

    def misses(self, key: str) -> Sequence[Miss]: ...

    def treatments(self, key: str) -> Sequence[Treatment]: ...

    def remarks(self, key: str) -> Sequence[Remark]:
        """What the opinions held say became of whatever they cite at this address."""

    def revisions(self, key: str) -> Sequence[Revision]: ...

    def volume_years(self, collection: str) -> VolumeYears | None: ...
