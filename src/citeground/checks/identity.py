"""Is the case at that address the one named?"""

from citeground.checks.case_existence import namesakes_evidence, namesakes_hint
from citeground.checks.case_lookup import CaseLookup, likeness
from citeground.checks.context import Context, NotRun, Outcome, case_evidence, describe
from citeground.jurisdictions.us.captions import Likeness, parties
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import leading_number, split_key


def check_identity(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    listed = [case for case in found.listed if case.source.may_accuse]
    if not citation.name or not citation.key:
        yield NotRun("no name given" if citation.key else "nothing to compare with")
    elif found.match:
        return
    elif not listed:
        yield NotRun("nothing to compare with")
    else:
        yield _mismatch(citation, citation.key, citation.name, listed, found, context)


def _mismatch(
    citation: Citation, key: str, name: str, listed: list[Case], found: CaseLookup, context: Context
) -> Finding:
    label = context.jurisdiction.label(citation)
    nearest = max(listed, key=lambda case: likeness(name, case))
    there = f"{label} is {describe(nearest, with_address=False)}"
    evidence = case_evidence(nearest) | namesakes_evidence(found)
    if right := found.elsewhere_in_volume(key):
        return Finding(
            Rule.NAME_MISMATCH, Severity.SUSPECT, f"{there}; the page is wrong: cite {describe(right)}.", evidence
        )
    volume = next(iter(context.source.coverages(split_key(key)[0])), None)
    if not found.coverage and volume and volume.last_page:
        message = f"{there}, but many orders share such a page and the corpus lists few; look the case up yourself."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message + namesakes_hint(found), evidence)
    if _is_popular_name(name):
        message = f"{there}; the corpus does not know whether that is also called the {name.removeprefix('The ')}."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)
    # An inferred name may be another case's, and a single word may be a nickname or not a name at all.
    is_plain_caption = not citation.name_is_inferred and (len(parties(name)) == 2 or name.startswith("In re"))
    is_proof = found.coverage and is_plain_caption and likeness(name, nearest) is Likeness.DIFFERENT
    is_proof = is_proof and not all(map(_is_popular_name, nearest.names)) and not _is_only_initials(name)
    severity = Severity.WRONG if is_proof and not _may_share_page(key, context) else Severity.SUSPECT
    return Finding(Rule.NAME_MISMATCH, severity, f"{there}, not {name.rstrip('.')}.{namesakes_hint(found)}", evidence)


def _is_popular_name(name: str) -> bool:
    return name.rstrip(".").endswith((" Case", " Cases"))


def _is_only_initials(name: str) -> bool:
    return "." in name.replace(" v. ", " ") and all(len(word) < 5 for party in parties(name) for word in party)


def _may_share_page(key: str, context: Context) -> bool:
    """Among one-page decisions, the index may lack another that starts on the same page."""
    collection, number = split_key(key)
    return str((leading_number(number) or 0) + 1) in context.source.numbers(collection)
