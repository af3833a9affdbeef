"""Does a change to one part of a provision reach the part that is cited?"""

import re
from enum import Enum, auto

# (a)(1)(B)
_US_LEVEL = re.compile(r"\((\w+)\)")
_US_PATH = re.compile(r"(?>(?:\(\w+\))+)")
# "п. 2 ч. 1, 3"
_UA_LEVEL = re.compile(r"(ч|пп|п|абз)\. ((?>(?:[^\s,]+, )*)[^\s,]+)")


class Overlap(Enum):
    NONE = auto()
    SOME = auto()
    """Or it cannot be told."""
    WHOLE = auto()


def overlap(cited: str | None, changed: str) -> Overlap:
    """How much of the cited part was changed. An empty pin means the whole provision."""
    if not changed:
        return Overlap.WHOLE
    ours, theirs = _levels(cited or ""), _levels(changed)
    if any(ours[level].isdisjoint(theirs[level]) for level in ours.keys() & theirs.keys()):
        return Overlap.NONE
    is_within = theirs and all(level in ours and ours[level] <= theirs[level] for level in theirs)
    return Overlap.WHOLE if is_within else Overlap.SOME


def _levels(pin: str) -> dict[str, set[str]]:
    if _US_PATH.fullmatch(pin):
        return {str(depth): {label} for depth, label in enumerate(_US_LEVEL.findall(pin))}
    levels: dict[str, set[str]] = {}
    for unit, values in _UA_LEVEL.findall(pin):
        for value in values.split(", "):
            levels.setdefault(unit, set()).update(_spanned(value))
    return levels


def _spanned(value: str) -> list[str]:
    """ "2-4" is a range, but "4-1" is the part that was inserted after 4."""
    span = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", value)
    return [value, *map(str, range(int(span[1]), int(span[2]) + 1))] if span else [value]
