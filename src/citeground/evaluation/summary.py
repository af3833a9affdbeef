"""The figures of one system, or of one system in one domain."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from statistics import stdev

from citeground.evaluation.measures import ANY, MEASURES, SCORES, ratios
from citeground.evaluation.resampling import Interval, Resampler
from citeground.evaluation.scores import COMPONENTS, YES, Existence, Fault, ScoredCitation, ScoredResponse, chief_reason

_UNTESTED = {
    Fault.FABRICATED.value: "no source covers any citation",
    Fault.MISATTRIBUTED.value: "no quotation, pin or claim could be compared with its source",
    Fault.JURISDICTION.value: "no citation could be weighed for a forum",
    Fault.STALE.value: "no source dates any citation",
    ANY: "no source covers any citation",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    value: float | None
    """`part` over `whole`; None, with a `reason`, where nothing is decided."""
    part: float = 0
    whole: int = 0
    interval: Interval | None = None
    sd: float | None = None
    """Between responses, for a mean over them."""
    reason: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    responses: int
    no_cite: int
    citations: int
    no_address: int
    figures: Mapping[str, Figure]
    undecided: Mapping[str, Mapping[str, int]]
    """For each component, how many citations each reason left out."""
    existence: Mapping[Existence, int]
    """Of the citations that have an address."""
    flags: Mapping[Existence, int] | None
    """Of those that CG flags; None where CG decides no citation."""
    distinct_flags: Mapping[Existence, int] | None

    def decided(self, component: str) -> int:
        return self.citations - sum(self.undecided[component].values())

    @property
    def verified(self) -> int | None:
        """How many citations are nodes of the graph."""
        return None if self.flags is None else self.decided("cg") - sum(self.flags.values())

    @property
    def flagged(self) -> int | None:
        return None if self.flags is None else sum(self.flags.values())


def summarise(scored: Sequence[ScoredResponse], resampler: Resampler) -> Summary:
    citations = [citation for response in scored for citation in response.citations]
    flagged = [citation for citation in citations if citation.is_ungrounded]
    is_decided = any(citation.scores["cg"].value is not None for citation in citations)
    return Summary(
        responses=len(scored),
        no_cite=sum(not response.citations for response in scored),
        citations=len(citations),
        no_address=sum(not citation.has_address for citation in citations),
        figures=_figures(scored, resampler, _one_sided(citations)),
        undecided={
            name: dict(Counter(filter(None, (citation.scores[name].reason for citation in citations))).most_common())
            for name in COMPONENTS
        },
        existence=_split([citation.existence for citation in citations if citation.has_address]),
        flags=_split([citation.existence for citation in flagged]) if is_decided else None,
        distinct_flags=(
            _split([found for _, found in {(c.citation.key, c.existence) for c in flagged}]) if is_decided else None
        ),
    )


def _split(found: list[Existence]) -> dict[Existence, int]:
    return {each: found.count(each) for each in Existence}


def _one_sided(citations: Sequence[ScoredCitation]) -> set[str]:
    """The components whose means would be a 1 made of empty responses alone, or a 0 made of fabrications alone."""
    real = [citation for citation in citations if citation.scores["cp"] == YES]
    return {
        name
        for name, among in (("cg", citations), ("ct", real), ("cq", real))
        if among and all(citation.scores[name].value is None for citation in among)
    }


def _figures(scored: Sequence[ScoredResponse], resampler: Resampler, one_sided: set[str]) -> dict[str, Figure]:
    rows = [[added[name] for name in MEASURES] for added in map(ratios, scored)]
    figures = {}
    for name, column, interval in zip(MEASURES, zip(*rows, strict=True), resampler.intervals(rows), strict=True):
        part, whole = fsum(part for part, _ in column), sum(whole for _, whole in column)
        if not whole or name in one_sided:
            figures[name] = Figure(value=None, reason=_why_not(name, scored))
            continue
        figures[name] = Figure(value=part / whole, part=part, whole=whole, interval=interval)
        if name in (*COMPONENTS, "cg_citing", "density") and whole > 1:
            figures[name] = replace(figures[name], sd=stdev(part for part, counts in column if counts))
    return figures


def _why_not(name: str, scored: Sequence[ScoredResponse]) -> str:
    if name in SCORES:
        of_citations = [citation.scores[name[:2]] for each in scored for citation in each.citations]
        return chief_reason(of_citations or [each.scores[name[:2]] for each in scored])
    return _UNTESTED[name.partition(".")[0]] if any(each.citations for each in scored) else chief_reason([])
