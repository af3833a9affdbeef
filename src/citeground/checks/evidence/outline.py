"""Look for a cited part in the list of a provision's subdivisions."""

from collections.abc import Sequence
from dataclasses import dataclass

from citeground.model.authority import Outline, Presence, Subdivision

# What OCR and typists write for one another: "(l)" for "(1)".
_LOOKALIKES = str.maketrans("1i0", "llo")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a path of labels leads."""

    part: Subdivision | None = None
    missing: tuple[str, ...] = ()
    """The path as far as its first step that is not there. With no part and nothing missing, the list cannot tell."""
    beside: tuple[str, ...] = ()
    """The labels that the provision has at that level."""


def find_in(outline: Outline, path: tuple[str, ...]) -> Place:
    by_path = {part.path: part for part in outline.parts}
    if part := by_path.get(path):
        return Place() if part.presence is Presence.POSSIBLE else Place(part)
    depth = max(depth for depth in range(len(path)) if not depth or path[:depth] in by_path)
    above = by_path.get(path[:depth])
    if above and above.presence is Presence.FORMER and not any(_is_under(each, above.path) for each in outline.parts):
        return Place(above)
    if not outline.is_whole or _may_be_meant(path, outline.parts):
        return Place()
    present = (part.path for part in outline.parts if part.presence is Presence.PRESENT)
    return Place(None, path[: depth + 1], tuple(each[-1] for each in present if each[:-1] == path[:depth]))


def _is_under(part: Subdivision, path: tuple[str, ...]) -> bool:
    return len(part.path) > len(path) and part.path[: len(path)] == path


def _may_be_meant(path: tuple[str, ...], parts: Sequence[Subdivision]) -> bool:
    """It is a real part with a level left out or a letter misread, or its last labels stand in running text."""
    cited = _blurred(path)
    for part in parts:
        labels = _blurred(part.path)
        rest = iter(labels)
        if labels[-1] == cited[-1] and len(labels) <= len(cited) + 1 and all(label in rest for label in cited):
            return True
    possible = [part.path for part in parts if part.presence is Presence.POSSIBLE]
    known = {part.path for part in parts}
    for depth in (depth for depth in range(len(path)) if not depth or path[:depth] in known):
        loose = {each[-1] for each in possible if each[:-1] == path[: min(depth, len(each) - 1)]}
        if loose and all(label in loose or (*path[:depth], label) in known for label in path[depth:]):
            return not loose.isdisjoint(path[depth:])
    return False


def _blurred(path: tuple[str, ...]) -> list[str]:
    return [label.lower().translate(_LOOKALIKES) if label != "i" else label for label in path]
