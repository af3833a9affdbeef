"""The case exists: are its year, court and parallel citations right?"""

from collections.abc import Sequence

from citeground.checks.context import Context, NotRun, Outcome, case_evidence, describe
from citeground.checks.evidence.case import CaseLookup
from citeground.checks.evidence.namesakes import best_match
from citeground.checks.evidence.volume import Volume
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.courts import may_be_one_court
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import address, is_database, page_of, split_key

_NOT_FOUND = NotRun("case not found")


def check_year(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    """A year off by one passes: reports give the term's year as often as the decision's."""
    case = found.match
    if not case:
        yield _NOT_FOUND
    elif not citation.year or not case.year:
        yield NotRun("the source has no year" if citation.year else "no year given")
    elif abs(citation.year - case.year) > 1:
        yield _contradiction(Rule.YEAR_MISMATCH, case, f"was decided in {case.year}, not {citation.year}")


def check_court(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    case, name = found.match, context.jurisdiction.court_name
    if not case:
        yield _NOT_FOUND
    elif not citation.court or not case.court:
        yield NotRun("the source has no court" if citation.court else "no court given")
    elif citation.court == case.court:
        return
    elif citation.jurisdiction == "us" and may_be_one_court(citation.court, case.court, case.year):
        yield NotRun(f"the source calls it the {name(case.court)}")
    else:
        yield _contradiction(
            Rule.COURT_MISMATCH, case, f"was decided by the {name(case.court)}, not the {name(citation.court)}"
        )


def _contradiction(rule: Rule, case: Case, claim: str) -> Finding:
    if case.source.may_accuse:
        return Finding(rule, Severity.SUSPECT, f"{case.name} {claim}.", case_evidence(case))
    message = f"A list that has errors says that {case.name} {claim}; look the case up yourself."
    return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, case_evidence(case))


def check_parallels(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    case = found.match
    if not case or not citation.key:
        yield _NOT_FOUND
        return
    unconfirmed = []
    for key in (citation.key, *citation.parallel):
        listed = context.source.cases(key)
        if key in case.keys or _lists_the_same(citation, case, listed):
            continue
        right = next((own for own in case.keys if _series(own) == _series(key)), None)
        other = next((other for other in listed if other.source.may_accuse), None)
        host = None if other else Volume(key, context.source).host()
        advice = f"{case.name} is at {address(right)}" if right else f"it is no citation of {case.name}"
        if other:
            there = f"is {describe(other, with_address=False)}"
        elif host and host.last_page != page_of(key):
            there, advice = f"is inside {describe(host)}", "give the first page" if _is_same(case, host) else advice
        elif right and case.source.may_accuse and not is_database(key):  # A case can have several such numbers.
            there = "is not this case"
        else:
            unconfirmed.append(address(key))
            continue
        message = f"{address(key)} {there}; {advice}."
        yield Finding(Rule.PARALLEL_MISMATCH, Severity.SUSPECT, message, case_evidence(other or host or case))
    if unconfirmed:
        yield NotRun(f"no source for {', '.join(unconfirmed)}")


def _lists_the_same(citation: Citation, case: Case, listed: Sequence[Case]) -> bool:
    if any(key in other.keys for other in listed for key in case.keys):
        return True
    if citation.name:
        return best_match(citation, listed) is not None
    return any(_is_same(case, other) for other in listed)


def _is_same(case: Case, other: Case) -> bool:
    return NAMES.likeness(case.name, other) is Likeness.SAME


def _series(key: str) -> str:
    """ "S. Ct." for "us:74 S. Ct. 686"."""
    return split_key(key)[0].partition(" ")[2]
