"""The Civil Procedure Rules and their practice directions."""

import re
from collections.abc import Iterator

from citeground.model.citation import Citation, Kind

_CPR = r"(?:CPR|Civil\s++Procedure\s++Rules(?:\s++1998)?)"
_RULE = r"[0-9]{1,2}\.[0-9]{1,2}[A-Z]{0,2}(?![0-9])"  # 3.9, 3.1A
_PIN = r"(?:\s?\([0-9a-z]{1,4}\)){0,4}"  # (1)(a)
_RULE_WORD = r"(?:[Rr]ules?|rr?\.?)\s*+"
_PART = r"(?:Part|Pt\.?)\s*+(?P<part>[0-9]{1,2})\b(?!\.[0-9])"
_DIRECTION = r"""(?:PD|Practice\s++Direction) \s*+ (?P<direction>[0-9]{1,2}[A-Z]{0,2})\b
    (?: ,?\s*+ (?:paragraph|para\.?) \s*+ (?P<paragraph>[0-9]{1,2}(?:\.[0-9]{1,2})?) )?"""  # PD 39A para 6.1
_AFTER_THE_NAME = re.compile(
    rf"""{_CPR} (?<!\wCPR) ,? \s*+ (?:
        (?:{_RULE_WORD}|Part\s++)? (?P<rule>{_RULE}) (?P<pin>{_PIN}) (?!\s*+(?:min|hour|sec))  # CPR r 3.9(1)
      | {_PART} | {_DIRECTION}
    )""",
    re.VERBOSE,
)
_BEFORE_THE_NAME = re.compile(
    rf"""\b (?: {_RULE_WORD} (?P<rule>{_RULE}) (?P<pin>{_PIN}) | {_PART} | {_DIRECTION} )
    \s++ (?:of\s++(?:the\s++)?)? {_CPR}\b""",  # rule 3.9 of the CPR
    re.VERBOSE,
)
_ANOTHER_RULE = re.compile(rf"\s*+(?:,\s*+|(?:and|or|to)\s++|[-–])(?P<rule>{_RULE})(?P<pin>{_PIN})")


def scan_procedure_rules(text: str) -> Iterator[Citation]:
    if "CPR" not in text and "Procedure" not in text:
        return
    floor = 0
    matches = [*_AFTER_THE_NAME.finditer(text), *_BEFORE_THE_NAME.finditer(text)]
    for found in sorted(matches, key=lambda match: match.start()):
        if found.start() < floor:
            continue
        number = found["rule"] or found["part"] or f"PD {found['direction']}"
        pin = f"para {found['paragraph']}" if found["paragraph"] else found["pin"]
        floor = found.end()
        yield _rule(text, number, pin, *found.span())
        while found["rule"] and (more := _ANOTHER_RULE.match(text, floor)):
            floor = more.end()
            yield _rule(text, more["rule"], more["pin"], more.start("rule"), floor)


def _rule(text: str, number: str, pin: str | None, start: int, end: int) -> Citation:
    return Citation(
        key=f"uk:CPR {number}",
        kind=Kind.RULE,
        jurisdiction="uk",
        text=text[start:end],
        start=start,
        end=end,
        name="Civil Procedure Rules",
        pin=pin.strip() if pin else None,
    )
