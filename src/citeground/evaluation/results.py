"""All that is said of a set of scored responses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from citeground.evaluation.comparison import COMPARED, Comparison, Correlation, compare, correlate
from citeground.evaluation.coverage import Point, coverage_curve
from citeground.evaluation.gate import Miss, Threshold, misses
from citeground.evaluation.resampling import Resampler
from citeground.evaluation.responses import Reject, Response, however_typed
from citeground.evaluation.scorer import Scorer
from citeground.evaluation.scores import ScoredResponse
from citeground.evaluation.summary import Summary, summarise

if TYPE_CHECKING:
    from citeground.graph.store import Size

NO_DOMAIN = "(none)"


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """What the scores were made with."""

    graph: str | None
    size: "Size | None"
    has_published_counts: bool
    """The graph then stands for more decisions than it holds."""
    graph_only: bool
    k: int
    search: str | None
    searched: int | None
    resampler: Resampler


@dataclass(frozen=True, slots=True, kw_only=True)
class Results:
    method: Method
    responses: Sequence[ScoredResponse]
    systems: Mapping[str, Summary]
    domains: Mapping[str, Mapping[str, Summary]]
    """By system, then by domain. Empty where no row has a domain."""
    curves: Mapping[str, Sequence[Point]]
    comparisons: Sequence[Comparison]
    correlations: Mapping[str, Correlation]
    thresholds: Sequence[Threshold]
    misses: Sequence[Miss]
    rejects: Sequence[Reject]

    @property
    def domain_names(self) -> list[str]:
        return sorted({domain for domains in self.domains.values() for domain in domains})


def evaluate(
    rows: Sequence[Response | Reject], scorer: Scorer, resampler: Resampler, thresholds: Sequence[Threshold] = ()
) -> Results:
    scored = scorer.score(_with_one_spelling([row for row in rows if isinstance(row, Response)]))
    by_system = _grouped(scored, lambda response: response.system)
    systems = {name: summarise(own, resampler) for name, own in by_system.items()}
    has_domains = any(each.response.domain for each in scored)
    # Imported counts stand for more decisions than the graph holds, and do not say how many.
    decisions = scorer.graph.size.decisions if scorer.graph and not scorer.graph.has_published_counts else None
    return Results(
        method=_method(scorer, resampler),
        responses=scored,
        systems=systems,
        domains={name: _by_domain(own, resampler) if has_domains else {} for name, own in by_system.items()},
        curves={name: coverage_curve(own, decisions) for name, own in by_system.items()},
        comparisons=[pair for score in COMPARED for pair in compare(by_system, score, resampler)],
        correlations=_correlations(scored, systems),
        thresholds=thresholds,
        misses=misses(systems, thresholds),
        rejects=[row for row in rows if isinstance(row, Reject)],
    )


def _with_one_spelling(responses: Sequence[Response]) -> list[Response]:
    """Of each domain: its commonest."""
    spellings = Counter(response.domain for response in responses).most_common()
    chosen = {however_typed(domain): domain for domain, _ in reversed(spellings)}
    return [replace(response, domain=chosen[however_typed(response.domain)]) for response in responses]


def _grouped(scored: Sequence[ScoredResponse], name: Callable[[Response], str]) -> dict[str, list[ScoredResponse]]:
    groups = defaultdict(list)
    for each in scored:
        groups[name(each.response)].append(each)
    return dict(sorted(groups.items()))


def _by_domain(scored: Sequence[ScoredResponse], resampler: Resampler) -> dict[str, Summary]:
    groups = _grouped(scored, lambda response: response.domain or NO_DOMAIN)
    return {domain: summarise(own, resampler) for domain, own in groups.items()}


def _method(scorer: Scorer, resampler: Resampler) -> Method:
    graph, similar = scorer.graph, scorer.similar
    return Method(
        graph=graph.url if graph else None,
        size=graph.size if graph else None,
        has_published_counts=bool(graph and graph.has_published_counts),
        graph_only=scorer.graph_only,
        k=scorer.k,
        search=similar.method if similar else None,
        searched=similar.indexed if similar else None,
        resampler=resampler,
    )


def _correlations(scored: Sequence[ScoredResponse], systems: Mapping[str, Summary]) -> dict[str, Correlation]:
    """An empty response has the least density and the best CG by definition, so it is no evidence."""
    citing = ((len(each.citations), each.scores["cg"].value) for each in scored if each.citations)
    return {
        "systems": correlate(
            ((own.citing_density, own.figures["cg_citing"].value) for own in systems.values()), "systems"
        ),
        "responses": correlate(citing, "responses with citations"),
    }
