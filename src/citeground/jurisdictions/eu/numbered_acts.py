"""Acts cited by number, and their CELEX numbers: "Regulation (EU) 2016/679" is 32016R0679."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNKNOWN = "?"
TYPES = {
    "R": "Regulation",
    "L": "Directive",
    "D": "Decision",
    "F": "Framework Decision",
    "H": "Recommendation",
}
YEAR_FIRST_SINCE = 2015
"""Until then a regulation, and a decision with "No", had its number before its year."""

_LETTERS = {"reg": "R", "dir": "L", "dec": "D", "rec": "H"}
_DOMAIN = r"(?:EU|EC|EEC|Euratom|EURATOM|CFSP|JHA|ECSC)"
_NUMBER = rf"""
    (?: \( \s*+ (?P<domain>{_DOMAIN}) (?:,\s*+{_DOMAIN}){{0,2}} \s*+ \) \s*+ )?   # (EU, Euratom)
    (?P<no> No\.? \s*+ )?
    (?P<first>[0-9]{{1,4}}) / (?P<second>[0-9]{{1,4}})
    (?: /{{1,2}}\s*+ (?P<suffix>{_DOMAIN}|CEE?) )? (?![\w/])                            # 95/46/EC
"""
_TYPE = r"""(?P<type> [Rr]egulation | [Dd]irective | [Dd]ecision | [Rr]ecommendation
    | REGULATION | DIRECTIVE | DECISION | RECOMMENDATION | Reg\. | Dir\. ) s?"""
_ACT = re.compile(rf"{_TYPE} (?:\.(?=\s*+\())? \s*+ {_NUMBER}", re.VERBOSE)
AUTHORS = r"of\s++the\s++European\s++Parliament\s++and\s++(?:of\s++)?the\s++Council"
_FOOTNOTE = r"\([\s*]*+[0-9]{0,3}\s*+\)"  # (12)
_NEXT_ACT = re.compile(
    rf"""(?: \s*+ (?:{_FOOTNOTE}|{AUTHORS}) ){{0,3}} \s*+ (?: ,\s*+(?:(?:and|or)\s++)? | (?:and|or)\s++ )
    (?P<act> {_NUMBER} )""",
    re.VERBOSE,
)
_QUALIFIERS = frozenset({"Council", "Commission", "Delegated", "Implementing", "Framework", "EU", "EC"})
_REACH = 300


class NumberedAct(NamedTuple):
    celex: str
    start: int
    end: int
    in_a_title: bool
    """Named only as what another act amends or repeals, so not what "that Directive" means."""


def numbered_acts(text: str) -> Iterator[NumberedAct]:
    floor = 0
    for found in _ACT.finditer(text):
        start, qualifiers, previous = _qualified(text, floor, found.start())
        letter = _LETTERS[found["type"][:3].lower()]
        if letter == "D" and "Framework" in qualifiers:
            letter = "F"
        is_marked = bool(found["domain"] or found["suffix"] or qualifiers)
        # Other lawmakers number their decisions and Ontario its regulations in the same way.
        if not is_marked and (letter in "DH" or previous in ("Ontario", "Ont.", "O.")):
            continue
        celex = _celex(letter, found) or (UNKNOWN if found["domain"] or found["suffix"] else None)
        if celex is None:
            continue
        in_a_title = previous in ("amending", "repealing", "supplementing")
        floor = found.end()
        yield NumberedAct(celex, start, floor, in_a_title)
        while (more := _NEXT_ACT.match(text, floor)) and (more["domain"] or more["suffix"] or more["no"]):
            floor = more.end()
            if celex := _celex(letter, more):
                yield NumberedAct(celex, more.start("act"), floor, in_a_title)


def _qualified(text: str, floor: int, start: int) -> tuple[int, list[str], str]:
    """Where "Commission Delegated Regulation" starts, its qualifiers, and the word before them."""
    floor = max(floor, start - _REACH)
    qualifiers: list[str] = []
    for word in reversed(text[floor:start].rsplit(None, 4)[-4:]):
        if word not in _QUALIFIERS:
            return start, qualifiers, word
        qualifiers.append(word)
        start = text.rfind(word, floor, start)
    return start, qualifiers, ""


def _celex(letter: str, found: re.Match[str]) -> str | None:
    first, second = found["first"], found["second"]
    year_first, year_last = _year(first), _year(second)
    if letter == "R" and len(first) < 4:
        year_first = None
    if year_first and year_last:
        is_new = year_first >= YEAR_FIRST_SINCE
        if letter == "R" and is_new and len(second) == 2 and not (found["no"] or found["domain"]):
            return UNKNOWN  # "Regulation 2019/97" could be of 1997 or of 2019.
        # "(EU)" has been written since 2009, when years had long had four digits.
        is_new_style = is_new and (
            year_last >= YEAR_FIRST_SINCE or (found["domain"] == "EU" and (len(second) == 2 or not found["no"]))
        )
        if is_new_style or not (letter == "R" or (letter == "D" and found["no"])):
            year_last = None
    if year_last:
        return f"3{year_last}{letter}{int(first):04}"
    return f"3{year_first}{letter}{int(second):04}" if year_first else None


def _year(digits: str) -> int | None:
    """Years had two digits until 1998."""
    if len(digits) == 2:
        return 1900 + int(digits) if int(digits) >= 52 else None
    return int(digits) if 1952 <= int(digits) < 2100 else None


def official_number(celex: str) -> str:
    """The act as lawyers cite it. Before 2015 a CELEX number does not tell "EC" from "EU"."""
    year, letter, number = int(celex[1:5]), celex[5], int(celex[6:])
    if year >= YEAR_FIRST_SINCE:
        return f"{TYPES[letter]} (EU) {year}/{number}"
    written_year = year if year > 1998 else year % 100
    return f"Regulation No {number}/{written_year}" if letter == "R" else f"{TYPES[letter]} {written_year}/{number}"
