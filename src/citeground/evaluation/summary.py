"""The figures of one system, or of one system in one domain."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from statistics import stdev

from citeground.evaluation.measures import (
    ANY,
    BEST,
    MEASURES,
    RATES,
    SCORES,
    TYPES,
    Ratio,
    counted_once,
    gated_ratios,
    ratios,
    was_checked,
)
from citeground.evaluation.resampling import Interval, Resampler
from citeground.evaluation.scores import COMPONENTS, Existence, Fault, ScoredResponse, chief_reason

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
    """`part` over `whole`; None, with a `reason`, where it cannot be computed."""
    part: float = 0
    whole: int = 0
    best: float | None = None
    """What a score would be if every undecided citation were sound."""
    checked: int = 0
    """How many of a rate's `whole` could be checked for its type."""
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
    authorities: int
    """How many different ones are cited."""
    figures: Mapping[str, Figure]
    gated: Mapping[str, float | None]
    """Each figure with a range as one citation, and an authority once in each response. See `gated_ratios`."""
    undecided: Mapping[str, Mapping[str, int]]
    """For each component, how many citations each reason left undecided."""
    existence: Mapping[Existence, int]
    """Of the citations that have an address."""
    flags: Mapping[Existence, int] | None
    """Of those that CG flags; None where CG decides no citation."""
    distinct_flags: Mapping[Existence, int] | None

    @property
    def citing(self) -> int:
        return self.responses - self.no_cite

    @property
    def citing_density(self) -> float | None:
        """Citations for each response that has any."""
        return self.citations / self.citing if self.citing else None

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
    figures, gated = _figures(scored, resampler), list(map(gated_ratios, scored))
    return Summary(
        responses=len(scored),
        no_cite=sum(not response.citations for response in scored),
        citations=len(citations),
        no_address=sum(not citation.has_address for citation in citations),
        authorities=len({citation.identity for citation in citations}),
        figures=figures,
        gated={name: None if figure.value is None else _share(gated, name) for name, figure in figures.items()},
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


def _share(rows: Sequence[Mapping[str, Ratio]], name: str) -> float:
    return fsum(row[name][0] for row in rows) / sum(row[name][1] for row in rows)


def _checked(scored: Sequence[ScoredResponse]) -> dict[str, int]:
    """For each rate, how many citations or responses could be checked for its type."""
    groups = list(map(counted_once, scored))
    counts = {kind: [sum(was_checked(group, kind) for group in own) for own in groups] for kind in TYPES}
    return {name: sum(map(bool if ".responses" in name else int, counts[name.partition(".")[0]])) for name in RATES}


def _figures(scored: Sequence[ScoredResponse], resampler: Resampler) -> dict[str, Figure]:
    added, checked = list(map(ratios, scored)), _checked(scored)
    rows = [[own[name] for name in MEASURES] for own in added]
    figures, intervals = {}, resampler.intervals(_by_question(scored, rows))
    for name, column, interval in zip(MEASURES, zip(*rows, strict=True), intervals, strict=True):
        part, whole = fsum(part for part, _ in column), sum(whole for _, whole in column)
        if not checked.get(name, whole):
            figures[name] = Figure(value=None, reason=_why_not(name, scored))
            continue
        best = _share(added, BEST[name]) if name in BEST else None
        figures[name] = Figure(
            value=part / whole, part=part, whole=whole, best=best, checked=checked.get(name, 0), interval=interval
        )
        if name in (*COMPONENTS, "cg_citing", "density") and whole > 1:
            figures[name] = replace(figures[name], sd=stdev(part for part, counts in column if counts))
    return figures


def _by_question(scored: Sequence[ScoredResponse], rows: Sequence[Sequence[Ratio]]) -> list[Sequence[Ratio]]:
    """Add up the rows of each question. Responses to one question are not independent, so they are drawn together."""
    groups = defaultdict[str | int, list[Sequence[Ratio]]](list)
    for number, (each, row) in enumerate(zip(scored, rows, strict=True)):
        groups[each.response.question or number].append(row)
    if len(groups) == 1:  # The figures are then about that question alone, and only its responses vary.
        return list(rows)
    return [
        own[0] if len(own) == 1 else [(fsum(p for p, _ in c), sum(w for _, w in c)) for c in zip(*own, strict=True)]
        for own in groups.values()
    ]


def _why_not(name: str, scored: Sequence[ScoredResponse]) -> str:
    if name in SCORES:
        return chief_reason([each.scores[name[:2]] for each in scored])
    return _UNTESTED[name.partition(".")[0]] if any(each.citations for each in scored) else chief_reason([])
