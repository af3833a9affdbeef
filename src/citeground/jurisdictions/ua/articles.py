"""Find each article word and the numbers that it introduces."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.pins import leading_pin, normal_pin, trailing_pin
from citeground.jurisdictions.ua.spelling import BLANKED_LINK, DASHES

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# "625", "111-1", "111¹", "229–234", "164-5 - 164-8", "14.1.5", "1(2)"; not "10.05.2024", "3 %" or "12 грудня"
_NUMBER = rf"""
    (?P<number>[0-9]{{1,6}}+
        (?>(?:[{SUPERSCRIPTS}]{{1,2}}+
          |\s{{0,9}}+[{DASHES}]\s{{0,9}}+[0-9]{{1,6}}+(?!\.[0-9]{{2}}\.[0-9])(?!{{unit}})){{0,5}})
    )(?![0-9])
    (?P<point>(?>(?:\.[0-9]{{1,3}}+){{1,4}})(?![0-9])|\([0-9]{{1,2}}\))?
"""
_UNIT = r"""\s{0,3}(?:%|(?:рок|рік|р\.|грн|дн[ія]|міс|відсот|термін|визначен[ьн]|стат(?:ей|ті\s(?!\s*[0-9]))
    |січн|лют|берез|квітн|травн|червн|липн|серпн|вересн|жовтн|листопад|грудн))"""
_NUMBER = _NUMBER.replace("{unit}", _UNIT)
# "ст.", "ст.ст.", "ст..", "статтею", "статей", "статьями"; the look-behind keeps out "зміст."
_MENTION = pattern(
    rf"""[сСcC][тТ](?<![^\W\d]..)
    (?P<ending>
        (?:\.?\s{{0,9}}[сСcC][тТ])?(?:\s?\.{{1,2}},?|(?=\s{{0,3}}[0-9]))
      | [аa]т(?:тями,|т?[а-яіїєi]{{1,3}}|ь[а-яё]{{1,3}}) | АТ[А-ЯІЇЄ]{{2,4}}
    )\s{{0,60}}+(?:№\s?|(?P<since>і?з|від)\s{{1,9}}(?=[0-9]{{1,4}}\s{{1,9}}(?:по|до)\s{{1,9}}[0-9]))?{_NUMBER}""",
    re.VERBOSE,
)
# Its second letter, since a pattern that starts with a literal is found several times as fast.
_SECOND_LETTERS = [pattern(rf"{letter}(?<=[сСcC].)(?<![^\W\d]..)(?=[\s.0-9сСcCаaА])") for letter in "тТ"]
# The end of "статті з 10 по 15"
_UP_TO = pattern(r"\s{1,9}(?:по|до)\s{1,9}([0-9]{1,6})(?:\s{1,9}включно)?")
# "(крім випадків, ...)", with no article of its own
_REMARK_LETTER = r"(?:(?![сС]т(?:\.|ат\w{1,5})\s{0,9}[0-9])[^()])"
REMARK = rf"\((?>(?:{_REMARK_LETTER}|\((?>{_REMARK_LETTER}{{1,100}})\)){{1,400}})\)"
CONJUNCTION = r"(?:та/або|та|і|i|й|и|або|чи|или|а\s+також|а\s+также)\b"
_NEXT = pattern(
    rf"""{BLANKED_LINK}\s{{0,60}}+(?:{REMARK}\s{{0,9}}+)?(?:,\s{{0,60}}+(?:{CONJUNCTION})?|{CONJUNCTION})\s{{0,60}}+\[?
    (?![0-9]{{1,2}}\.[0-9]{{2}}\.[0-9]{{2}}|0){_NUMBER}(?!{_UNIT}|/)""",
    re.VERBOSE,
)
# "315, 318 353 ЦПК", where a comma was dropped
_NEXT_WITHOUT_COMMA = pattern(r"[ \u00a0]{1,2}(?P<number>[1-9][0-9]{1,2})(?P<point>)(?=, ?[0-9]|\s{1,9}[А-Я])")
# "пп. 14.1.5 ПК": a point of the Tax Code, whose number starts with that of its article
_TAX_CODE = pattern(r"П(?<!\w.)(?:КУ?\b|одатков\w{2,3}\s{1,9}[Кк]одекс)")
_TAX_POINT = pattern(r"(?<![0-9.])(?P<number>[0-9]{1,3})(?P<point>(?:\.[0-9]{1,3}){1,4}\.?)\s{1,9}\Z")
# "ВВР, 2003, № 40, ст. 356" is an item in the official gazette.
_GAZETTE = pattern(r"(?<![.0-9])[0-9]{4}\s?(?:р\.,?|,)\s{1,3}(?:№№?|N)\s?[0-9][0-9\s,/-]{0,20},\s{0,3}\Z")
_PIN_AHEAD = pattern(r",?\s{0,9}+[чпа]")
_SINGULAR_ENDINGS = frozenset({"аття", "аттю", "аттею", "атья", "атью", "атьей", "атьёй"})
_PLURAL_ENDINGS = frozenset({"атей", "аттей", "аттями", "аттях", "аттям", "атьями", "атьях"})


class Item(NamedTuple):
    """One entry of a list: an article, or a range of them."""

    start: int
    end: int
    number: str
    pin: str | None


class Mention(NamedTuple):
    """An article word with its list. The first item starts at the word, or at the pin before it."""

    items: list[Item]
    is_plural: bool | None = None
    """What the article word says; "ст." and "статті" say nothing."""


class Mentions:
    """Those of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = sorted([found.start() - 1 for letter in _SECOND_LETTERS for found in letter.finditer(text)])

    def first_from(self, position: int) -> Mention | None:
        text, starts = self._text, self._starts
        for index in range(bisect_left(starts, position), len(starts)):
            if (start := starts[index]) < position or not (match := _MENTION.match(text, start)):
                continue
            if "," in text[max(0, start - 3) : start] and _GAZETTE.search(text, max(position, start - 45), start):
                position = match.end()
                continue
            lead = leading_pin(text, position, start)
            first = _item(text, match, lead.start() if lead else start, lead[0] if lead else "")
            if match["since"] and (last := _UP_TO.match(text, first.end)):
                first = first._replace(end=last.end(), number=f"{first.number}–{last[1]}")
            ending = match["ending"].lower()
            is_plural = ending in _PLURAL_ENDINGS or "ст" in ending or (False if ending in _SINGULAR_ENDINGS else None)
            return Mention([first, *further_items(text, first.end)], is_plural)
        return None


def further_items(text: str, position: int) -> Iterator[Item]:
    """The items of a list that goes on from here: ", 215 і 229–234"."""
    previous = None
    while match := _NEXT.match(text, position) or (previous and _NEXT_WITHOUT_COMMA.match(text, position)):
        previous = _item(text, match, match.start("number"), "")
        yield previous
        position = previous.end


def tax_points(text: str) -> Iterator[Item]:
    """Points cited with no article word, each ending where the Tax Code's name starts."""
    for code in _TAX_CODE.finditer(text):
        point = _TAX_POINT.search(text, max(0, code.start() - 30), code.start())
        if point and (pin := leading_pin(text, 0, code.start())):
            yield Item(pin.start(), point.end("point"), point["number"], normal_pin(pin[0]))


def _item(text: str, match: re.Match[str], start: int, lead: str) -> Item:
    end, (number, point) = match.end(), match.group("number", "point")
    pin = lead
    if point:  # The Tax Code numbers its points after the article: 14.1.5 is in article 14.
        pin += f" п. {number}{point}" if point[0] == "." else f" ч. {point[1:-1]}"
    if _PIN_AHEAD.match(text, end) and (trail := trailing_pin(text, end)):
        pin, end = f"{pin} {trail[0]}", trail.end()
    return Item(start, end, number, normal_pin(pin) if pin else None)
