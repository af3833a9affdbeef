"""Does a case start at the cited address?"""

import re

from citeground.checks.context import Context, Outcome, case_evidence, describe, source_evidence
from citeground.checks.evidence.case import CaseLookup
from citeground.checks.evidence.namesakes import distinct
from citeground.checks.evidence.volume import Volume, is_one_page
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.authority import Case, Completeness, Coverage, Miss
from citeground.model.citation import Citation, Form
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import address, is_database, is_docket, is_open, page_of, split_key

_NAMESAKES_SHOWN = 2
_IN_A_TABLE = re.compile(r"(?:unpublished )?(?:table|tbl\.?|mem\.?)(?: (?:decision|opinion|disposition))?", re.I)
SEARCHED_FOR = "searched_for"
"""The evidence that marks a finding as the outcome of a search."""


def check_case_existence(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    key, label = citation.key, context.jurisdiction.label(citation)
    if found.match or found.lead or any(case.source.may_accuse for case in found.listed):
        return
    if not key:
        yield _unconfirmed(found.presumed, citation, label) if found.presumed else unresolved(citation, found)
    elif found.host:
        yield _inside(citation, key, label, found, found.host)
    elif found.coverage:
        yield _absent(citation, key, label, found, found.coverage, context)
    elif led_to := next((miss for miss in found.misses if miss.nearest and not miss.name), None):
        yield _led_elsewhere(citation, label, led_to, found, context)
    elif case := found.presumed or found.searched:
        yield _unconfirmed(case, citation, label)
    elif search := next((miss for miss in found.misses if miss.name and not miss.nearest), None):
        yield _not_found_by_search(label, search, found)
    else:
        yield _not_covered(key, label, found)


def unresolved(citation: Citation, found: CaseLookup) -> Finding:
    if (
        citation.form is Form.SHORT
        and citation.name
        and " ".join(citation.text.split()).startswith(citation.name[:4])
        and "supra" not in citation.text
    ):
        message = "The case is named but never cited; find it and give its citation."
    else:
        message = "No earlier full citation matches this short form; check what it refers to."
    return Finding(Rule.UNRESOLVED, Severity.UNCHECKED, message + namesakes_hint(found), namesakes_evidence(found))


def _inside(citation: Citation, key: str, label: str, found: CaseLookup, host: Case) -> Finding:
    pages = f"{address(host.keys[0])}-{host.last_page}"
    evidence = case_evidence(host) | {"last_page": host.last_page} | namesakes_evidence(found)
    if right := found.elsewhere_in_volume:
        return _wrong_page(key, label, right, evidence)
    # A case that the source lacks could start on the page where another ends.
    is_proof = page_of(key) != host.last_page and is_plainly_another(citation, host)
    message = f"No case starts at {label}: that page is inside {describe(host, with_address=False)}, at {pages}."
    severity = Severity.WRONG if is_proof else Severity.SUSPECT
    return Finding(Rule.NOT_FOUND, severity, message + namesakes_hint(found), evidence)


def is_plainly_another(citation: Citation, case: Case) -> bool:
    """An inferred name may be another case's, and a single word may be a nickname or not a name at all."""
    name = citation.name or ""
    is_plain_caption = not citation.name_is_inferred and (len(NAMES.parties(name)) == 2 or name.startswith("In re"))
    is_only_initials = "." in name.replace(" v. ", " ") and all(
        len(w) < 5 for party in NAMES.parties(name) for w in party
    )
    return (
        is_plain_caption
        and not is_only_initials
        and not all(map(is_popular_name, case.names))
        and NAMES.likeness(name, case) is Likeness.DIFFERENT
    )


def is_popular_name(name: str) -> bool:
    return name.rstrip(".").endswith((" Case", " Cases"))


def _wrong_page(key: str, label: str, right: Case, evidence: dict[str, object]) -> Finding:
    message = f"No case starts at {label}; {page_advice(key, right, 'first page')}."
    return Finding(Rule.NAME_MISMATCH, Severity.SUSPECT, message, evidence | {"right": case_evidence(right)})


def page_advice(key: str, right: Case, page: str) -> str:
    """Among a volume's thousands of orders there is one of almost any common name, and it is no authority."""
    if is_one_page(right):
        return f"{describe(right, like=key)} has that name, but is an order or a decision of one page: read it first"
    return f"the {page} is wrong: cite {describe(right, like=key)}"


def _absent(
    citation: Citation, key: str, label: str, found: CaseLookup, coverage: Coverage, context: Context
) -> Finding:
    evidence = source_evidence(coverage.source) | {"coverage": coverage.completeness} | namesakes_evidence(found)
    next_page = context.source.cases(f"{split_key(key)[0]} {page_of(key) + 1}")
    for near in next_page if citation.name and not any(case.last_page for case in next_page) else ():
        # Some lists give the page on which the opinion starts, not the page of the caption before it.
        if near.source.may_accuse and NAMES.likeness(citation.name or "", near) > Likeness.DIFFERENT:
            message = (
                f"The index has {describe(near)} one page later, and can be a page out; look the case up yourself."
            )
            return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, case_evidence(near))
    if right := found.elsewhere_in_volume:
        return _wrong_page(key, label, right, evidence)
    place = ""
    if before := Volume(key, context.source).preceding():
        is_gap = before.last_page and before.last_page < page_of(key) and split_key(key)[0] in before.keys[0]
        if is_gap and _is_cited_as_an_order(citation):
            message = f"{coverage.source.title} has nothing at {label}, but can lack a volume's tables and orders"
            return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, f"{message}; look the case up yourself.", evidence)
        place = f": that page comes after the {'end' if is_gap else 'start'} of {describe(before, like=key)}"
        place += ", in a gap that may be the source's own" if is_gap else ""
        evidence |= {"preceding": case_evidence(before)}
    severity = Severity.WRONG if coverage.completeness is Completeness.COMPLETE else Severity.SUSPECT
    return Finding(
        Rule.NOT_FOUND, severity, f"No case is known to start at {label}{place}.{namesakes_hint(found)}", evidence
    )


