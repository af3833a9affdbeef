"""Read a case's name from the caption at the head of a decision."""

import re
from collections.abc import Iterable, Iterator, Sequence

from citeground.model.dates import ENGLISH_DAY

_MOST_LINES_OF_A_SIDE = 12
_VERSUS = r"(?:[vV][sS]?\.?|[Vv]ersus|VERSUS|-?\s?(?:against|AGAINST)\s?-?|-\s?(?:and|v\.?)\s?-)"
_OPENS_THE_SECOND_SIDE = re.compile(rf"{_VERSUS}(?:(?<![a-z]{{3}})\s+(?P<rest>\S.*))?")
_CLOSES_THE_FIRST_SIDE = re.compile(r"(?P<rest>.*\S)\s+vs?\.")
_IN_ONE_LINE = re.compile(
    r"(?P<first>[A-Z].{0,200}?)\s(?:vs?\.?|(?<=[A-Z]{2}\.\s)V\.|(?<=[A-Z]{2}\s)V\.(?=\s[A-Z]{2}))\s(?P<second>[A-Z0-9].{0,200})"
)
_ONE_PARTY = re.compile(r"(?i:in re:?|ex parte|(?:in the )?matter of:?)(?:\s+\S.{0,200})?")
_RIGHT_COLUMN = re.compile(r"(?:\A|\s)[)§|:](?:\s.*|\Z)")
_UNREPORTED = re.compile(r", (?:Not Reported in|Slip Copy)\b.*")  # In Westlaw's running head
_ROLE = r"""(?: (?: cross | third [-\s] party ) [-\s] )?
            (?: plaintiff | defendant | appell(?:ant|ee) | petitioner | respondent
              | claimant | debtor | relator ) s? \b"""
_A_ROLE = re.compile(rf"[,\s]*\b{_ROLE}.*", re.VERBOSE | re.IGNORECASE)
_NO_PARTY = re.compile(
    rf"""(?i: \b courts? \b | \b circuit \b | \b district \s of \b | \b (?: division | department ) \s \w+ \Z
            | \b division \Z | \b (?: nos? [.:] | docket \b ) | publication | \A (?: syllabus | between | before | order
            | opinion | reporter | certiorari | (?-i: O[Nn] ) \s | appeal | argued | submitted
            | only \s the | keycite ) )
      | \A [^A-Za-z]* \Z | [0-9]{{2}} [-–:] [\w-]* [0-9]{{2}} | [0-9] \s [A-Z] [\w.]* (?: \s [\w.]+ ){{0,2}} \s [0-9]
      | [0-9]{{4}} - | {ENGLISH_DAY}""",
    re.VERBOSE,
)
# What follows the first party's name: "et al.", "on behalf of…", "a Delaware corporation", a co-party.
_AFTER_THE_NAME = re.compile(r"[,\s]+(?i:et\.? al\b|and others|dba\b|d/b/a)|;|,\s+(?!ex rel)[a-z]|[⁰¹²³⁴-⁹*]")
_PROSE = re.compile(r"\A(?:See|Cf|In|But|The [a-z])\b|\bsupra\b|,\s[0-9]|(?:\b[a-z]{3,}\b[^A-Z]*){4}")


def captions_in(lines: Sequence[str]) -> Iterator[str]:
    """Each as the first party of either side, and then with all the rest."""
    lines = [_RIGHT_COLUMN.sub("", _UNREPORTED.sub("", line)).strip() for line in lines]
    lines = list(filter(None, lines))
    for at, line in enumerate(lines):
        if found := _OPENS_THE_SECOND_SIDE.fullmatch(line):
            sides = _above(lines[:at]), _below([found["rest"] or "", *lines[at + 1 :]])
        elif found := _CLOSES_THE_FIRST_SIDE.fullmatch(line):
            sides = _above([*lines[:at], found["rest"]]), _below(lines[at + 1 :])
        elif (found := _IN_ONE_LINE.fullmatch(line)) and not _PROSE.search(line):
            sides = found["first"], _below([found["second"], *lines[at + 1 : at + 1 + line.endswith(",")]])
        elif _ONE_PARTY.fullmatch(line) and not _PROSE.search(line[3:]):
            yield _first_party(_below(lines[at:]).replace(":", ""))
            return
        else:
            continue
        if all(sides):
            yield " v. ".join(map(_first_party, sides))
            yield " v. ".join(_tidy(_A_ROLE.sub("", side)) for side in sides)
            if found.re is not _IN_ONE_LINE:
                return


def _above(lines: Sequence[str]) -> str:
    return " ".join(reversed(list(_side(reversed(lines[-_MOST_LINES_OF_A_SIDE:])))))


def _below(lines: Sequence[str]) -> str:
    side = []
    for line in _side(filter(None, lines[:_MOST_LINES_OF_A_SIDE])):
        side.append(line)
        if _A_ROLE.search(line):
            break
    return " ".join(side)


def _side(lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        if index and _NO_PARTY.search(line):
            return
        yield line


def _first_party(side: str) -> str:
    return _tidy(_AFTER_THE_NAME.split(_A_ROLE.sub("", side), maxsplit=1)[0])


def _tidy(party: str) -> str:
    """A full stop stays only after an abbreviation. A middle initial "V." would be read as "versus"."""
    party = " ".join(word for word in party.split() if word != "V.").rstrip(",;— ")
    return party.removesuffix(".") if len(party.rpartition(" ")[2]) > 5 and party.count(".") == 1 else party
