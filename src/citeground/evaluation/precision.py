"""CP: does the authority exist as cited?"""

from citeground.evaluation.scores import NO, YES, Existence, Score
from citeground.model.citation import Kind
from citeground.model.finding import Rule, Severity
from citeground.model.report import PASSED, CheckedCitation

ENOUGH_DECISIONS = 3
"""A miscitation in one decision does not make an article exist."""
SHORT_OF_PROOF = "there is evidence against it, short of proof"
# The other rules of type 1 fault a detail of an authority that exists.
_DENIALS = (Rule.NOT_FOUND, Rule.IMPOSSIBLE_CITATION, Rule.NAME_MISMATCH)


def existence(citation: CheckedCitation, decisions: int | None) -> Existence:
    """By the sources; and where they cannot decide, by how many decisions of the graph cite it."""
    denials = [finding for finding in citation.findings if finding.rule in _DENIALS]
    is_well_cited = (decisions or 0) >= ENOUGH_DECISIONS
    if any(finding.severity is Severity.WRONG for finding in denials):
        return Existence.FABRICATED
    if denials:
        # An article that a list lacks, and that courts apply, is newer or older than the list.
        is_unlisted = citation.kind is not Kind.CASE and all(finding.rule is Rule.NOT_FOUND for finding in denials)
        return Existence.REAL if is_unlisted and is_well_cited else Existence.SUSPECT
    if _is_under_another_name(citation):
        return Existence.UNKNOWN
    return Existence.REAL if citation.checks["existence"] == PASSED or is_well_cited else Existence.UNKNOWN


def _is_under_another_name(citation: CheckedCitation) -> bool:
    """A source has a case at the address and cannot tell whether it is the one named. Nor can the graph."""
    if citation.kind is not Kind.CASE or citation.authority:
        return False
    is_listed = any(finding.evidence.get("listed") for finding in citation.findings)
    return is_listed or citation.checks["existence"] == PASSED


def precision(citation: CheckedCitation, found: Existence) -> Score:
    if found is Existence.REAL:
        return YES
    # Whether the name is invented or the page is wrong, the named case is not there.
    if found is Existence.FABRICATED or any(finding.rule is Rule.NAME_MISMATCH for finding in citation.findings):
        return NO
    if found is Existence.SUSPECT:
        return Score(reason=SHORT_OF_PROOF)
    return Score(reason="no source covers it")
