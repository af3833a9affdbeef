"""The rules `year-mismatch`, `court-mismatch` and `parallel-mismatch`: the case exists, but are its details right?"""

from collections.abc import Sequence

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import case_evidence, describe
from citeground.checks.evidence.namesakes import best_match, names_of
from citeground.checks.evidence.volume import Volume
from citeground.jurisdictions.names import Likeness
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.dates import within_a_year
from citeground.model.finding import Rule
from citeground.model.keys import address, is_database, page_of, split_key
from citeground.model.observation import Observation

_NOT_FOUND = Observation.skipped("case not found")


def check_year(mention: Mention, _context: Context) -> Observed:
    citation, case = mention.held.full, mention.held.case
    if not case:
        yield _NOT_FOUND
    elif not citation.year or not case.year:
        yield Observation.skipped("the source has no year" if citation.year else "no year given")
    elif within_a_year(citation.year, case.year):
        yield Observation.confirmed(Rule.YEAR_MISMATCH, case.source)
    else:
        yield _contradiction(Rule.YEAR_MISMATCH, case, f"was decided in {case.year}, not {citation.year}")


def check_court(mention: Mention, _context: Context) -> Observed:
    citation, case, name = mention.held.full, mention.held.case, mention.country.court_name
    if not case:
        yield _NOT_FOUND
    elif not citation.court or not case.court:
        yield Observation.skipped("the source has no court" if citation.court else "no court given")
    elif citation.court == case.court:
        yield Observation.confirmed(Rule.COURT_MISMATCH, case.source)
    elif mention.country.may_be_one_court(citation.court, case.court, case.year):
        yield Observation.skipped(f"the source calls it the {name(case.court)}")
    else:
        claim = f"was decided by the {name(case.court)}, not the {name(citation.court)}"
        yield _contradiction(Rule.COURT_MISMATCH, case, claim)


def _contradiction(rule: Rule, case: Case, claim: str) -> Observation:
    return Observation.contradicted(rule, f"{case.name} {claim}", source=case.source, evidence=case_evidence(case))


def check_parallels(mention: Mention, context: Context) -> Observed:
    citation, case = mention.held.full, mention.held.case
    if not case or not citation.key:
        yield _NOT_FOUND
        return
    observed = {key: _parallel(key, citation, case, context) for key in (citation.key, *citation.parallel)}
    yield from filter(None, observed.values())
    if unconfirmed := [address(key) for key, observation in observed.items() if not observation]:
        yield Observation.skipped(f"no source for {', '.join(unconfirmed)}")


def _parallel(key: str, citation: Citation, case: Case, context: Context) -> Observation | None:
    listed = context.corpus.cases(key)
    if key in case.keys or _lists_the_same(citation, case, listed):
        return Observation.confirmed(Rule.PARALLEL_MISMATCH)
    right = next((own for own in case.keys if _series(own) == _series(key)), None)
    other = next((other for other in listed if other.source.may_accuse), None)
    host = None if other else Volume(key, context.corpus).host()
    advice = f"{case.name} is at {address(right)}" if right else f"it is no citation of {case.name}"
    if other:
        there = f"is {describe(other, with_address=False)}"
    elif host and host.last_page != page_of(key):
        there, advice = (
            f"is inside {describe(host)}",
            "give the first page" if _is_same(citation, case, host) else advice,
        )
    elif right and case.source.may_accuse and not is_database(key):  # A case can have several such numbers.
        there = "is not this case"
    else:
        return None
    evidence = case_evidence(other or host or case)
    return Observation.contradicted(Rule.PARALLEL_MISMATCH, f"{address(key)} {there}", advice, evidence=evidence)


def _lists_the_same(citation: Citation, case: Case, listed: Sequence[Case]) -> bool:
    if any(key in other.keys for other in listed for key in case.keys):
        return True
    if citation.name:
        return best_match(citation, listed) is not None
    return any(_is_same(citation, case, other) for other in listed)


def _is_same(citation: Citation, case: Case, other: Case) -> bool:
    return names_of(citation).likeness(case.name, other) is Likeness.SAME


def _series(key: str) -> str:
    """The reporter of an address, without its volume and page."""
    return split_key(key)[0].partition(" ")[2]
