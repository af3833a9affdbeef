"""Is the case at that address the one named?"""

import re
from collections.abc import Sequence

from citeground.checks.context import Context, NeedsText, NotRun, Outcome, case_evidence, describe
from citeground.checks.evidence.case import CaseLookup
from citeground.checks.evidence.namesakes import years_agree
from citeground.checks.evidence.volume import is_one_page
from citeground.checks.existence.case import (
    is_plainly_another,
    is_popular_name,
    namesakes_evidence,
    namesakes_hint,
    page_advice,
)
from citeground.jurisdictions.uk.captions import is_anonymous
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import PRINTED_COMPANIONS
from citeground.model.authority import Case, TextKind
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import page_of, split_key

_COMPANION_HINT = " A case decided together with it may be cited there: see the caption and its note on that page."


def check_identity(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    name, listed = citation.name, [case for case in found.listed if case.source.may_accuse]
    if not name or not citation.key:
        yield NotRun("no name given" if citation.key else "nothing to compare with")
    elif found.match:
        if NAMES.lacks_a_party(name, found.match):
            label = context.jurisdiction.label(citation)
            message = (
                f"The index has only the start of the caption at {label}, “{found.match.name}”; check both parties."
            )
            yield Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, case_evidence(found.match))
    elif found.lead:
        yield _recalled_companion(citation, name, found.lead, context)
        yield from _head_matter(listed)
    elif not listed:
        yield NotRun("nothing to compare with")
    else:
        # Of those that share a page, the one that runs on from it is the one that a citation is likeliest to mean.
        nearest = max(listed, key=lambda case: (NAMES.likeness(name, case), case.last_page or 0))
        finding = _mismatch(citation, citation.key, name, nearest, found, context)
        yield finding
        if not found.elsewhere_in_volume:
            yield from _head_matter([nearest])


def _head_matter(cases: Sequence[Case]) -> Outcome:
    """It names any case that was decided with one of these."""
    if records := tuple(case.record for case in cases if case.record and case.last_page):
        yield NeedsText(records)


def _recalled_companion(citation: Citation, name: str, lead: Case, context: Context) -> Finding:
    there = f"{context.jurisdiction.label(citation)} is {describe(lead, with_address=False)}"
    message = f"{there}; {name} is thought to have been decided with it, which the note on that page would confirm."
    return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, case_evidence(lead))


def _mismatch(citation: Citation, key: str, name: str, nearest: Case, found: CaseLookup, context: Context) -> Finding:
    label = context.jurisdiction.label(citation)
    there = f"{label} is {describe(nearest, with_address=False)}"
    evidence = case_evidence(nearest) | namesakes_evidence(found)
    is_among_orders = any(map(is_one_page, found.listed))
    if citation.name_is_inferred and is_among_orders:
        # An order in a case's history, such as "cert. denied", is often listed under another party's name.
        message = f"{there}, on a page of orders; check that one of them is in this case."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)
    if right := found.elsewhere_in_volume:
        message = f"{there}; {page_advice(key, right, 'page')}."
        return Finding(Rule.NAME_MISMATCH, Severity.SUSPECT, message, evidence | {"right": case_evidence(right)})
    if not found.coverage and any(volume.last_page for volume in context.source.coverages(split_key(key)[0])):
        message = f"{there}, but many orders share such a page and the corpus lists few; look the case up yourself."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message + namesakes_hint(found), evidence)
    if is_popular_name(name):
        message = f"{there}; the corpus does not know whether that is also called the {name.removeprefix('The ')}."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)
    if citation.jurisdiction == "uk" and (not re.search(r"\sv\.?\s", name) or is_anonymous(name)):
        message = f"{there}; the law reports may call it {name}, after a ship or to spare a party, so check that."
        return Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, evidence)
    # Another source's caption, in a hole of the one that holds the volume, may be one that was changed later.
    holders = {claim.source.id for claim in context.source.coverages(split_key(key)[0])}
    is_as_printed = found.coverage and any(case.source.id in holders for case in found.listed)
    is_proof = is_as_printed and is_plainly_another(citation, nearest) and not is_among_orders
    severity = Severity.WRONG if is_proof and not _may_share_page(key, context) else Severity.SUSPECT
    hints = namesakes_hint(found) + (_COMPANION_HINT if _may_be_a_companion(citation, found, context) else "")
    return Finding(Rule.NAME_MISMATCH, severity, f"{there}, not {name.rstrip('.')}.{hints}", evidence)


def _may_be_a_companion(citation: Citation, found: CaseLookup, context: Context) -> bool:
    """Only the head matter shows every case that the Supreme Court decided together with another."""
    leads = [case for case in found.listed if case.court == "scotus"]
    texts = (text for case in leads if case.record for text in context.source.texts(case.record))
    is_of_that_year = any(not citation.year or years_agree(citation, case) for case in leads)
    is_listed = any(case.source.id == PRINTED_COMPANIONS for case in leads)
    return is_of_that_year and not is_listed and not any(text.kind is TextKind.HEAD_MATTER for text in texts)


def _may_share_page(key: str, context: Context) -> bool:
    """Among one-page decisions, a source may lack another that starts on the same page."""
    return bool(context.source.cases(f"{split_key(key)[0]} {page_of(key) + 1}"))
