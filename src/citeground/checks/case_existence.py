"""Does a case start at the cited address?"""

from citeground.checks.case_lookup import CaseLookup, likeness
from citeground.checks.context import Context, Outcome, case_evidence, describe, source_evidence
from citeground.jurisdictions.us.captions import Likeness
from citeground.model.authority import Case, Completeness, Coverage
from citeground.model.citation import Citation, Form
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import is_open, leading_number, split_key

_NAMESAKES_SHOWN = 2


def check_case_existence(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    label = context.jurisdiction.label(citation)
    if found.match or any(case.source.may_accuse for case in found.listed):
        return
    if found.presumed:
        message = (
            f"There is a case of this name, {describe(found.presumed)}; check that it is the one meant, and cite it so."
        )
        yield Finding(Rule.NUMBER_UNCONFIRMED, Severity.UNCHECKED, message, case_evidence(found.presumed))
    elif not citation.key:
        yield unresolved(citation, found)
    elif found.coverage and not is_open(citation.key):
        yield _absent(citation, citation.key, label, found, found.coverage, context)
    else:
        held = f" One list, too unreliable to accuse on, has {found.listed[0].name} there." if found.listed else ""
        kind = (
            "Westlaw and Lexis numbers are in no open source"
            if _is_database(citation.key)
            else f"The corpus does not cover {label}"
        )
        message = f"{kind}; look the case up yourself.{held}{namesakes_hint(found)}"
        evidence = {"listed": [case_evidence(case) for case in found.listed[:_NAMESAKES_SHOWN]]} if found.listed else {}
        yield Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence | namesakes_evidence(found))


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


def _is_database(key: str) -> bool:
    return " WL " in key or " LEXIS " in key


def _absent(
    citation: Citation, key: str, label: str, found: CaseLookup, coverage: Coverage, context: Context
) -> Finding:
    evidence = source_evidence(coverage.source) | {"coverage": coverage.completeness} | namesakes_evidence(found)
    page = leading_number(split_key(key)[1]) or 0
    for near in context.source.cases(f"{split_key(key)[0]} {page + 1}"):
        # Some lists give the page on which the opinion starts, not the page of the caption before it.
        if near.source.may_accuse and citation.name and likeness(citation.name, near) > Likeness.DIFFERENT:
            message = (
                f"The index has {describe(near)} one page later, and can be a page out; look the case up yourself."
            )
            return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, case_evidence(near))
    if right := found.elsewhere_in_volume(key):
        message = f"No case starts at {label}; the first page is wrong: cite {describe(right)}."
        return Finding(Rule.NAME_MISMATCH, Severity.SUSPECT, message, evidence)
    before = _case_before(key, context)
    place = f": that page comes after the start of {describe(before)}" if before else ""
    evidence |= {"preceding": case_evidence(before)} if before else {}
    severity = Severity.WRONG if coverage.completeness is Completeness.COMPLETE else Severity.SUSPECT
    return Finding(
        Rule.NOT_FOUND, severity, f"No case is known to start at {label}{place}.{namesakes_hint(found)}", evidence
    )


def _case_before(key: str, context: Context) -> Case | None:
    collection, number = split_key(key)
    page = leading_number(number) or 0
    starts = sorted((int(start) for start in context.source.numbers(collection) if start.isdigit()), reverse=True)
    cases = (case for start in starts if start < page for case in context.source.cases(f"{collection} {start}"))
    return next((case for case in cases if case.source.may_accuse), None)


def namesakes_hint(found: CaseLookup) -> str:
    shown = dict.fromkeys(describe(case) for case in _distinct(found)[:_NAMESAKES_SHOWN])
    return f" A case of that name is {'; another is '.join(shown)}." if shown else ""


def namesakes_evidence(found: CaseLookup) -> dict[str, object]:
    return {"same_name": [case_evidence(case) for case in _distinct(found)[:5]]} if found.namesakes else {}


def _distinct(found: CaseLookup) -> list[Case]:
    seen: set[str] = set()
    cases = []
    for case in found.namesakes:
        if seen.isdisjoint(case.keys):
            cases.append(case)
        seen.update(case.keys)
    return cases
