"""What limits the worth of these results."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from citeground.evaluation.measures import ANY, MOST_SOUND
from citeground.evaluation.output.wording import TYPE_TITLES, counted, percent
from citeground.evaluation.results import Results
from citeground.evaluation.scores import (
    COMPONENTS,
    NO_ADDRESS,
    NO_GRAPH,
    Existence,
    Score,
    ScoredResponse,
    chief_reason,
)

_REASONS_NAMED = 3
_COARSE_SHARE = 0.1
_FEWEST_DECISIONS = 1000
_MOST_MISSING = 0.5
_FEWEST_QUESTIONS = 3


def graph_warning(results: Results) -> str | None:
    """Why CG and CR measure the graph and not the systems, where they do."""
    if not (size := results.method.size):
        return None
    real = [c for each in results.responses for c in each.citations if c.existence is Existence.REAL and c.has_address]
    cited, held = {c.identity for c in real}, {c.identity for c in real if c.decisions}
    is_small = size.decisions < _FEWEST_DECISIONS and not results.method.has_published_counts
    why = [f"has only {counted(size.decisions, 'decision')}"] if is_small else []
    if (missing := len(cited - held)) > (0 if is_small else _MOST_MISSING * len(cited)):
        why.append(f"lacks {missing:,} of the {counted(len(cited), 'real authority', 'real authorities')} cited")
    if not why:
        return None
    return (
        f"The graph is too small for CG or CR to mean anything: it {' and '.join(why)}. "
        "CQ rests on CR, so judge the systems by CP, CT and the rates."
    )


def cautions(results: Results) -> Iterator[str]:
    """Of each system whose figures look better than its responses are."""
    for name, summary in results.systems.items():
        rate, of_responses = summary.figures[ANY].value, summary.figures[f"{ANY}.responses"]
        if rate and (of_responses.value or 0) > (MOST_SOUND + 1) * rate:
            yield (
                f"{name} has a wrong or suspect citation in {round(of_responses.part):,} of "
                f"{counted(of_responses.whole, 'response')}. Its rate is only {percent(rate)} because it cites so "
                "much else, which raises its scores too."
            )
        yield from _sameness(name, [each for each in results.responses if each.response.system == name])


def _sameness(name: str, responses: Sequence[ScoredResponse]) -> Iterator[str]:
    """A real citation earns CP, CT and CG whatever was asked."""
    questions = defaultdict[frozenset[str], set[object]](set)
    for number, each in enumerate(responses):
        if each.citations:
            questions[frozenset(cited.identity for cited in each.citations)].add(each.response.question or number)
    answered = len(set[object]().union(*questions.values()))
    cited, alike = max(questions.items(), key=lambda item: len(item[1]), default=(frozenset[str](), set[object]()))
    if len(alike) >= _FEWEST_QUESTIONS and len(alike) > answered / 2:
        what = "one authority" if len(cited) == 1 else f"{len(cited):,} authorities"
        yield (
            f"{name} cites the same {what}, and nothing else, for {len(alike):,} of {counted(answered, 'question')}. "
            "Only CR and CQ ask whether a citation fits the question."
        )


def notes(results: Results) -> Iterator[str]:
    method, systems = results.method, results.systems.values()
    if not method.size:
        yield "CG, CR and CQ need a citation graph: make one with `citeground graph build`, or name one with --graph."
    flags = sum((Counter(summary.flags) for summary in systems), Counter[Existence]())
    if flags[Existence.REAL]:
        yield (
            f"Of the {counted(flags.total(), 'citation')} that CG flags, {flags[Existence.REAL]:,} "
            f"{'is' if flags[Existence.REAL] == 1 else 'are'} real and only missing from the graph, "
            f"and {flags[Existence.FABRICATED]:,} proved nonexistent."
        )
    if method.graph_only:
        yield "CP asks only the graph, so it counts a real authority that the graph lacks as wrong."
    if method.size and (silent := sum(summary.no_cite for summary in systems)):
        yield f"Only “CG, empty as 1” includes the {counted(silent, 'response')} with no citation."
    if unplaced := sum(summary.no_address for summary in systems):
        yield f"Earning nothing in any score: {counted(unplaced, 'citation')} with no address, as of an unknown act."
    yield from _undecided(results)
    if method.searched and method.k > _COARSE_SHARE * method.searched:
        yield (
            f"CR takes up to {method.k:,} of only {counted(method.searched, 'decision')} as similar, "
            "so it is a coarse measure."
        )
    for name in TYPE_TITLES:
        figures = [summary.figures[name] for summary in systems]
        if name != ANY and all(figure.value is None for figure in figures):
            why = chief_reason([Score(reason=figure.reason) for figure in figures])
            yield f"There is no rate of type {TYPE_TITLES[name]}: {why}."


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
        yield f"Undecided in {', '.join(names)}, and so not credited, for {why}."
