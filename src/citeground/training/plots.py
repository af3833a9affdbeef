"""How each seed's training went, step by step."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from citeground.evaluation.output.plots import colour
from citeground.model.files import replacing

_TITLES = {"loss": "Training loss", "accuracy": "Training accuracy, by reward", "margin": "Reward margin"}
_POINTS_SMOOTHED = 10


def draw_convergence(logs: Mapping[int, Sequence[Mapping[str, float]]], path: Path) -> None:
    """Each step is faint, under its running mean."""
    titles = {
        name: title for name, title in _TITLES.items() if all(name in each for log in logs.values() for each in log)
    }
    figure = Figure(figsize=(4 * len(titles), 3.6), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, len(titles), squeeze=False)[0], titles.items(), strict=True):
        for number, (seed, log) in enumerate(logs.items(), 1):
            steps, values = [each["step"] for each in log], [each[name] for each in log]
            span = max(len(values) // _POINTS_SMOOTHED, 1)
            means = [fmean(values[max(end - span, 0) : end]) for end in range(1, len(values) + 1)]
            axes.plot(steps, values, color=colour(number), alpha=0.2, linewidth=0.8)
            axes.plot(steps, means, color=colour(number), label=f"seed {seed}")
        axes.set(title=title, xlabel="step")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format="png", dpi=110)
