"""The results as one HTML file that needs no network and runs no script."""

from collections import defaultdict

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from citeground.evaluation.comparison import Comparison
from citeground.evaluation.output import plots, wording
from citeground.evaluation.output.flagged import flagged_citations
from citeground.evaluation.output.notes import cautions, graph_warning, notes
from citeground.evaluation.results import Results
from citeground.evaluation.scores import CLASS_TITLES, COMPONENTS

_MOST_FLAGS = 1000


def render_html(results: Results) -> str:
    templates = ChoiceLoader([PackageLoader("citeground.evaluation.output"), PackageLoader("citeground.reports")])
    environment = Environment(loader=templates, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    flagged = flagged_citations(results)
    return environment.get_template("evaluation.html").render(
        results=results,
        say=wording,
        classes=CLASS_TITLES,
        components=COMPONENTS,
        graph_warning=graph_warning(results),
        cautions=list(cautions(results)),
        notes=list(notes(results)),
        numbers={name: number for number, name in enumerate(results.systems, 1)},
        colour=plots.colour,
        density_plot=plots.density_plot(results),
        coverage_plot=plots.coverage_plot(results),
        comparisons=_by_score(results),
        flagged=flagged[:_MOST_FLAGS],
        not_shown=len(flagged[_MOST_FLAGS:]),
    )


def _by_score(results: Results) -> dict[str, list[Comparison]]:
    """Those that could be made, the surest first."""
    made = defaultdict(list)
    for pair in results.comparisons:
        if pair.p is not None:
            made[pair.score].append(pair)
    return {score: sorted(pairs, key=lambda pair: pair.p or 0) for score, pairs in made.items()}
