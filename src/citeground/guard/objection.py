"""A finding at its place in an answer, and what a policy makes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from citeground.claims.lists import span_of
from citeground.guard.policy import Action
from citeground.model.finding import Finding
from citeground.model.report import CheckedCitation


class Fault(NamedTuple):
    finding: Finding
    start: int
    end: int
    key: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Objection:
    finding: Finding
    action: Action
    start: int
    end: int
    """In the original answer: the citation, the quotation or the sentence."""
    key: str | None
    """The citation's."""

    @property
    def quoted_start(self) -> int | None:
        """Where the quotation starts, if it is about one."""
        start = self.finding.evidence.get("quoted_start")
        return start if isinstance(start, int) else None


def fault_of(citation: CheckedCitation, finding: Finding) -> Fault:
    return Fault(finding, *span_of(citation), citation.key)
