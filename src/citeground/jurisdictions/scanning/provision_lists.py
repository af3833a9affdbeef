"""Read the numbers after "sections" or "Articles", as British and EU drafters list them."""

import re
from typing import NamedTuple

MOST_MEMBERS = 100

_NUMBER = r"[0-9]{1,4}(?:[a-z]{1,2}|[A-Z]{1,4}[0-9]?)?(?![\w/%]|[.,][0-9]{3})"  # 17, 5a, 611A, 12ZA
_BRACKET = r"\((?:[0-9]{1,3}[A-Za-z]{0,2}(?:[-–][0-9]{1,3})?|[a-z]{1,2}|[ivx]{3,5}|[A-Z][0-9])\)"  # (7J)
_DECIMAL = r"\.[0-9]{1,2}(?![0-9])"  # the .1 of "Art. 6.1"
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|last)"
_PART = r"(?:(?:sub-?)?para(?:graph)?s?\.?|points?|indent|sentence|letter|lit\.)"
JOIN = r"(?:,\s*+(?:(?:and|or)\s++)?|(?:and/or|and|or|to|through|&)\s++|[-–—‑]\s*+)"
_DETAIL = rf"""
    \s*+ (?:
        {_BRACKET}                                  # (1)(a)
      | (?<=[0-9]) {_DECIMAL}
      | (?:,\s*+)? {_ORDINAL} \s++ {_PART}          # , second subparagraph
      | (?:,\s*+)? {_PART} \s*+                     # , point (b); paragraphs 1 and 2
        (?: {_BRACKET} | [a-z]\b\)? | [0-9]{{1,3}}\b
            (?: (?<=[0-9]) \s*+ {JOIN} [0-9]{{1,3}}\b ){{0,9}} )
    )
  | (?<=\)) \s*+ {JOIN} {_BRACKET}                  # and (b)
"""
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_QUANTITY = rf"\s++(?:{_MONTH}|days?|weeks?|months?|years?|hours?|working|per\b|%|[A-Z]\.\s?[A-Z]\.)"
_MEMBER = re.compile(
    rf"""
    (?P<number> {_NUMBER} )
    (?P<pin> (?:{_DETAIL}){{0,30}} )
    (?: ,?\s++ (?: respectively | inclusive | as\s++(?:the\s++case\s++may\s++be|applicable)
               | et\s++seq\.? | ff\b\.? ) )?
    """,
    re.VERBOSE,
)
_NEXT = re.compile(rf"\s*+{JOIN}(?=[0-9])(?![0-9]++{_QUANTITY}|(?:19|20)[0-9][0-9])")


class Member(NamedTuple):
    number: str
    pin: str | None
    start: int
    end: int


def read_members(text: str, start: int, first_number: int) -> list[Member]:
    """The members of a list, or the two ends of a range. The first one's span begins at `start`."""
    members: list[Member] = []
    position = first_number
    while len(members) < MOST_MEMBERS and (found := _MEMBER.match(text, position)):
        members.append(Member(found["number"], _pin(found["pin"]), start, found.end()))
        following = _NEXT.match(text, found.end())
        if not following:
            break
        start = position = following.end()
    return members


def _pin(written: str) -> str | None:
    return " ".join(written.split()).replace(") (", ")(").lstrip(",. ") or None
