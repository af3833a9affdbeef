"""Which types of hallucination a citation was checked for, and how each came out."""

from citeground.evaluation.scores import Existence, Fault, Score
from citeground.model.finding import Severity, Verdict
from citeground.model.report import PASSED, CheckedCitation

_OF_ATTRIBUTION = ("quotation", "pin", "support")


def faults(citation: CheckedCitation, found: Existence, ct: Score) -> dict[Fault, Verdict]:
    """A type that nothing could test is unchecked, so that it counts in no rate."""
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
