"""Find the books, sections, chapters and final provisions that a text cites, with their points."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeground.jurisdictions.scanning.anchors import places_of
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.pins import leading_pin, normal_pin
from citeground.jurisdictions.ua.spelling import DASHES, QUOTES

FINAL = "Прикінцеві та перехідні положення"

# Roman numerals get typed on the Cyrillic layout.
_LATIN = str.maketrans("ІХУ", "IXV")
_NUMBER = r"(?:[0-9]{1,3}|[IVXLІХУ]{1,7})(?:-(?:[0-9]{1,2}|[АA]))?(?!\w|\.[0-9])"
# "глави 3", "підрозділу 10", "книги п'ятої", "розділу «Прикінцеві положення»", "Перехідних положень"
_STEP = pattern(
    rf"""[\s,]{{0,9}}+(?:
        (?P<unit>[Гг]л(?:ав[а-яі]{{1,3}}|\.)|(?:[Пп]ід)?[Рр]озд(?:іл[а-яі]{{0,3}}|\.)|[Кк]ниг[а-яі]{{1,2}}|[Пп]араграф[а-яі]{{0,3}}|§)
        \s{{0,9}}+(?P<number>{_NUMBER}(?>(?:\s?(?:[,{DASHES}]|та|і)\s?{_NUMBER}){{0,9}})|(?:перш|друг|трет|четверт|п.ят|шост)\w{{1,4}})
        (?:\.?\s{{1,9}}[{QUOTES}](?!Прикінцев|Перехідн)[А-ЯІЇЄ][^{QUOTES}]{{1,200}}+[{QUOTES}])?
      | (?:[Рр]озділ[а-яі]{{0,3}}\s{{1,9}})?[{QUOTES}(]?
        (?P<final>(?:[Пп]рикінцев|[Пп]ерехідн|[Зз]аключн)\w{{1,3}}(?:\s+(?:та|і|й)\s+\w{{8,13}})?\s+положен\w{{1,4}})[{QUOTES})]?
    )""",
    re.VERBOSE,
)
_STEMS = "лав", "л.", "озд", "ідрозд", "ниг", "араграф", "рикінцев", "ерехідн", "аключн"
_START = pattern(rf"[ГгРрПпКкЗ§](?<!\w.)(?:{'|'.join(map(re.escape, _STEMS))}|(?<=§))")
_UNITS = {"гл": "гл.", "пі": "підрозд.", "ро": "розд.", "кн": "кн.", "па": "§", "§": "§"}


class Division(NamedTuple):
    start: int
    end: int
    """Where the act's name would start."""
    pin: str


def divisions(text: str) -> Iterator[Division]:
    position = 0
    for place in sorted([stem - 1 for stem in places_of(_STEMS, text)] + places_of(["§"], text)):
        if place < position or not (head := _START.match(text, place)):
            continue
        floor, position, steps = position, head.start(), list[str]()
        while step := _STEP.match(text, position):
            position = step.end()
            steps.append(FINAL if step["final"] else f"{_UNITS[step['unit'][:2].lower()]} {_number(step['number'])}")
        if not steps:
            position = head.end()
            continue
        start = head.start() - (head.start() > floor and text[head.start() - 1] in QUOTES)
        if point := leading_pin(text, floor, start):
            start, steps = point.start(), [normal_pin(point[0]), *steps]
        yield Division(start, position, " ".join(steps))


def _number(written: str) -> str:
    if written[0].islower():
        return normal_pin(written)
    return re.sub(r"\s?(?:,|та|і)\s?", ", ", re.sub(rf"\s?[{DASHES}]\s?", "-", written)).translate(_LATIN)
