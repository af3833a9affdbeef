"""Every figure of a group of responses, as a ratio of two sums over them. One resampling then serves them all."""

from collections.abc import Iterable

from citeground.evaluation.scores import COMPONENTS, Fault, ScoredResponse
from citeground.model.finding import Verdict

ANY = "hallucinated"
TYPES = (*(fault.value for fault in Fault), ANY)
_GRADES = {"": (Verdict.WRONG, Verdict.SUSPECT), ".wrong": (Verdict.WRONG,), ".suspect": (Verdict.SUSPECT,)}
SCORES = ("cg", "cg_citing", "cg_pooled", "cp", "cr", "ct", "cq")
RATES = tuple(f"{name}{level}{grade}" for name in TYPES for level in ("", ".responses") for grade in _GRADES)
MEASURES = (*SCORES, "covered", "density", "no_cite_share", *RATES)

Ratio = tuple[float, int]
"""What a response adds to the numerator and to the denominator."""


def ratios(scored: ScoredResponse) -> dict[str, Ratio]:
    citations = scored.citations
    added = {name: _sum([scored.scores[name].value]) for name in COMPONENTS}
    added["cg_citing"] = added["cg"] if citations else (0, 0)
    added["cg_pooled"] = _sum(citation.scores["cg"].value for citation in citations)
    added["covered"] = sum(citation.scores["cp"].value is not None for citation in citations), len(citations)
    added["density"] = len(citations), 1
    added["no_cite_share"] = int(not citations), 1
    for fault in Fault:
        added |= _rates(fault.value, [citation.faults[fault] for citation in citations])
    return added | _rates(ANY, [_of_any_type(list(citation.faults.values())) for citation in citations])


def _sum(values: Iterable[float | None]) -> Ratio:
    decided = [value for value in values if value is not None]
    return sum(decided), len(decided)


def _of_any_type(verdicts: list[Verdict]) -> Verdict:
    """To be cleared, a citation must at least be known to exist."""
    return next((flag for flag in _GRADES[""] if flag in verdicts), verdicts[0])


def _rates(name: str, verdicts: list[Verdict]) -> dict[str, Ratio]:
    checked: list[Verdict] = [verdict for verdict in verdicts if verdict is not Verdict.UNCHECKED]
    worst = next((flag for flag in _GRADES[""] if flag in checked), Verdict.VERIFIED)
    added: dict[str, Ratio] = {}
    for grade, counted in _GRADES.items():
        added[f"{name}{grade}"] = sum(map(checked.count, counted)), len(checked)
        added[f"{name}.responses{grade}"] = int(worst in counted), int(bool(checked))
    return added
