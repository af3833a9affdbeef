"""Ask the corpus everything that the checks of one case citation need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from weakref import WeakKeyDictionary

from citeground.checks.evidence.namesakes import (
    best_match,
    is_plainly_another,
    names_of,
    namesakes_of,
    only_one,
    years_agree,
)
from citeground.checks.evidence.prints import of_the_day, printed_around
from citeground.checks.evidence.volume import Volume, covering
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import OWN_TABLES, Case, Completeness, Coverage, Miss
from citeground.model.citation import Citation
from citeground.model.keys import is_docket, is_open
from citeground.model.protocols import Holdings

_REMEMBERED = 2048
_TIME_TO_REGISTER = timedelta(days=30)


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseLookup:
    listed: Sequence[Case] = ()
    """The cases that start at the cited address."""
    match: Case | None = None
    """The one that the citation means, found at its address or a parallel one."""
    coverage: Coverage | None = None
    """The claim that covers the cited page, if there is one."""
    host: Case | None = None
    """The case that starts earlier and runs through the cited page."""
    elsewhere_in_volume: Case | None = None
    """The case of the cited name, where a source contradicts the cited page."""
    namesakes: Sequence[Case] = ()
    """Where there is no match, the cases of that name, likeliest first."""
    presumed: Case | None = None
    """The case that the name, court and year, or the docket, point to, though nothing confirms its number."""
    lead: Case | None = None
    """The case there with which one of the cited name is said, by general knowledge alone, to have been decided."""
    agreed: Case | None = None
    """Another case that two lists, or two citing opinions, put at the address, where no better source has one."""
    searched: Case | None = None
    """What a search by name found. It may be another decision of the same parties."""
    in_docket: Sequence[Case] = ()
    """The cases filed under the cited docket number."""
    misses: Sequence[Miss] = ()
    other_rulings: Sequence[Case] = ()
    """Where a ruling is cited by number and day and there is no match, the others under that number."""
    register: Coverage | None = None
    """The register's list that should have had such a ruling."""


class KnownCases:
    """Remembers look-ups: a guard meets the same authorities all day, and a corpus never changes under a check."""

    def __init__(self) -> None:
        self._by_corpus: WeakKeyDictionary[Holdings, dict[tuple[object, ...], CaseLookup]] = WeakKeyDictionary()

    def look_up(self, citation: Citation, corpus: Holdings) -> CaseLookup:
        known = self._by_corpus.setdefault(corpus, {})
        particulars = citation.name, citation.year, citation.day, citation.court, citation.docket, citation.parallel
        if not (found := known.get(asked := (citation.key, citation.text, *particulars))):
            if len(known) >= _REMEMBERED:
                known.clear()
            found = known[asked] = look_up_case(citation, corpus)
        return found


def look_up_case(citation: Citation, corpus: Holdings) -> CaseLookup:
    key = citation.key
    if key and (keys := jurisdiction(citation.jurisdiction).rulings.filed_under(key)):
        return _by_number_and_day(citation, [case for each in keys for case in corpus.cases(each)], corpus)
    if key and not is_open(key) and not is_docket(key):
        official = None if corpus.cases(key) else jurisdiction(citation.jurisdiction).official_key(citation)
        found = _at_address(citation, official or key, corpus)
    else:
        namesakes = namesakes_of(citation, corpus)
        found = CaseLookup(namesakes=namesakes, presumed=only_one(citation, namesakes))
    return found if found.match or not key else _by_docket_or_search(citation, key, found, corpus)


def _by_number_and_day(citation: Citation, listed: Sequence[Case], corpus: Holdings) -> CaseLookup:
    day, country = citation.day, jurisdiction(citation.jurisdiction)

    def is_of_another_court(case: Case) -> bool:
        court = citation.court
        return bool(court and case.court) and not country.rulings.includes(court or "", case.court or "")

    if day:
        fitting = [case for case in listed if case.decided == day]
        fitting = fitting or [case for case in listed if not case.decided and case.year in (None, day.year)]
    else:
        fitting = [case for case in listed if not citation.year and not is_of_another_court(case)]
    # Of a case that is cited with no day, the first ruling shows since when there has been one to cite.
    if match := min(
        fitting, key=lambda c: (is_of_another_court(c), c.source.rank, c.decided or date.max), default=None
    ):
        return CaseLookup(listed=[match], match=match)
    return CaseLookup(other_rulings=listed, register=_register_of(citation, corpus))


def _register_of(citation: Citation, corpus: Holdings) -> Coverage | None:
    """A register lists rulings by the day on which it got them, so those of December can be in the next year's list."""

    def holding(day: date) -> Coverage | None:
        collection = jurisdiction(citation.jurisdiction).rulings.register(citation, day.year)
        claims = corpus.coverages(collection) if collection else ()
        return next((claim for claim in claims if (claim.since or day) <= day < (claim.until or day)), None)

    claim = holding(citation.day) if citation.day else None
    return claim if claim and citation.day and holding(citation.day + _TIME_TO_REGISTER) else None


