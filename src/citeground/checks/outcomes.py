"""What the checks of one citation came to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from citeground.checks.context import NeedsText, NotRun, Outcome
from citeground.checks.use import Held
from citeground.model.claim import Passage, Weight
from citeground.model.finding import Finding, Severity, worst_verdict
from citeground.model.report import FAILED, NOT_RUN, PASSED, Authority

_WORST_FIRST = list(Severity)


@dataclass(slots=True, kw_only=True)
class Result:
    held: Held
    """Its `full` is what was looked up: a short form stands or falls with the full citation that it leans on."""
    authority: Authority | None = None
    is_settled: bool = False
    """A reliable source has the case as cited, or the edition in force on the date."""
    checks: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    needs: list[NeedsText] = field(default_factory=list)
    claim: str | None = None
    passages: list[Passage] = field(default_factory=list)
    weight: Weight | None = None

    def record(self, outcomes: Mapping[str, Outcome]) -> None:
        for name, outcome in outcomes.items():
            self._record(name, outcome)
        if len(self.findings) > 1:
            self.findings.sort(key=lambda finding: _WORST_FIRST.index(finding.severity))

    def _record(self, name: str, outcome: Iterable[object]) -> None:
        said, reasons = [], []
        for item in outcome:
            match item:
                case NotRun():
                    reasons.append(item.reason)
                case Finding():
                    said.append(item)
                case NeedsText():
                    self.needs.append(item)
                case Passage():
                    self.passages.append(item)
                case Weight():
                    self.weight = item
        reasons += ["no source" for finding in said if finding.severity is Severity.UNCHECKED]
        self.checks[name] = (
            FAILED if said and worst_verdict(said).is_flag else NOT_RUN + reasons[0] if reasons else PASSED
        )
        self.findings += said

    def copy(self) -> "Result":
        return Result(
            held=self.held,
            authority=self.authority,
            is_settled=self.is_settled,
            checks=dict(self.checks),
            findings=list(self.findings),
            needs=list(self.needs),
        )
