"""The federal and state constitutions."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.framing import read_signal
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.tables import states
from citeground.model.citation import Kind

_UNITS = "first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth".split()  # noqa: SIM905
_ORDINALS = {
    word: number
    for number, word in enumerate(
        [*_UNITS, *_TEENS, "twentieth", *(f"twenty{u}" for u in _UNITS), "thirtieth", *(f"thirty{u}" for u in _UNITS)],
        1,
    )
}

_NUMBER = r"(?: [IVXL]{1,7} | [0-9]{1,2} ) \b"
# After a number that starts the next item of a list: "amend. XIV, Section 504 of the Rehabilitation Act".
_OF_AN_ACT = r"(?: \([a-z0-9]\) )? \s++ of \s++ (?: Title | the \s++ (?: [A-Z][a-z]++ \s++ ){1,5}? Act ) \b"
_PIN = rf"""(?: [\s,]*+ (?: §§? | [Ss]ec(?:tion|\.) | [Cc]l(?:ause|\.) ) \s*+
                [0-9]{{1,3}} (?! [0-9] | {_OF_AN_ACT} ) (?: \([a-z0-9]\) )? ){{0,2}}"""
_CONSTITUTION = re.compile(r"C(?:onst|ONST)(?:itution\b|ITUTION\b|\b\.?)")
# Const. art. I, § 8, cl. 3    Const., Amdt. 14    Const. amends. V, XIV
_PART_AFTER = re.compile(
    rf"""[\s,]*+ (?i: (?P<article> art (?:icle)? ) | am(?:end(?:ment)?|dt) ) (?P<plural> s )? \.? \s*+
         (?P<number> {_NUMBER} ) (?P<pin> {_PIN} )""",
    re.VERBOSE,
)
# "The United States Constitution, Article 1, Section 21 of the California Constitution" names two.
_OF_THE_NEXT = re.compile(
    r""",? \s++ of \s++ the \s++
        (?: (?: [A-Z][A-Za-z.]*+ \s++ ){1,3}? (?: Const | Declaration ) | Constitution \s++ of \b )""",
    re.VERBOSE,
)
_ANOTHER = re.compile(rf"\s*+ (?: ,? \s*+ (?: and | & ) | , ) \s*+ (?P<number> {_NUMBER} )", re.VERBOSE)
_ORDINAL = (
    r"(?: (?: T[a-z]{3,4}ty [-\s] )? [A-Za-z][a-z]{1,9} (?: st | nd | rd | th ) | [0-9]{1,2} (?: st | nd | rd | th ) )"
)
_ORDINALS_LISTED = rf"(?P<ordinals> {_ORDINAL} (?: (?: , \s++ | ,? \s++ (?: and | & ) \s++ ) {_ORDINAL} ){{0,6}} )"
# Const., 5th & 14th Amends.
_ORDINALS_AFTER = re.compile(rf"[\s,]*+ {_ORDINALS_LISTED} \s++ Am(?:end(?:ment)?|dt)s?\b \.?", re.VERBOSE)
# Article III, Section 2 of the    Fifth and Fourteenth Amendments to the
_PART_BEFORE = re.compile(
    rf"""(?: Art(?:icle|\.) \s*+ (?P<number> {_NUMBER} ) (?P<pin> {_PIN} ) ,?
           | \b {_ORDINALS_LISTED} \s++ Amendments? )
         \s++ (?: of | to ) \s++ the \s*+ \Z""",
    re.VERBOSE,
)
_EACH_ORDINAL = re.compile(_ORDINAL, re.VERBOSE)


def roman(number: int) -> str:
    tens, units = divmod(number, 10)
    by_tens = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
    return by_tens[tens] + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[units]


def read_constitutions(text: str) -> Iterator[Mention]:
    for match in _CONSTITUTION.finditer(text):
        start, owner = _owner(text, match.start())
        part = _PART_AFTER.match(text, match.end())
        if part and owner and not _OF_THE_NEXT.match(text, part.end()):
            unit = "art." if part["article"] else "amend."
            yield _mention(start, part.end(), owner, unit, part["number"], part["pin"], read_signal(text, start))
            end = part.end()
            while part["plural"] and (another := _ANOTHER.match(text, end)):
                yield _mention(*another.span("number"), owner, unit, another["number"])
                end = another.end()
        elif owner and not match[0].endswith("ion") and (after := _ORDINALS_AFTER.match(text, match.end())):
            yield from _amendments(text, after, owner, start, after.end())
        elif match[0].endswith("ion") and text[max(0, start - 40) : start].rstrip().endswith("the"):
            yield from _in_prose(text, start, match.end(), owner)


def _in_prose(text: str, start: int, end: int, owner: str | None) -> Iterator[Mention]:
    before = _PART_BEFORE.search(text, start - 160, start)
    if not before:
        return
    # Many constitutions have an Article III; only one is cited by its amendments' ordinals.
    if before["number"]:
        if owner or text[end : end + 30].split()[:3] == ["of", "the", "United"]:
            yield _mention(before.start(), end, owner or "U.S.", "art.", before["number"], before["pin"])
        return
    yield from _amendments(text, before, owner or "U.S.", before.start(), end)


def _amendments(text: str, listed: re.Match[str], owner: str, start: int, end: int) -> Iterator[Mention]:
    """One for each ordinal. The first takes the words from `start`, and the last those up to `end`."""
    for ordinal in _EACH_ORDINAL.finditer(text, *listed.span("ordinals")):
        number = ordinal[0][:-2] if ordinal[0][0].isdigit() else _ORDINALS.get(squash(ordinal[0]))
        if number:
            first = start if ordinal.start() == listed.start("ordinals") else ordinal.start()
            last = end if ordinal.end() == listed.end("ordinals") else ordinal.end()
            yield _mention(first, last, owner, "amend.", str(number))


def _owner(text: str, end: int) -> tuple[int, str | None]:
    """Whose constitution it is, and where those words begin."""
    floor = max(0, end - 60)
    words = text[floor:end].split()
    for length in (2, 1):
        spelling = squash("".join(words[-length:]))
        owner = "U.S." if spelling in ("us", "unitedstates", "federal") else states().get(spelling)
        if owner and len(words) >= length:
            for word in reversed(words[-length:]):
                end = text.rfind(word.lstrip("(["), floor, end)
            return end, owner
    return end, None


def _mention(
    start: int, end: int, owner: str, unit: str, number: str, pin: str = "", signal: str | None = None
) -> Mention:
    numeral = (roman(int(number)) or number) if number.isdigit() else number
    place = " ".join(pin.split()).lstrip(", ") or None
    return Mention(start, end, Kind.CONSTITUTION, f"us:{owner} Const. {unit} {numeral}", pin=place, signal=signal)
