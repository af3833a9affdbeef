"""Read the Rada's amendment notes: "{Статтю 196 виключено на підставі Закону № 3585-IX від 22.02.2024}"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from citeground.model.dates import DATE, read_date

_ARTICLE_NUMBER = r"[0-9]{1,4}(?:-[0-9]{1,2}){0,2}"


class Change(IntEnum):
    """In the order in which they would apply on one day."""

    REMOVED = 1
    STRUCK_DOWN = 2
    INSERTED = 3
    RESTATED = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    change: Change
    by: str
    """The amending act, in English: "Law 3585-IX"."""
    adopted: date
    effective: date | None = None
    """Notes give this only now and then."""


ARTICLE = rf"[СCсc]татт\w{{0,2}}\s*(?P<article>{_ARTICLE_NUMBER})"
_GONE = r"(?:виключен[оаі]|втрати\w+\s+чинність)"
_DIVISION = r"(?P<division>[Гг]лав|[Пп]ідрозділ|[Рр]озділ|[Пп]араграф|§|[Кк]ниг)\w*"
# A note is about the whole article only if it opens with it: "Частину другу статті 5 виключено" is not.
_CHANGES = (
    (
        Change.STRUCK_DOWN,
        rf"\{{\s*(?:Положення\s+)?{ARTICLE}\s+(?:{_GONE},?\s+як\s+так|визнано\s+так\w+,\s+що\s+не\s)",
    ),
    (Change.REMOVED, rf"\{{\s*{ARTICLE}\s+{_GONE}(?!,?\s+як\s+так)"),
    (Change.INSERTED, rf"(?:доповнено|\bвключено)\s+(?:новою\s+)?{ARTICLE}"),
    (Change.RESTATED, rf"\{{\s*{ARTICLE}\s+[^{{}}]*?[ву]\s+редакції"),
)
_ARTICLE_CHANGES = [(change, re.compile(pattern)) for change, pattern in _CHANGES]
_UNNUMBERED_INSERTION = re.compile(r"доповнено\s+статтею\s+згідно")
_DIVISION_REMOVED = re.compile(rf"\{{\s*{_DIVISION}\s*[\w-]+(?:\s+(?:глави|розділу)\s+[\w-]+)?\s+{_GONE}")
_DIVISION_INSERTED = re.compile(rf"доповнено\s+{_DIVISION}\s*[\w-]+\s+згідно")
_RESTATEMENT = re.compile(r"[ву]\s+редакції")
# "Закону № 3585-IX від 22.02.2024"
_AUTHORITY = re.compile(
    rf"""(?P<noun>Закон|Указ|Кодекс|Рішенн|Декрет|Постанов)[^№;]{{0,40}}
    №\s*(?P<number>[\w/()]+(?:\s?-\s?[\w/()]+)?)\s+від\s+{DATE}""",
    re.VERBOSE,
)
# "- вводиться в дію з 01.08.2022", "втратила чинність з 1 січня 2001 року"
EFFECT = re.compile(rf"(?:в\s+дію|чинн[оі]ст[іь])\s+(?:з\s+)?{DATE}", re.VERBOSE)
NOUNS = {
    "Закон": "Law",
    "Указ": "Decree",
    "Декрет": "Decree",
    "Кодекс": "Code",
    "Постанов": "Resolution",
    "Рішенн": "Constitutional Court decision",
}
# Editions from before about 2007 put a note in spaced round brackets, at the end of a paragraph.
_ROUND_NOTE = re.compile(r"\( (?=[А-ЯІЇЄC])((?:[^()]|\([^()]*\))* від (?:[^()]|\([^()]*\))*)\)$")
_BRACED = re.compile(r"\{[^{}]*\}")
# "N 3504-IV ( 3504-15 ) від"
_OLD_NUMBER = re.compile(r"\bN ?([0-9]\S*)(?: \( \S+ \))?")
# "статтю 186 - 2", "розділом XIV - 1"
_SPACED_INDEX = re.compile(r"((?:татт|лав|озділ|араграф|§)\w* [0-9IVXІХ]+) - (?=[0-9])")


def with_notes_in_braces(paragraphs: Iterable[str]) -> Iterator[str]:
    """The paragraphs, with every note written as today's editions write it, and within one paragraph."""
    unclosed = ""
    for paragraph in paragraphs:
        if unclosed and "}" in paragraph.partition("{")[0]:
            paragraph = f"{unclosed} {paragraph}"
        elif unclosed:
            yield unclosed
        unclosed = paragraph if paragraph.rfind("{") > paragraph.rfind("}") else ""
        if not unclosed:
            yield _BRACED.sub(_modernised, _ROUND_NOTE.sub(r"{\1}", paragraph))
    if unclosed:
        yield unclosed


def _modernised(note: re.Match[str]) -> str:
    return _SPACED_INDEX.sub(r"\1-", _OLD_NUMBER.sub(r"№ \1", note[0]))


def article_changes(note: str) -> Iterator[tuple[str, Amendment]]:
    """Each article that the note inserts, restates, removes or strikes down as a whole."""
    for change, pattern in _ARTICLE_CHANGES:
        match = pattern.search(note)
        if match and (amendment := _amendment(change, note, match.end())):
            yield match["article"], amendment
            if change is not Change.RESTATED:
                yield from ((match["article"], later) for later in _restatements(note, match.end()))


def _restatements(note: str, position: int) -> Iterator[Amendment]:
    for match in _RESTATEMENT.finditer(note, position):
        if amendment := _amendment(Change.RESTATED, note, match.end()):
            yield amendment


def own_insertion(note: str) -> Amendment | None:
    """The insertion of the article that the note closes, where the note leaves out its number."""
    match = _UNNUMBERED_INSERTION.search(note)
    return match and _amendment(Change.INSERTED, note, match.end())


def division_change(note: str) -> tuple[str, Amendment] | None:
    """The kind of division (chapter, section) that the note inserts or removes."""
    for change, pattern in ((Change.REMOVED, _DIVISION_REMOVED), (Change.INSERTED, _DIVISION_INSERTED)):
        match = pattern.search(note)
        if match and (amendment := _amendment(change, note, match.end())):
            return division_kind(match["division"]), amendment
    return None


def division_kind(word: str) -> str:
    return "пара" if word == "§" else word.lower()[:4]


def _amendment(change: Change, note: str, position: int) -> Amendment | None:
    clause = note[position:].partition(";")[0]
    authority = _AUTHORITY.search(clause)
    adopted = authority and read_date(authority)
    if not authority or not adopted:
        return None
    effect = EFFECT.search(note, max(0, position - 10), position + len(clause))
    by = f"{NOUNS[authority['noun']]} {authority['number'].replace(' ', '')}"
    return Amendment(change=change, by=by, adopted=adopted, effective=effect and read_date(effect))
