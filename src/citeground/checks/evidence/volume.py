"""What lies around a cited page."""

from functools import cached_property

from citeground.checks.evidence.namesakes import best_match, names_of
from citeground.model.authority import Case, Completeness, Coverage
from citeground.model.citation import Citation
from citeground.model.keys import has_pages, page_of, split_key
from citeground.model.protocols import Holdings


def covering(key: str, corpus: Holdings) -> Coverage | None:
    coverage = next(iter(corpus.coverages(split_key(key)[0])), None)
    if not coverage or coverage.completeness is Completeness.PARTIAL:
        return None
    return coverage if coverage.last_page is None or page_of(key) <= coverage.last_page else None


def is_one_page(case: Case) -> bool:
    return case.last_page == page_of(case.keys[0])


class Volume:
    """The reliable cases of the volume that `key` is in. A year's serial numbers are no volume, and have none."""

    def __init__(self, key: str, corpus: Holdings) -> None:
        self._key, self._corpus = key, corpus
        self._collection, self._page = split_key(key)[0], page_of(key)

    @cached_property
    def _cases(self) -> list[Case]:
        if not has_pages(self._key):
            return []
        return [case for case in self._corpus.cases_in(self._collection) if case.source.may_accuse]

    def start_of(self, case: Case) -> int:
        return next(page_of(key) for key in case.keys if split_key(key)[0] == self._collection)

    def case_named(self, citation: Citation) -> Case | None:
        """Of several, one whose pages are known, and then the nearest."""
        # A dump has hundreds to a volume, and comparing names is slow. A printed volume is always read in full.
        stems = names_of(citation).stems(citation.name or "") or [""]
        likely = [c for c in self._cases if c.last_page or any(s in n.lower() for n in c.names for s in stems)]
        by_distance = sorted(likely, key=lambda case: (not case.last_page, abs(self.start_of(case) - self._page)))
        return best_match(citation, by_distance) if citation.name else None

    def preceding(self) -> Case | None:
        return max((case for case in self._cases if self.start_of(case) < self._page), key=self.start_of, default=None)

    def host(self) -> Case | None:
        """None unless its range is borne out: no other case starts inside it."""
        if not self._corpus.coverages(self._collection):
            return None
        paged = [case for case in self._cases if case.last_page and split_key(case.keys[0])[0] == self._collection]
        around = [case for case in paged if self.start_of(case) < self._page <= (case.last_page or 0)]
        if not (host := max(around, key=self.start_of, default=None)):
            return None
        # A case that the source lacks can start on another's last page, or on any page that is only guessed to be its.
        if not covering(self._key, self._corpus) and (host.is_last_page_a_guess or self._page == host.last_page):
            return None
        inside = range(self.start_of(host) + 1, host.last_page or 0)
        return None if any(self.start_of(case) in inside for case in paged) else host
