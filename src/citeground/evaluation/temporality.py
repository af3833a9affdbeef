"""CT: was the authority law on the date?"""

from citeground.evaluation.scores import NO, YES, Existence, Score
from citeground.model.authority import TreatmentKind
from citeground.model.finding import Finding, Rule
from citeground.model.report import NOT_RUN, CheckedCitation


def temporality(citation: CheckedCitation, found: Existence) -> Score:
    """A response that owns up to a repeal is not hallucinating, but the law that it cites is no more in force."""
    if found is Existence.FABRICATED or any(map(_ends_it, citation.findings)):
        return NO
    if not citation.authority:
        return Score(reason="no source gives its dates")
    for check in ("in_force", "treatment"):
        if (outcome := citation.checks.get(check, "")).startswith(NOT_RUN):
            return Score(reason=outcome.removeprefix(NOT_RUN))
    return YES


def _ends_it(finding: Finding) -> bool:
    if finding.rule is Rule.OVERRULED:
        return TreatmentKind(str(finding.evidence["treatment"])).ends_the_case
    return finding.rule is Rule.NOT_IN_FORCE
