"""A pin as a path in the outline of an article, or of a whole act."""

import re
from collections.abc import Sequence, Set

from citeground.jurisdictions.ua.divisions import FINAL
from citeground.jurisdictions.ua.patterns import pattern
from citeground.model.authority import Presence, Subdivision

# A part's label is its number. Any other starts with the letter of its unit.
POINT, CHAPTER, SECTION, FINAL_PROVISIONS = "p", "g", "r", "f"

_UNITS = {POINT: "п.", CHAPTER: "гл.", SECTION: "розд."}
_LETTERS = {unit: letter for letter, unit in _UNITS.items()}
_LEVEL = pattern(r"(?<!\S)(ч\.|пп\.|п\.|абз\.|гл\.|розд\.|підрозд\.|кн\.|§) ((?>(?:[^\s,]+, )*)[^\s,]+)")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
# An amendment seldom adds more parts or points than this to the end of one list. Final provisions grow faster.
_ADDED_AT_ONCE, _ADDED_TO_FINAL_PROVISIONS = 2, 10
_DAYS_FOR_ONE_MORE = 730


def path_of(pin: str) -> tuple[str, ...]:
    """Of a list or a range it is the last, and it leaves out paragraphs (абзаци). `is_listed` looks for the rest."""
    found = [(unit, values) for unit, values in _LEVEL.findall(pin) if unit != "абз."]
    levels, is_final = dict(found), FINAL in pin
    is_division = is_final or not levels.keys() <= {"ч.", "п.", "пп."}
    dotted = [value for _, values in found for value in values.split(", ") if "." in value]
    if dotted and not is_division:
        return (POINT + max(reversed(dotted), key=lambda value: value.count(".")),)
    if len(found) > len(levels) or not levels.keys() <= {"ч.", "п.", "гл.", "розд."}:
        return ()
    if (is_division and ("ч." in levels or dotted)) or ("п." in levels and not _is_single(levels.get("ч.", "1"))):
        return ()
    order = (("розд.", SECTION), ("гл.", CHAPTER), ("ч.", ""), ("п.", POINT))
    path = tuple(letter + _last(levels[unit]) for unit, letter in order if unit in levels)
    return (FINAL_PROVISIONS, *path) if is_final and "розд." not in levels else path


def is_listed(pin: str, parts: Sequence[Subdivision]) -> bool:
    presence, path = {part.path: part.presence for part in parts}, path_of(pin)
    found = [(unit, values.split(", ")) for unit, values in _LEVEL.findall(pin)]
    named = [(unit, value) for unit, values in found if unit != "абз." for value in values]
    if (named or path) and presence.get(path) is not Presence.PRESENT:
        return False
    present = {each for each, it in presence.items() if it is Presence.PRESENT}
    if not all(_is_beside(path, unit, value, present) for unit, value in named):
        return False
    paragraphs = [value for unit, values in found if unit == "абз." for value in values]
    if not paragraphs:
        return bool(path)
    last = last_paragraph(paragraphs)
    if last == 1 or not last:
        return last == 1
    # A part's lines are listed as its points, even where it does not number them. A point's own lines are not.
    if len(named) > 1 or any(map(_unit, path)):
        return False
    lines = (presence.get((*path, f"{POINT}{line}")) for line in range(1, last + 1))
    return all(line in (Presence.PRESENT, Presence.POSSIBLE) for line in lines)


def last_paragraph(values: Sequence[str]) -> int | None:
    """The highest of these numbers and ranges, if they are all counts."""
    ends = [end for value in values for end in value.split("-")]
    return max(map(int, ends)) if all(end.isdecimal() and int(end) for end in ends) else None


def _is_beside(path: tuple[str, ...], unit: str, value: str, present: Set[tuple[str, ...]]) -> bool:
    """Whether another number of the pin is listed at its own level of the path; of a range, both ends."""
    if "." in path[-1]:
        return "." in value and ((POINT + value,) in present or path[-1].startswith(f"{POINT}{value}."))
    letter = _LETTERS.get(unit, "")
    above = path[: [*map(_unit, path)].index(letter)]
    is_range = _last(value) != value
    return all((*above, letter + end) in present for end in (value.split("-") if is_range else [value]))


def _is_single(values: str) -> bool:
    return _last(values) == values


def _last(values: str) -> str:
    """ "2-4" is a range, but "4-1" was inserted after 4."""
    ends = []
    for value in values.split(", "):
        span = re.fullmatch("([0-9]+)-([0-9]+)", value)
        ends.append(span[2] if span and int(span[1]) < int(span[2]) else value)
    return max(reversed(ends), key=_rank)


def _rank(value: str) -> int:
    base = value.partition("-")[0]
    if base.isdecimal():
        return int(base[:9])
    digits = [_ROMAN.get(letter, 0) for letter in base]
    return sum(-each if each < after else each for each, after in zip(digits, [*digits[1:], 0], strict=False))


def pin_of(path: Sequence[str]) -> str:
    return " ".join(
        FINAL if label == FINAL_PROVISIONS else f"{_UNITS.get(label[0], 'ч.')} {label[label[0] in _UNITS :]}"
        for label in reversed(path)
    )


def _unit(label: str) -> str:
    return "" if label[0].isdecimal() else label[0]


def are_of_one_unit(one: str, other: str) -> bool:
    return _unit(one) == _unit(other)


def may_be_unlisted(missing: Sequence[str], beside: Sequence[str], days: int) -> bool:
    """Whether an act could have that part though a list, made so many days before, lacks it."""
    unit = _unit(missing[-1])
    value, held = missing[-1].removeprefix(unit), [label.removeprefix(unit) for label in beside]
    # Letters and "625.2" are not counted, and an act may give the name "глава" to what a writer calls "розділ".
    if not _rank(value) or "." in value or (unit in (SECTION, CHAPTER) and not held):
        return True
    last = max([len(held), *map(_rank, held)])
    # Writers number sections in either kind of figure, and count lettered points.
    if any(each[0].isdecimal() != value[0].isdecimal() for each in held[:1]) and _rank(value) <= last:
        return True
    is_final = unit == POINT and _unit(missing[0]) in (SECTION, FINAL_PROVISIONS)
    added = (_ADDED_TO_FINAL_PROVISIONS if is_final else _ADDED_AT_ONCE) + days // _DAYS_FOR_ONE_MORE
    return days > 0 and _rank(value) <= last + added
