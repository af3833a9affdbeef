"""The data card: what a set of pairs holds, and what was left out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from citeground.training.pair import SPLITS, Pair
from citeground.training.pairs.gathering import Gathered
from citeground.training.pairs.making import Recipe

FORMAT_VERSION = 1
HEADING = "# Citation preference pairs"
_HEAD = """---
configs:
- config_name: default
  data_files:
{files}
---

{heading}

Made by citeground {release} with seed {seed}, `--per-decision {per_decision}` and `--answers {answers}`,
from {inputs}. Format {format}.

`chosen` is a court's own words, and `rejected` is the same with one citation spoiled. The checker confirmed both.
Where the strategy starts with `answer_`, `chosen` is a retrieved source's sentence with its citation, and passes the
strict guard. `rejected` has one fault, for which the guard blocks it.
An `attorney_correction` is as the attorney left it. The texts keep their sources' terms, and any names in them.

"""


def card_of(
    splits: Mapping[str, Sequence[Pair]], gathered: Gathered, boilerplate: int, recipe: Recipe, inputs: Sequence[str]
) -> dict[str, Any]:
    counts = Counter((pair.jurisdiction, str(pair.strategy), name) for name, own in splits.items() for pair in own)
    kinds = sorted({(country, strategy) for country, strategy, _ in counts})
    return {
        "format": FORMAT_VERSION,
        "release": version("citeground"),
        "inputs": list(inputs),
        "seed": recipe.seed,
        "per_decision": recipe.per_decision,
        "answers": recipe.answers,
        "decisions": gathered.decisions,
        "skipped": dict(gathered.skipped.most_common()),
        "boilerplate": boilerplate,
        "pairs": {name: len(own) for name, own in splits.items()},
        "sources": {name: _sources_by_country(own) for name, own in splits.items()},
        "kinds": [{"jurisdiction": c, "strategy": s} | {name: counts[c, s, name] for name in SPLITS} for c, s in kinds],
    }


def _sources_by_country(pairs: Sequence[Pair]) -> dict[str, int]:
    return dict(Counter(country for country, _ in sorted({(pair.jurisdiction, pair.id) for pair in pairs})))


def as_markdown(card: Mapping[str, Any]) -> str:
    files = "\n".join(f"  - {{split: {name}, path: {name}.jsonl}}" for name in SPLITS if card["pairs"][name])
    inputs = ", ".join(f"`{name}`" for name in card["inputs"])
    rows = [["jurisdiction", "strategy", *SPLITS], ["---"] * 5, *(list(kind.values()) for kind in card["kinds"])]
    rows.append(["all", "", *card["pairs"].values()])
    countries = sorted({kind["jurisdiction"] for kind in card["kinds"]})
    rows += [[c, "*decisions or memos*", *(own.get(c, 0) for own in card["sources"].values())] for c in countries]
    table = "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
    return f"{_HEAD.format(**{**card, 'files': files, 'inputs': inputs, 'heading': HEADING})}{table}\n{left_out(card)}"


def left_out(card: Mapping[str, Any]) -> str:
    lines = [f"Of {card['decisions']:,} decisions, {sum(card['skipped'].values()):,} gave no pair."]
    lines += [f"- {count:,}: {why}" for why, count in card["skipped"].items()]
    return "\n".join([*lines, "", f"Pairs left out as copies of another passage: {card['boilerplate']:,}.\n"])
