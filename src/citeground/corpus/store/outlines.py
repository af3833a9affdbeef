"""The stored form of a provision's subdivisions: "0a 11 12 0b~2015" is (a), (a)(1), (a)(2) and a former (b).

Each word says how many labels it shares with the path before it, then gives the other labels and a mark.
"""

import re
from collections.abc import Iterable

from citeground.model.authority import Presence, Subdivision

_MARKS = {Presence.PRESENT: "", Presence.FORMER: "~", Presence.POSSIBLE: "?"}
_PRESENCES = {mark: presence for presence, mark in _MARKS.items()}
_LABEL = re.compile(r"[^\s/~?]+")
_WORD = re.compile(r"([0-9])([^\s~?]+)([~?]?)([0-9]*)")
_MOST_SHARED = 9


def packed(parts: Iterable[Subdivision]) -> str:
    words = []
    last: tuple[str, ...] = ()
    for path, presence, year in parts:
        if not path or not all(map(_LABEL.fullmatch, path)):
            raise ValueError(f"a subdivision needs labels with no space, '/', '~' or '?', not {path}")
        shared = 0
        while shared < min(len(last), len(path) - 1, _MOST_SHARED) and last[shared] == path[shared]:
            shared += 1
        dated = year if year and presence is Presence.FORMER else ""
        words.append(f"{shared}{'/'.join(path[shared:])}{_MARKS[presence]}{dated}")
        last = path
    return " ".join(words)


def unpacked(stored: str) -> tuple[Subdivision, ...]:
    parts = []
    path: tuple[str, ...] = ()
    for shared, labels, mark, year in _WORD.findall(stored):
        path = (*path[: int(shared)], *labels.split("/"))
        parts.append(Subdivision(path, _PRESENCES[mark], int(year) if year else None))
    return tuple(parts)
