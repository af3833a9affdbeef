"""Tell an inserted article ("111-1") from a range ("33-35"), and list a range's members."""

from collections.abc import Container

from citeground.jurisdictions.ua.articles import SUPERSCRIPTS
from citeground.jurisdictions.ua.patterns import pattern

LONGEST_RANGE = 100
"""A longer range gives only its two ends."""

_GROUP = pattern(rf"([^0-9{SUPERSCRIPTS}]*)([0-9]+|[{SUPERSCRIPTS}]+)")
_PLAIN_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")
_DEEPEST_INSERTION = 3  # 188-46-2

_Number = tuple[int, ...]


def members(written: str, known: Container[str], is_plural: bool | None, is_alone: bool) -> list[str]:
    """The articles that one item of a list stands for. `known` holds every number the act has ever had."""
    groups = _GROUP.findall(written)
    numbers = tuple(int(digits.translate(_PLAIN_DIGITS)) for _, digits in groups)
    # Numbers only rise, so a cut can be a range only where what follows it is higher.
    cuts = [
        cut
        for cut in range(1, len(groups))
        if groups[cut][0] and numbers[:cut] < numbers[cut:] and max(cut, len(groups) - cut) <= _DEEPEST_INSERTION
    ]
    whole = _spelled(numbers)
    if not cuts:
        return [whole]
    dashes = [cut for cut in cuts if groups[cut][0] not in ("-", "‐", "‑")]
    if is_alone and is_plural is False and not dashes:
        return [whole]
    if whole in known and not (is_plural and (is_alone or dashes)):
        return [whole]
    real = [cut for cut in cuts if _spelled(numbers[:cut]) in known and _spelled(numbers[cut:]) in known]
    cut = (dashes or real or cuts)[0]
    return _between(numbers[:cut], numbers[cut:], known)


def unflattened(number: str, known: Container[str]) -> str:
    """Copying turns 173² into "1732". Where the act has no such article but has that insertion, give it."""
    if number in known:
        return number
    readings = (f"{number[:-raised]}-{number[-raised:]}" for raised in (1, 2))
    return next((reading for reading in readings if reading in known), number)


def _between(first: _Number, last: _Number, known: Container[str]) -> list[str]:
    if first[0] == last[0]:  # 172-4 - 172-9, of which the act may have skipped some
        low, high = (*first, 0)[1], (*last, 0)[1]
        inner = [f"{first[0]}-{n}" for n in range(low + 1, high)] if high - low <= LONGEST_RANGE else []
        inner = [number for number in inner if number in known]
    else:
        high = last[0] + (len(last) > 1)
        inner = [str(n) for n in range(first[0] + 1, high)] if high - first[0] <= LONGEST_RANGE else []
    return [_spelled(first), *inner, _spelled(last)]


def _spelled(number: _Number) -> str:
    return "-".join(map(str, number))
