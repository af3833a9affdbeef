"""Score one citation: whether it exists as cited (CP), whether it was law on the date (CT), and its faults."""

from citeground.evaluation.scores import NO, YES, Existence, Fault, Score
from citeground.model.citation import Kind
from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.model.history import TreatmentKind
from citeground.model.report import NOT_IN_CAPTION, NOT_IN_TABLE, NOT_RUN, PASSED, CheckedCitation

ENOUGH_DECISIONS = 3
"""A miscitation in one decision does not make an article exist."""
SHORT_OF_PROOF = "there is evidence against it, short of proof"
# The other rules of type 1 fault a detail of an authority that exists.
_DENIALS = (Rule.NOT_FOUND, Rule.IMPOSSIBLE_CITATION, Rule.NAME_MISMATCH)
_OF_ATTRIBUTION = ("quotation", "pin", "support")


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
    if any(NOT_IN_CAPTION in finding.evidence for finding in citation.findings):
        return True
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


def temporality(citation: CheckedCitation, found: Existence) -> Score:
    """A response that owns up to a repeal is not hallucinating, but the law that it cites is no more in force."""
    if precision(citation, found) == NO or any(map(_ends_it, citation.findings)):
        return NO
    # The dates of whatever lies at a doubted address say nothing of what was cited.
    if not citation.authority or found is not Existence.REAL:
        return Score(reason="no source gives its dates")
    # A score goes by the latest source and the table of overrulings, though neither lets a check pass.
    is_stale = any(finding.rule is Rule.STALE_SOURCE for finding in citation.findings)
    for check in ("treatment",) if is_stale else ("in_force", "treatment"):
        if (outcome := citation.checks.get(check, "")).startswith(NOT_RUN) and outcome != NOT_RUN + NOT_IN_TABLE:
            return Score(reason=outcome.removeprefix(NOT_RUN))
    return YES


def _ends_it(finding: Finding) -> bool:
    if finding.rule is Rule.OVERRULED:
        return TreatmentKind(str(finding.evidence["treatment"])).ends_the_case
    return finding.rule is Rule.NOT_IN_FORCE


def faults(citation: CheckedCitation, found: Existence, ct: Score) -> dict[Fault, Verdict]:
    """A type that nothing could test is unchecked, and not verified."""
    was_checked = {
        Fault.FABRICATED: found is Existence.REAL,
        Fault.MISATTRIBUTED: any(citation.checks.get(name) == PASSED for name in _OF_ATTRIBUTION),
        Fault.JURISDICTION: citation.checks.get("jurisdiction") == PASSED,
        Fault.STALE: found is Existence.REAL and ct.value is not None,
    }
    verdicts = {}
    for number, fault in enumerate(Fault, 1):
        # The findings come worst first.
        own = (finding.severity for finding in citation.findings if finding.rule.hallucination_type == number)
        otherwise = Verdict.VERIFIED if was_checked[fault] else Verdict.UNCHECKED
        verdicts[fault] = next((Verdict(each.value) for each in own if each is not Severity.NOTE), otherwise)
    return verdicts
