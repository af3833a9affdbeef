"""Ask the corpus everything that the checks of one case citation need."""

from collections.abc import Sequence
from dataclasses import dataclass

from citeground.jurisdictions.us.captions import Likeness, compare_names, parties
from citeground.jurisdictions.us.short_names import is_distinctive, is_same_caption, search_words
from citeground.model.authority import Case, Completeness, Coverage
from citeground.model.citation import Citation
from citeground.model.keys import is_open, leading_number, split_key
from citeground.model.protocols import Holdings


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseLookup:
    listed: Sequence[Case] = ()
    """The cases that start at the cited address."""
    match: Case | None = None
    """The one that the citation means, found at its address or a parallel one."""
    coverage: Coverage | None = None
    """The claim that covers the cited page, if there is one."""
    namesakes: Sequence[Case] = ()
    """Where there is no match, the cases of that name, likeliest first."""
    presumed: Case | None = None
    """Where there is no address to look up, the only case that the name, court and year can mean."""

    def elsewhere_in_volume(self, key: str) -> Case | None:
        volume = split_key(key)[0]
        return next((c for c in self.namesakes if any(split_key(k)[0] == volume for k in c.keys)), None)


def look_up_case(citation: Citation, source: Holdings) -> CaseLookup:
    key = citation.key
    if not key or is_open(key) or " No. " in key:
        namesakes = _namesakes(citation, source)
        return CaseLookup(namesakes=namesakes, presumed=_only_one(citation, namesakes))
    listed = source.cases(key)
    match = best_match(citation, listed)
    for parallel in citation.parallel:
        match = match or best_match(citation, source.cases(parallel))
    coverage = covering(key, source)
    is_contradicted = bool(coverage) or any(case.source.may_accuse for case in listed)
    namesakes = [] if match else _namesakes(citation, source, is_contradicted)
    return CaseLookup(listed=listed, match=match, coverage=coverage, namesakes=namesakes)


def covering(key: str, source: Holdings) -> Coverage | None:
    collection, number = split_key(key)
    coverage = next(iter(source.coverages(collection)), None)
    if not coverage or coverage.completeness is Completeness.PARTIAL:
        return None
    return coverage if coverage.last_page is None or (leading_number(number) or 0) <= coverage.last_page else None


def likeness(name: str, case: Case) -> Likeness:
    return max(compare_names(name, known) for known in case.names)


def best_match(citation: Citation, cases: Sequence[Case]) -> Case | None:
    """Among those with the cited name, the soundest; records of one case often repeat."""
    named = [case for case in cases if not citation.name or likeness(citation.name, case) is Likeness.SAME]
    return min(
        named,
        key=lambda case: (not case.source.may_accuse, _disagreements(citation, case), not case.year),
        default=None,
    )


def _disagreements(citation: Citation, case: Case) -> int:
    other_year = bool(citation.year and case.year and abs(citation.year - case.year) > 1)
    return other_year + bool(citation.court and case.court and citation.court != case.court)


def _namesakes(citation: Citation, source: Holdings, is_contradicted: bool = False) -> list[Case]:
    """A hint that points to an unrelated case would lend an invented one credit, so the test is strict."""
    if not (name := citation.name):
        return []
    volume = split_key(citation.key)[0] + " " if citation.key else "us:" + " ".join(citation.text.split()[:2])
    found = []
    for case in dict.fromkeys(case for words in search_words(name) for case in source.cases_named(words)):
        if any(key.startswith(volume) for key in case.keys):
            is_namesake = likeness(name, case) is Likeness.SAME
        else:
            is_of_that_year = bool(citation.year and case.year) and not _disagreements(citation, case)
            is_notable = case.source.may_accuse and (is_contradicted or not citation.key or is_distinctive(name))
            is_namesake = (is_of_that_year or is_notable) and any(is_same_caption(name, known) for known in case.names)
        if is_namesake:
            found.append(case)
    return sorted(found, key=lambda case: (_disagreements(citation, case), not case.source.may_accuse))


def _only_one(citation: Citation, namesakes: Sequence[Case]) -> Case | None:
    possible = [case for case in namesakes if case.source.may_accuse and not _disagreements(citation, case)]
    if len(possible) != 1 or len(parties(citation.name or "")) != 2:
        return None
    return possible[0] if citation.court in (None, possible[0].court) else None
