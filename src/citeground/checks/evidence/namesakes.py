"""Which cases go by a cited name?"""

import re
from collections.abc import Sequence
from dataclasses import replace

from citeground.jurisdictions.names import Likeness, Names, is_popular_name
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.dates import within_a_year
from citeground.model.keys import split_key
from citeground.model.protocols import Holdings

# The "ton" of "Tolan v. Cot ton, 572 U.S. 650", at the end of what comes before an address.
_LAST_SYLLABLE = re.compile(r"(?<!\w)(?P<start>[A-Z][a-z]{0,20})\s(?P<rest>[a-z]{1,12})[\s*_]{0,3},[\s*_]{0,4}\Z")
_REACH = 45


def names_of(citation: Citation) -> Names:
    return jurisdiction(citation.jurisdiction).names


def with_its_whole_name(citation: Citation, text: str, corpus: Holdings) -> Citation:
    """A grammar takes the rest of a word that a space has split for prose. Only the caption can show otherwise."""
    if not citation.name or not citation.key:
        return citation
    split = _LAST_SYLLABLE.search(text, max(0, citation.start - _REACH), citation.start)
    if not split or not citation.name.endswith(split["start"]):
        return citation
    word = (split["start"] + split["rest"]).lower()
    captions = (name for case in corpus.cases(citation.key) for name in case.names)
    is_one_word = any(word in party for name in captions for party in names_of(citation).parties(name))
    return replace(citation, name=citation.name + split["rest"]) if is_one_word else citation


def is_plainly_another(citation: Citation, case: Case) -> bool:
    """An inferred name may be another case's, and a single word may be a nickname or not a name at all."""
    name, names = citation.name or "", names_of(citation)
    parties = names.parties(name)
    is_plain_caption = not citation.name_is_inferred and (len(parties) == 2 or name.startswith("In re"))
    is_only_initials = "." in name.replace(" v. ", " ") and all(len(word) < 5 for party in parties for word in party)
    return (
        is_plain_caption
        and not is_only_initials
        and not all(map(is_popular_name, case.names))
        and names.likeness(name, case) is Likeness.DIFFERENT
    )


def best_match(citation: Citation, cases: Sequence[Case]) -> Case | None:
    """Among those with the cited name, the soundest; records of one case often repeat."""
    names = names_of(citation)
    named = [case for case in cases if not citation.name or names.likeness(citation.name, case) is Likeness.SAME]
    return min(
        named,
        key=lambda case: (case.source.rank, disagreements(citation, case), not case.year, not case.court),
        default=None,
    )


def years_agree(citation: Citation, case: Case) -> bool:
    return bool(citation.year and case.year and within_a_year(citation.year, case.year))


def disagreements(citation: Citation, case: Case) -> int:
    other_year = bool(citation.year and case.year) and not years_agree(citation, case)
    includes = jurisdiction(citation.jurisdiction).rulings.includes
    return other_year + bool(citation.court and case.court and not includes(citation.court, case.court))


def namesakes_of(citation: Citation, corpus: Holdings, is_contradicted: bool = False) -> list[Case]:
    """A hint that points to an unrelated case would lend an invented one credit, so the test is strict."""
    names = names_of(citation)
    if not (name := citation.name) or not (words := names.search_words(name)):
        return []
    written = f"{citation.jurisdiction}:{' '.join(citation.text.split()[:2])}"
    collection = split_key(citation.key)[0] if citation.key else written
    volume = collection + " " * bool(citation.key)
    may_stand_out = is_contradicted or not citation.key or names.is_distinctive(name)
    found = []
    printed = (case for case in corpus.printed_cases() if case.year and years_agree(citation, case))
    for case in dict.fromkeys([*printed, *corpus.cases_named(words), *corpus.cases_named(words[:1], collection)]):
        if any(key.startswith(volume) for key in case.keys):
            is_namesake = names.likeness(name, case) is Likeness.SAME and not names.lacks_a_party(name, case)
        elif not _fits(citation, case, corpus):
            is_namesake = False
        else:
            is_of_that_year = bool(citation.year and case.year) and not disagreements(citation, case)
            is_notable = case.source.may_accuse and may_stand_out
            if citation.year and not is_of_that_year:
                is_notable = is_notable and any(names.agree_in_order(name, known) for known in case.names)
            is_namesake = (is_of_that_year or is_notable) and any(
                names.is_same_caption(name, known) for known in case.names
            )
        if is_namesake:
            found.append(case)
    return sorted(found, key=lambda case: (disagreements(citation, case), not case.source.may_accuse))


def _fits(citation: Citation, case: Case, corpus: Holdings) -> bool:
    """Whether it is of the state and the time that the citation gives, or that its reporter and volume imply."""
    if citation.year and not years_agree(citation, case):
        return False
    years = corpus.volume_years(split_key(citation.key)[0]) if citation.key and not citation.year else None
    if years and not years.first <= (case.year or 0) <= years.last:
        return False
    states_of = jurisdiction(citation.jurisdiction).states_of
    cited = states_of(citation.court, [citation.key or "", *citation.parallel])
    return not cited or not cited.isdisjoint(states_of(case.court, case.keys))


def only_one(citation: Citation, namesakes: Sequence[Case]) -> Case | None:
    """The only case that the name, court and year can mean, however many sources hold it."""
    possible = [case for case in namesakes if case.source.may_accuse and not disagreements(citation, case)]
    if len(distinct(possible)) != 1 or len(names_of(citation).parties(citation.name or "")) != 2:
        return None
    return next((case for case in possible if citation.court in (None, case.court)), None)


def distinct(cases: Sequence[Case]) -> list[Case]:
    seen: set[str] = set()
    kept = []
    for case in cases:
        if seen.isdisjoint(case.keys):
            kept.append(case)
        seen.update(case.keys)
    return kept
