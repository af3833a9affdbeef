"""A pin as a path in the outline of an article, or of a whole act."""

import re
from collections.abc import Sequence

from citeground.jurisdictions.ua.divisions import FINAL
from citeground.jurisdictions.ua.patterns import pattern

# A part's label is its number. Any other starts with the letter of its unit.
POINT, CHAPTER, SECTION, FINAL_PROVISIONS = "p", "g", "r", "f"

_UNITS = {POINT: "п.", CHAPTER: "гл.", SECTION: "розд."}
_LEVEL = pattern(r"(?<!\S)(ч\.|пп\.|п\.|абз\.|гл\.|розд\.|підрозд\.|кн\.|§) ((?>(?:[^\s,]+, )*)[^\s,]+)")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
# An amendment seldom adds more parts or points than this to the end of one list. Final provisions grow faster.
_ADDED_AT_ONCE, _ADDED_TO_FINAL_PROVISIONS = 2, 10
_DAYS_FOR_ONE_MORE = 730


def path_of(pin: str) -> tuple[str, ...]:
    """Of a list or a range, the last stands for all. Paragraphs (абзаци) are not counted."""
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
