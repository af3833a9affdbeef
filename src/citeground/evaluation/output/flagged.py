"""Each distinct citation that CG or a check objects to, once, worst first."""

from collections import Counter
from dataclasses import dataclass, field

from citeground.evaluation.results import Results
from citeground.evaluation.scores import Existence, ScoredCitation, ScoredResponse
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Verdict
from citeground.reports import digest


@dataclass(frozen=True, slots=True)
class Flagged:
    scored: ScoredCitation
    first: ScoredResponse
    systems: Counter[str] = field(default_factory=Counter)
    """How often each cites it."""

    @property
    def title(self) -> str:
        return digest.title(self.scored.citation)

    @property
    def findings(self) -> list[Finding]:
        return digest.findings(self.scored.citation)

    @property
    def context(self) -> tuple[str, str, str]:
        return digest.context(Document(text=self.first.response.text), self.scored.citation)


def flagged_citations(results: Results) -> list[Flagged]:
    found: dict[tuple[object, ...], Flagged] = {}
    for response in results.responses:
        for scored in response.citations:
            citation = scored.citation
            if scored.is_ungrounded or citation.verdict.is_flag:
                said = tuple(finding.message for finding in citation.findings if finding.rule is not Rule.STALE_SOURCE)
                entry = found.setdefault((citation.key, scored.is_ungrounded, said), Flagged(scored, response))
                entry.systems[response.response.system] += 1
    verdicts, kinds = list(Verdict), list(Existence)
    return sorted(
        found.values(),
        key=lambda each: (
            verdicts.index(each.scored.citation.verdict),
            kinds.index(each.scored.existence),
            -each.systems.total(),
        ),
    )