def _is_cited_as_an_order(citation: Citation) -> bool:
    is_review_refused = (citation.history or "").startswith(("cert", "reh"))
    return is_review_refused or any(map(_IN_A_TABLE.fullmatch, citation.parentheticals))


def _led_elsewhere(citation: Citation, label: str, miss: Miss, found: CaseLookup, context: Context) -> Finding:
    """The source answered with the case that runs through the page, by a test too loose to be proof."""
    name, cases = citation.name or "", context.source.cases(miss.nearest or "")
    if not (host := max(cases, key=lambda case: (NAMES.likeness(name, case), case.source.may_accuse), default=None)):
        return _not_covered(miss.key, label, found)
    if NAMES.likeness(name, host) is Likeness.SAME:
        return _wrong_page(miss.key, label, host, source_evidence(miss.source))
    message = f"{miss.source.title} has no case that starts at {label}, and puts that page inside "
    message += f"{describe(host, like=miss.key)}.{namesakes_hint(found)}"
    return Finding(Rule.NOT_FOUND, Severity.SUSPECT, message, case_evidence(host) | namesakes_evidence(found))


def _unconfirmed(case: Case, citation: Citation, label: str) -> Finding:
    key = citation.key
    if not key or (is_open(key) and not is_docket(key)):
        advice = "; check that it is the one meant, and cite it so"
    elif citation.year and case.year and abs(citation.year - case.year) > 1:
        advice = f", but no decision of {citation.year} is known; check that there is one"
    elif is_docket(key):
        advice = ", but this decision in it is not confirmed; check the number and the date"
    else:
        advice = f", but nothing confirms that it is {label}; check the number"
    message = f"There is a case of this name, {describe(case)}{advice}."
    return Finding(Rule.NUMBER_UNCONFIRMED, Severity.UNCHECKED, message, case_evidence(case))


def _not_found_by_search(label: str, search: Miss, found: CaseLookup) -> Finding:
    other = f" That docket number is {found.in_docket[0].name}'s." if found.in_docket else ""
    message = (
        f"{search.source.title} has nothing at {label}, and its search finds no such case; it has gaps, "
        f"so look the case up yourself.{other}{namesakes_hint(found)}"
    )
    evidence = source_evidence(search.source) | {SEARCHED_FOR: search.name} | namesakes_evidence(found)
    return Finding(Rule.NOT_FOUND, Severity.SUSPECT, message, evidence)


def _not_covered(key: str, label: str, found: CaseLookup) -> Finding:
    held = f" A list that has errors gives “{found.listed[0].name}” there." if found.listed else ""
    evidence: dict[str, object] = namesakes_evidence(found)
    evidence |= {"listed": [case_evidence(case) for case in found.listed[:_NAMESAKES_SHOWN]]} if found.listed else {}
    if found.misses:
        reason = f"{found.misses[0].source.title} does not have {label}, but it lacks many real cases"
        evidence |= source_evidence(found.misses[0].source)
    elif is_database(key):
        reason = "Few Westlaw and Lexis numbers are in any open source"
    else:
        reason = f"The corpus does not cover {label}"
    message = f"{reason}; look the case up yourself.{held}{namesakes_hint(found)}"
    return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)


def namesakes_hint(found: CaseLookup) -> str:
    shown = dict.fromkeys(describe(case) for case in distinct(found.namesakes)[:_NAMESAKES_SHOWN])
    return f" A case of that name is {'; another is '.join(shown)}." if shown else ""


def namesakes_evidence(found: CaseLookup) -> dict[str, object]:
    return {"same_name": [case_evidence(case) for case in distinct(found.namesakes)[:5]]} if found.namesakes else {}
