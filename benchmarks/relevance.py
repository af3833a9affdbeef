"""Do the decisions most like a masked stretch of another cite what it cites, more than what a stranger cites?

It uses the reported half of `retrieval`. The swapped citations are those of another decision of the same set.
Neither decision may be a neighbour, since each would vouch for its own citations.
"""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.data_sets import ratio
from benchmarks.masked_decisions import Decision, american, ukrainian
from benchmarks.retrieval import REPORTED, difference, pool_of, with_interval
from citeground.checks.notes.similar_decisions import FEWEST_CITING, doubt_about
from citeground.retrieval.similar import NEAREST

_FEW = 10


def of_ukrainian_decisions(data: Path) -> dict[str, object]:
    return _measured(ukrainian(data), questions=4, every=1)


def of_us_opinions(data: Path) -> dict[str, object]:
    return _measured(american(data), questions=1, every=2)


def _measured(decisions: Sequence[Decision], questions: int, every: int) -> dict[str, object]:
    citing = Counter(key for decision in decisions for key in decision.cites)
    scores: dict[tuple[int, str], list[float]] = {
        (k, side): [] for k in (NEAREST, _FEW) for side in ("true", "swapped")
    }
    notes: Counter[str] = Counter()
    with pool_of(decisions) as pool:
        asked = pool.asked(REPORTED)[::every]
        for asker, stranger in _paired(asked):
            sides = {"true": asker.cites, "swapped": stranger.cites}
            found, among_others = [], citing - Counter(asker.cites + stranger.cites)
            for question in asker.questions(questions):
                ranking = pool.ranking(question)
                places = ranking.best(NEAREST, pool.others(asker, stranger))
                found.append(pool.at(places))
                notes += _notes(sides, found[-1], list(map(ranking.score, places)), among_others)
            for (k, side), own in scores.items():
                own.append(fmean(_relevance(sides[side], neighbours[:k]) for neighbours in found))
    figures: dict[str, object] = {"decisions": len(decisions), "asked": len(asked), "questions": len(asked) * questions}
    for k in NEAREST, _FEW:
        true, swapped = scores[k, "true"], scores[k, "swapped"]
        figures[f"CR at {k}"] = {"true": with_interval(true), "swapped": with_interval(swapped)}
        figures[f"gap at {k}"] = difference(true, swapped)
    rates = {f"{side} noted, of judged": ratio(notes[f"{side} noted"], notes[f"{side} judged"]) for side in sides}
    return figures | {"irrelevant": dict(sorted(notes.items())) | rates}


def _paired(asked: Sequence[Decision]) -> list[tuple[Decision, Decision]]:
    shuffled = random.Random(0).sample(asked, len(asked))
    return list(zip(shuffled, [*shuffled[1:], shuffled[0]], strict=True))


def _relevance(cites: Sequence[str], neighbours: Sequence[Decision]) -> float:
    cited = {key for neighbour in neighbours for key in neighbour.cites}
    return fmean(key in cited for key in cites)


def _notes(
    sides: dict[str, tuple[str, ...]], neighbours: Sequence[Decision], scores: Sequence[float], citing: Counter[str]
) -> Counter[str]:
    doubt = doubt_about(scores, [{key for key in each.cites if citing[key] > FEWEST_CITING} for each in neighbours])
    cited = {key for neighbour in neighbours for key in (neighbour.own, *neighbour.cites)}
    counts = Counter({"questions with a dense enough graph": not doubt})
    for side, cites in sides.items():
        known = [key for key in cites if citing[key] >= FEWEST_CITING]
        missed = sum(key not in cited for key in known)
        counts[f"{side} citations"] = len(cites)
        counts[f"{side} uncited by the neighbours"] = sum(key not in cited for key in cites)
        counts[f"{side} judged"], counts[f"{side} noted"] = (0, 0) if doubt else (len(known), missed)
    return counts
