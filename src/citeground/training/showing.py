"""A run's results as text."""

from collections.abc import Mapping
from typing import Any

from citeground.evaluation.scores import CLASS_TITLES, Existence
from citeground.reports.tables import aligned


def as_text(results: Mapping[str, Any]) -> str:
    seeds, counts = ", ".join(map(str, results["seeds"])), results["pairs"]
    parts = [
        f"Trained on {counts['train']:,} pairs with seeds {seeds}. Too long for the window: {results['too_long']:,}.\n"
    ]
    if results["test"]:
        headings = [
            "country",
            "strategy",
            "pairs",
            "decisions",
            "base",
            "tuned",
            "gain (95%)",
            "by reward",
            "margin",
            "loss",
        ]
        parts.append("Test pairs. Base and tuned are accuracy by likelihood; ± is the deviation over seeds.")
        parts.append(aligned(headings, list(map(_of_pairs, results["test"]))))
    else:
        parts.append("There are no test pairs, so no accuracy was measured.\n")
    if results["generation"]:
        classes = CLASS_TITLES.values()
        headings = ["country", "model", "citations", *classes, "density", "no cite", "words", "repetition"]
        parts += ["Free answers.", aligned(headings, list(map(_of_answers, results["generation"])))]
    return "\n".join(parts)


def best_of_as_text(results: Mapping[str, Any]) -> str:
    counts, kept = results["questions"], ", ".join(f"{n:,} with seed {seed}" for seed, n in results["kept"].items())
    sampled = f"Sampled {results['plan']['samples']} answers to each of {counts['train']:,} questions"
    head = f"{sampled}, and tuned on {kept}. Questions with no source: {counts['no_source']:,}.\n"
    if not results["answers"]:
        return f"{head}\nThere are too few questions to hold any out, so nothing was measured.\n"
    rows = [
        [
            row["system"],
            f"{row['reward']['mean']:.2f}" + (" ({:.2f} to {:.2f})".format(*span) if span else ""),
            *(str(row["rewarded"]), f"{row['words']:.0f}", f"{row['repetition']:.0%}"),
        ]
        for row in results["answers"]
        for span in [row["reward"]["interval"]]
    ]
    table = aligned(["model", "reward (95%)", "answers that earn any", "words", "repetition"], rows)
    return f"{head}\nHeld-out questions: {counts['test']:,}.\n{table}"


def _of_pairs(row: Mapping[str, Any]) -> list[str]:
    low_high = row["gain"]["interval"] and " ({:+.1%} to {:+.1%})".format(*row["gain"]["interval"])
    return [
        *(
            row["jurisdiction"],
            row["strategy"],
            str(row["pairs"]),
            str(row["decisions"]),
            f"{row['base_accuracy']:.1%}",
        ),
        _spread(row["accuracy"], ".1%"),
        f"{row['gain']['mean']:+.1%}{low_high or ''}",
        *(_spread(row["reward_accuracy"], ".1%"), _spread(row["margin"], "+.2f"), _spread(row["loss"], ".3f")),
    ]


def _of_answers(row: Mapping[str, Any]) -> list[str]:
    counts = row["citations"], *(row[f"citations_{kind}"] for kind in Existence)
    rates = f"{row['density']:.2f}", f"{row['no_cite_share']:.0%}", f"{row['words']:.0f}", f"{row['repetition']:.0%}"
    return [row["jurisdiction"], row["system"], *map(str, counts), *rates]


def _spread(figure: Mapping[str, Any], form: str) -> str:
    return f"{figure['mean']:{form}}" + ("" if figure["sd"] is None else f" ± {figure['sd']:{form.lstrip('+')}}")
