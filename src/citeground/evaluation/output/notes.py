"""What limits the worth of these results."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from citeground.evaluation.citation_scores import SHORT_OF_PROOF
from citeground.evaluation.measures import ANY
from citeground.evaluation.output.wording import TYPE_TITLES, counted
from citeground.evaluation.results import Results
from citeground.evaluation.scores import COMPONENTS, NO_ADDRESS, NO_GRAPH, Existence

_REASONS_NAMED = 3
_COARSE_SHARE = 0.1


def notes(results: Results) -> Iterator[str]:
    method, systems = results.method, results.systems.values()
    if not method.size:
        yield "CG, CR and CQ need a citation graph: make one with `citeground graph build`, or name one with --graph."
    flags = sum((Counter(summary.flags) for summary in systems), Counter[Existence]())
    if flags[Existence.REAL]:
        yield (
            f"Of the {counted(flags.total(), 'citation')} that CG flags, {flags[Existence.REAL]:,} "
            f"{'is' if flags[Existence.REAL] == 1 else 'are'} real and only missing from the graph, "
            f"and {flags[Existence.FABRICATED]:,} proved fabricated."
        )
    if method.graph_only:
        yield "CP asks only the graph, so it counts a real authority that the graph lacks as wrong."
    if method.size and (silent := sum(summary.no_cite for summary in systems)):
        yield f"CG counts as perfect {counted(silent, 'response')} with no citation; “citing” and “pooled” do not."
    if unplaced := sum(summary.no_address for summary in systems):
        yield f"Left out of every score: {counted(unplaced, 'citation')} with no address, such as one of no known act."
    yield from _undecided(results)
    if any(SHORT_OF_PROOF in summary.undecided["cp"] for summary in systems):
        yield "CP leaves out what is only suspected not to exist, so read it with the rate of type 1, which counts it."
    if method.searched and method.k > _COARSE_SHARE * method.searched:
        yield (
            f"CR takes up to {method.k:,} of only {counted(method.searched, 'decision')} as similar, "
            "so it is a coarse measure."
        )
    for name in TYPE_TITLES:
        figures = [summary.figures[name] for summary in systems]
        if name != ANY and all(figure.value is None for figure in figures):
            yield f"There is no rate of type {TYPE_TITLES[name]}: {max(figure.reason or '' for figure in figures)}."


def _undecided(results: Results) -> Iterator[str]:
    alike = defaultdict(list)
    for name in COMPONENTS:
        reasons = sum((Counter(summary.undecided[name]) for summary in results.systems.values()), Counter[str]())
        del reasons[NO_ADDRESS], reasons[NO_GRAPH]
        if reasons and (name != "cq" or results.method.size):
            named = [f"{reason} ({number:,})" for reason, number in reasons.most_common(_REASONS_NAMED)]
            why = "; ".join(named) + "; and others" * (len(reasons) > _REASONS_NAMED)
            alike[f"{counted(reasons.total(), 'citation')}: {why}"].append(name.upper())
    for why, names in alike.items():
        yield f"Undecided in {', '.join(names)} for {why}."
