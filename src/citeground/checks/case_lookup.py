"""Ask the corpus everything that the checks of one case citation need."""

from collections.abc import Sequence
from dataclasses import dataclass

from citeground.jurisdictions.us.captions import Likeness, compare_names, parties, search_words
from citeground.model.authority import Case, Completeness, Coverage
from citeground.model.citation import Citation
from citeground.model.keys import is_open, leading_number, split_key
from citeground.model.protocols import Source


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


def look_up_case(citation: Citation, source: Source) -> CaseLookup:
    key = citation.key
    if not key or is_open(key) or " No. " in key:
        namesakes = _namesakes(citation, source)
        return CaseLookup(namesakes=namesakes, presumed=_only_one(citation, namesakes))
    listed = source.cases(key)
    match = best_match(citation, listed)
    for parallel in citation.parallel:
        match = match or best_match(citation, source.cases(parallel))
    namesakes = [] if match else _namesakes(citation, source)
    return CaseLookup(listed=listed, match=match, coverage=covering(key, source), namesakes=namesakes)


def covering(key: str, source: Source) -> Coverage | None:
    collection, number = split_key(key)
    coverage = source.coverage(collection)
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


def _namesakes(citation: Citation, source: Source) -> list[Case]:
    if not citation.name:
        return []
    volume = split_key(citation.key)[0] + " " if citation.key else "us:" + " ".join(citation.text.split()[:2])
    for words in search_words(citation.name):
        named = source.cases_named(words)
        if found := [case for case in named if _is_namesake(citation.name, case, volume)]:
            return sorted(found, key=lambda case: (_disagreements(citation, case), not case.source.may_accuse))
    return []


def _is_namesake(name: str, case: Case, volume: str) -> bool:
    """One party is enough in the cited volume; in the whole corpus it would match hundreds."""
    if any(key.startswith(volume) for key in case.keys):
        return likeness(name, case) is Likeness.SAME
    shape = len(parties(name))
    is_caption = shape == 2 or name.startswith(("In re", "Ex parte"))
    return is_caption and any(
        len(parties(known)) == shape and compare_names(name, known) is Likeness.SAME for known in case.names
    )


def _only_one(citation: Citation, namesakes: Sequence[Case]) -> Case | None:
    possible = [case for case in namesakes if case.source.may_accuse and not _disagreements(citation, case)]
    is_full_name = " v" in (citation.name or "")
    return (
        possible[0]
        if len(possible) == 1 and is_full_name and (citation.court or possible[0].court) == possible[0].court
        else None
    )