def _at_address(citation: Citation, key: str, corpus: Holdings) -> CaseLookup:
    listed, coverage = corpus.cases(key), covering(key, corpus)
    match = best_match(citation, listed)
    for parallel in citation.parallel:
        match = match or best_match(citation, corpus.cases(parallel))
    if match and match.source.is_a_file and _is_contradicted(key, listed, coverage, corpus):
        listed, match = [case for case in listed if not case.source.is_a_file], None
    if match and (match.source.may_contradict or not coverage):
        return CaseLookup(listed=listed, match=match, coverage=coverage)
    reliable = [case for case in listed if case.source.may_accuse]
    volume = Volume(key, corpus)
    host = None if reliable else volume.host() or (None if listed else printed_around(key, corpus))
    is_contradicted = bool(coverage or reliable or host)
    elsewhere = volume.case_named(citation) if is_contradicted else None
    if host and host.source.is_a_file and citation.name:
        elsewhere = elsewhere or best_match(citation, [host])
    # A published list with typos stands, unless the printed volume has that case on another page. A firm's own table
    # gives way to any other case there, or an invented citation that got into it would pass for ever.
    is_overridden = bool(host or reliable) if match and match.source.id == OWN_TABLES else False
    if match and not is_overridden and not (elsewhere and elsewhere.last_page):
        return CaseLookup(listed=listed, match=match, coverage=coverage)
    if companion := _companion(citation, reliable, corpus):
        return CaseLookup(listed=listed, match=companion, coverage=coverage)
    if lead := next((case for case in listed if _is_recalled_with(citation, case)), None):
        return CaseLookup(listed=listed, coverage=coverage, lead=lead, presumed=lead)
    return CaseLookup(
        listed=listed,
        coverage=coverage,
        host=host,
        agreed=None if is_contradicted else _agreed_other(citation, listed),
        elsewhere_in_volume=elsewhere,
        namesakes=namesakes_of(citation, corpus, is_contradicted),
    )


def _agreed_other(citation: Citation, listed: Sequence[Case]) -> Case | None:
    agreed = next((case for case in listed if case.source.is_corroborated), None)
    if not agreed or not all(is_plainly_another(citation, case) for case in listed):
        return None
    # One decision is cited both by its parties and as "In re" its debtor, ship or litigation.
    parties = names_of(citation).parties
    is_another_style = len(parties(citation.name or "")) != len(parties(agreed.name))
    is_of_that_court = agreed.court is None or citation.court in (None, agreed.court)
    return None if is_another_style and is_of_that_court and citation.year == agreed.year else agreed


def _is_contradicted(key: str, listed: Sequence[Case], coverage: Coverage | None, corpus: Holdings) -> bool:
    """A file never overrules a publisher: invented opinions have been printed and filed too."""
    is_whole = bool(coverage and coverage.completeness is Completeness.COMPLETE)
    is_taken = any(case.source.may_accuse for case in listed) or Volume(key, corpus).host()
    return bool(is_whole or is_taken) or any(miss.nearest and not miss.name for miss in corpus.misses(key))


def _companion(citation: Citation, listed: Sequence[Case], corpus: Holdings) -> Case | None:
    """A case that was decided together with another is cited under its own name, at the other's page."""
    noted_in = jurisdiction(citation.jurisdiction).companions.noted_in
    for case in listed:
        texts = corpus.texts(case.record) if case.record else ()
        if names := tuple(name for text in texts for name in noted_in(case.name, text.body)):
            together = replace(case, names=case.names + names)
            if best_match(citation, [together]):
                return together
    return None


def _is_recalled_with(citation: Citation, lead: Case) -> bool:
    recalled = jurisdiction(citation.jurisdiction).companions.recalled
    names = tuple(name for key in lead.keys for name in recalled(key))
    is_of_its_year = not (citation.year and lead.year) or years_agree(citation, lead)
    return bool(names and is_of_its_year and best_match(citation, [replace(lead, names=names)]))


def _is_the_only(own: Case, citation: Citation, in_docket: Sequence[Case]) -> bool:
    """Without its day, a citation cannot tell two files of one year apart."""
    rivals = (case for case in in_docket if case.source.is_a_file and case.year == own.year)
    return bool(citation.day) or all(case.record == own.record or case.decided == own.decided for case in rivals)


def _by_docket_or_search(citation: Citation, key: str, found: CaseLookup, corpus: Holdings) -> CaseLookup:
    filed_under = [key] if is_docket(key) and not is_open(key) else []
    filed_under += filter(None, [jurisdiction(citation.jurisdiction).dockets.key(citation.court, citation.docket)])
    in_docket = [case for docket in dict.fromkeys(filed_under) for case in corpus.cases(docket)]
    on_the_day = [case for case in in_docket if citation.day and case.decided == citation.day]
    own = (
        best_match(citation, on_the_day) or best_match(citation, of_the_day(citation, in_docket))
        if citation.name
        else None
    )
    if (
        own
        and is_docket(key)
        and citation.year
        and citation.year == own.year
        and _is_the_only(own, citation, in_docket)
    ):
        return CaseLookup(listed=[own], match=own)
    misses = [miss for miss in corpus.misses(key) if miss.name in (None, citation.name)]
    hits = [case for miss in misses if miss.name and miss.nearest for case in corpus.cases(miss.nearest)]
    searched = max(
        hits,
        key=lambda case: (names_of(citation).likeness(citation.name or "", case), years_agree(citation, case)),
        default=None,
    )
    if searched and names_of(citation).likeness(citation.name or "", searched) is Likeness.DIFFERENT:
        searched = None
    # One docket holds many decisions, so only one of the cited year can lend its later history.
    presumed = own if own and years_agree(citation, own) else found.presumed
    other = best_match(citation, in_docket) if citation.name else None
    return replace(found, presumed=presumed, searched=searched or own or other, in_docket=in_docket, misses=misses)
