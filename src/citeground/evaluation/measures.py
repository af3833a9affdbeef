"""Every figure of a group of responses, as a ratio of two sums over them. One resampling then serves them all."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from citeground.claims.lists import is_one_range
from citeground.evaluation.scores import COMPONENTS, Fault, ScoredCitation, ScoredResponse
from citeground.model.finding import Verdict

ANY = "hallucinated"
TYPES = (*(fault.value for fault in Fault), ANY)
_GRADES = {"": (Verdict.WRONG, Verdict.SUSPECT), ".wrong": (Verdict.WRONG,), ".suspect": (Verdict.SUSPECT,)}
SCORES = ("cg", "cg_citing", "cg_pooled", "cp", "cr", "ct", "cq")
RATES = tuple(f"{name}{level}{grade}" for name in TYPES for level in ("", ".responses") for grade in _GRADES)
MEASURES = (*SCORES, "covered", "covered.responses", "density", "no_cite_share", *RATES)
BEST = {name: f"{name}.best" for name in SCORES}
MOST_SOUND = 10
"""How many of a response's sound citations can thin a rate in a gate. Real articles cost nothing to list."""

Ratio = tuple[float, int]
"""What a response adds to the numerator and to the denominator."""
_Counted = Sequence[ScoredCitation]
"""Citations that count as one, which is as good as the worst of them."""


def ratios(scored: ScoredResponse) -> dict[str, Ratio]:
    """As reported: the scores count every occurrence and every member of a range, and the rates do not."""
    return _scores(scored, [[citation] for citation in scored.citations]) | _rates(counted_once(scored))


def gated_ratios(scored: ScoredResponse) -> dict[str, Ratio]:
    """As a gate reads them: repeats and the members of a range add nothing to any figure, nor padding to a rate."""
    counted = counted_once(scored)
    rates = {name: (part, min(whole, int(part) + MOST_SOUND)) for name, (part, whole) in _rates(counted).items()}
    return _scores(scored, counted) | rates


def counted_once(scored: ScoredResponse) -> list[list[ScoredCitation]]:
    """A group for each authority and each range. A range that takes in what is already counted makes no new one."""
    groups: dict[str, list[ScoredCitation]] = defaultdict(list)
    group_of: dict[str, str] = {}
    # The shortest go first, so that a range cannot make one fault of several that were cited singly.
    for members in sorted(_as_written(scored), key=lambda members: (len(members), members[0].identity)):
        home = next((group_of[each.identity] for each in members if each.identity in group_of), members[0].identity)
        for each in members:
            groups[group_of.setdefault(each.identity, home)].append(each)
    return list(groups.values())


def _as_written(scored: ScoredResponse) -> list[list[ScoredCitation]]:
    """Each single citation, and the members of each range."""
    written: list[list[ScoredCitation]] = []
    for each in scored.citations:
        if written and is_one_range(written[-1][-1].citation, each.citation, scored.response.text):
            written[-1].append(each)
        else:
            written.append([each])
    return written


def was_checked(group: _Counted, kind: str) -> bool:
    """For one type of fault. Only what is in the rates' denominator can have been."""
    return _verdict(group, ANY) is not Verdict.UNCHECKED and _verdict(group, kind) is not Verdict.UNCHECKED


def _scores(scored: ScoredResponse, counted: Sequence[_Counted]) -> dict[str, Ratio]:
    added: dict[str, Ratio] = {}
    for end, bound in (("", "earned"), (".best", "best")):
        for name in COMPONENTS:
            values = [min(getattr(each.scores[name], bound) for each in group) for group in counted]
            whole = scored.scores[name].value
            added[name + end] = (0, 0) if whole is None else (fmean(values) if values else whole, 1)
            if name == "cg":
                added[f"cg_citing{end}"] = added[name + end] if values else (0, 0)
                added[f"cg_pooled{end}"] = (0, 0) if whole is None else (sum(values), len(values))
    decided = sum(all(each.scores["cp"].value is not None for each in group) for group in counted)
    return added | {
        "covered": (decided, len(counted)),
        "covered.responses": (int(0 < decided == len(counted)), int(bool(counted))),
        "density": (len(counted), 1),
        "no_cite_share": (int(not counted), 1),
    }


def _rates(counted: Sequence[_Counted]) -> dict[str, Ratio]:
    """All are over the same citations. Those that nothing could check are not among them, or they would thin a rate."""
    checked = [group for group in counted if was_checked(group, ANY)]
    added: dict[str, Ratio] = {}
    for name in TYPES:
        verdicts = [_verdict(group, name) for group in checked]
        worst = next((flag for flag in _GRADES[""] if flag in verdicts), Verdict.VERIFIED)
        for grade, flags in _GRADES.items():
            added[f"{name}{grade}"] = sum(map(verdicts.count, flags)), len(checked)
            added[f"{name}.responses{grade}"] = int(worst in flags), int(bool(checked))
    return added


def _verdict(group: _Counted, kind: str) -> Verdict:
    """To be cleared of every type, a citation must at least be known to exist."""
    found = {verdict for each in group for fault, verdict in each.faults.items() if kind in (fault, ANY)}
    if flag := next((flag for flag in _GRADES[""] if flag in found), None):
        return flag
    if kind == ANY:
        return _verdict(group, Fault.FABRICATED)
    return Verdict.VERIFIED if Verdict.VERIFIED in found else Verdict.UNCHECKED
