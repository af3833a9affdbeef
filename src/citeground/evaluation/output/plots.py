"""The plots, as SVG. A system is drawn by its number and colour, and named in the page, where a long name can wrap."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from citeground.evaluation.results import Results

_COLOURS = (
    *("#1a4f9c", "#c2570c", "#1c6b37", "#a3216f", "#0e7f8c", "#6b46b5"),
    *("#7a5a1e", "#b3261e", "#4a5563", "#667a00", "#2f7fd0", "#1d2129"),
)
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "citeground",
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e3da",
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_ROOM_FOR_A_LABEL = 0.045


def colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def density_plot(results: Results) -> str | None:
    marks = [
        (number, density, cg.value, cg.interval)
        for number, summary in enumerate(results.systems.values(), 1)
        if (density := summary.citing_density) is not None and (cg := summary.figures["cg_citing"]).value is not None
    ]
    if not marks:
        return None
    widest = max(max(x for _, x, _, _ in marks) * 1.2, 1)
    lowest = max(0, min(interval[0] if interval else y or 0 for _, _, y, interval in marks) - 0.1)
    with _axes("citations per response that cites") as (axes, svg):
        axes.set(xlim=(-0.02 * widest, widest), ylim=(lowest - 0.02, 1.02))
        for number, x, y, interval in marks:
            axes.plot([x, x], interval or (y, y), color=colour(number), alpha=0.45, linewidth=1.5)
            axes.plot(x, y, "o", color=colour(number), markersize=7, markeredgecolor="white", zorder=3)
        _label(axes, [(number, x, y or 0) for number, x, y, _ in marks])
    return svg.getvalue()[svg.getvalue().index("<svg") :]


def coverage_plot(results: Results) -> str | None:
    curves = [(number, curve) for number, curve in enumerate(results.curves.values(), 1) if curve]
    if not curves:
        return None
    is_counted = curves[0][1][0].decisions is not None
    with _axes("decisions in the graph" if is_counted else "share of the graph's decisions") as (axes, svg):
        axes.set(xscale="log", ylim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: _size(x) if is_counted else f"{100 * x:g}%"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        for number, curve in curves:
            sizes = [point.decisions or point.share for point in curve]
            axes.plot(
                sizes, [point.cg_citing for point in curve], "o-", color=colour(number), markersize=2.5, linewidth=1.4
            )
        _label(axes, [(number, curve[-1].decisions or 1, curve[-1].cg_citing) for number, curve in curves])
    return svg.getvalue()[svg.getvalue().index("<svg") :]


def _size(decisions: float) -> str:
    return f"{decisions / 1e6:g}M" if decisions >= 1e6 else f"{decisions:,g}"


@contextmanager
def _axes(across: str) -> Iterator[tuple[Any, io.StringIO]]:
    svg = io.StringIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(5.6, 3.9))
        figure.subplots_adjust(left=0.11, right=0.89, bottom=0.13, top=0.97)
        yield figure.add_subplot(xlabel=across, ylabel="CG of the responses that cite"), svg
        figure.savefig(svg, format="svg", metadata=_NO_METADATA)


def _label(axes: Any, marks: Sequence[tuple[int, float, float]]) -> None:
    """Each number goes beside its point, or in the nearest free place, with a line to it."""
    axes.autoscale_view()
    to_fractions = axes.transData + axes.transAxes.inverted()
    points = [tuple(to_fractions.transform((x, y))) for _, x, y in marks]
    taken = list(points)
    room = _ROOM_FOR_A_LABEL
    steps = sorted(((right, up) for right in (1, 2) for up in range(-20, 21)), key=lambda s: s[0] ** 2 + s[1] ** 2)
    for (number, x, y), (across, high) in sorted(zip(marks, points, strict=True), key=lambda pair: -pair[1][1]):
        places = [(across + right * room, high + up * room) for right, up in steps if 0 <= high + up * room <= 1]
        free = (p for p in places if all(max(abs(p[0] - t[0]), abs(p[1] - t[1])) > 0.95 * room for t in taken))
        taken.append(place := next(free, places[0]))
        line = {"arrowstyle": "-", "color": colour(number), "linewidth": 0.6, "shrinkA": 0, "shrinkB": 3}
        font = {"color": colour(number), "weight": "bold", "ha": "center", "va": "center"}
        axes.annotate(str(number), (x, y), place, textcoords="axes fraction", arrowprops=line, **font)
