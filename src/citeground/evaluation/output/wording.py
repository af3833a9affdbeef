"""Figures as a person reads them, in the terminal and in HTML alike."""

from citeground.evaluation.comparison import Comparison
from citeground.evaluation.measures import ANY
from citeground.evaluation.resampling import Interval
from citeground.evaluation.results import Results
from citeground.evaluation.scores import Fault
from citeground.evaluation.summary import Figure

NONE = "–"
SCORE_TITLES = {
    "cp": "CP",
    "ct": "CT",
    "cr": "CR",
    "cq": "CQ",
    "cg_citing": "CG citing",
    "cg_pooled": "CG pooled",
    "covered": "covered",
}
"""The scores that silence cannot earn. The paper's CG, which it can, is shown beside the count of empty responses."""
TITLES = SCORE_TITLES | {"cg": "CG, empty as 1"}
BY_DOMAIN = ("cp", "ct", "cr", "cq", "cg_citing")
TYPE_TITLES = {**{fault.value: f"{number} {fault}" for number, fault in enumerate(Fault, 1)}, ANY: "any type"}
TYPE_1 = "Type 1 takes in what is nonexistent, and also an invented subsection, year or court of a real authority."


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def count(number: int | None) -> str:
    return NONE if number is None else f"{number:,}"


def decimal(value: float | None, digits: int = 3) -> str:
    """Never rounded to a perfect 1."""
    if value is None:
        return NONE
    return f"{min(value, 1 - 10**-digits) if value < 1 else value:.{digits}f}"


def span(interval: Interval | None) -> str:
    return f"{decimal(interval[0], 2)}–{interval[1]:.2f}" if interval else ""


def best_case(figure: Figure) -> str:
    """Nothing, where no undecided citation could change the score."""
    return "" if decimal(figure.best) in (NONE, decimal(figure.value)) else f"best {decimal(figure.best)}"


def sample(figure: Figure) -> str:
    return f"n = {figure.whole:,}" if figure.whole else ""


def spread(figure: Figure) -> str:
    return decimal(figure.value, 2) + ("" if figure.sd is None else f" ± {figure.sd:.2f}")


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}"


def rate(figure: Figure) -> str:
    return NONE if figure.value is None else f"{percent(figure.value)} ({round(figure.part):,} of {figure.whole:,})"


def rate_span(figure: Figure) -> str:
    return f"{figure.interval[0]:.1%}–{figure.interval[1]:.1%}" if figure.interval else ""


def p_value(p: float | None) -> str:
    return NONE if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def difference(pair: Comparison) -> str:
    bounds = f" ({pair.interval[0]:+.2f} to {pair.interval[1]:+.2f})" if pair.interval else ""
    return NONE if pair.difference is None else f"{pair.difference:+.3f}{bounds}"


def headline(results: Results) -> str:
    citations = sum(summary.citations for summary in results.systems.values())
    responses, systems = counted(len(results.responses), "response"), counted(len(results.systems), "system")
    return f"{responses} from {systems}, with {counted(citations, 'citation')}"


def grounds(results: Results) -> str:
    days = sorted({scored.response.day for scored in results.responses})
    law = f"The law as of {days[0]}" if len(days) == 1 else f"The law on each row's date, {days[0]} to {days[-1]}"
    if not (size := results.method.size):
        return f"{law}; no citation graph."
    decisions = f"{counted(size.decisions, 'decision')} and " if size.decisions else ""
    return f"{law}; a graph of {decisions}{counted(size.authorities, 'authority', 'authorities')}."


def correlations(results: Results) -> list[str]:
    return [
        f"Density and CG across {across}: no correlation is given, as {found.reason}."
        if found.pearson is None
        else f"Density and CG across {found.n:,} {across} that cite: "
        f"r = {found.pearson:+.2f} (p: {p_value(found.p)}), Spearman's {found.spearman:+.2f}."
        for across, found in results.correlations.items()
    ]


def gate(results: Results) -> str:
    if results.misses or results.rejects:
        return f"Gate failed: {counted(len(results.misses), 'miss', 'misses')}" + (
            f", and {counted(len(results.rejects), 'row')} not read." if results.rejects else "."
        )
    return f"Gate passed: every system meets {counted(len(results.thresholds), 'threshold')}."
