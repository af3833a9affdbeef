"""The shape of a docket number."""

import re
from collections.abc import Iterator

_REACH = 24

# No. 3:19-CV-152-E    Civ. A. No. 10 C 7725    Nos. 21-1, 21-2    1:20-cv-00491 (ABJ)
_DOCKET_LABEL = r"""(?: (?: Civ(?:il)? | Crim(?:inal)? | Case | Docket | Index | Appeal | Adv | Bankr | Misc | MDL
                          | C\.?\s?A | Cause ) \.? \s* (?: A(?:ction|\.)? \s* | Case \s+ )? )?
                    (?: N[oO][sS]? \b \.? | Action | \# ) :? \s*"""
_DOCKET_PART = r"[A-Za-z0-9] (?>(?: [\w:/] | \.(?=\w) | [-–] (?: \s*+ (?=[0-9A-Z]) )? ){0,30})"
_UNLABELLED = r"""(?= (?: [0-9]: )? [0-9]{2} (?: [-–]? (?i: c[vr] | md | [0-9]{3} ) | \s (?i: civ | crim | c[rv] ) \b )
                    | C[VR][-\s]?[0-9] )"""
_ANOTHER_LABEL = r"(?: N[oO][sS]? \. \s*+ )"  # Its stop ends no sentence.
_JUDGE = r"\s* \( [A-Z][-A-Za-z/]{1,9} \)"
DOCKET = rf"""(?: {_DOCKET_LABEL} | {_UNLABELLED} )
    (?P<docket> (?= [^,0-9]{{0,16}} [0-9] ) {_DOCKET_PART}
                (?: (?: \.? \s++ | \s*+ [,&] \s*+ ) {_ANOTHER_LABEL}? {_DOCKET_PART} | {_JUDGE} ){{0,6}}? )"""


def tidy_docket(docket: str) -> str:
    return " ".join(docket.split()).replace("–", "-").replace("- ", "-")


# 1:20-CV-00186-GHD    20 Civ. 186    21-30142    2020-186
_YEAR_AND_SERIAL = re.compile(
    r"(?<![0-9])(?:19|20)?([0-9]{2})(?:[-– ]?[A-Za-z]{1,4}\.?[-– ]?|[-–])0*([0-9]{1,6})(?![0-9])"
)
# Texas and New Jersey put the serial number elsewhere: 01-19-00123-CR    A-1234-19T2
_SERIAL_ELSEWHERE = re.compile(r"(?<![0-9:])(?:[0-9]{2}-[0-9]{2}-[0-9]{3,}|(?<=[A-Z]-)[0-9]{3,6}-[0-9]{2}(?![0-9]))")


def docket_core(docket: str) -> str:
    """What stays the same however a number is written: "20-186" for "1:20-CV-00186-GHD" and for "20 Civ. 186"."""
    if run := _SERIAL_ELSEWHERE.search(docket):
        return "-".join(str(int(number)) for number in run[0].split("-"))
    if parts := _YEAR_AND_SERIAL.search(docket):
        return f"{parts[1]}-{parts[2]}"
    return max(re.findall("[0-9]+", docket), key=len, default="").lstrip("0")


def dockets_in(text: str) -> Iterator[str]:
    """Each once, though "No. CV 22-1461" can be read from its label and again from its year."""
    end = 0
    for match in re.finditer(DOCKET, text, re.VERBOSE):
        start = match.start("docket")
        written = re.split(r"\n|, ", text[start : start + _REACH], maxsplit=1)[0]
        if start >= end:
            yield docket_core(written)
            number = _SERIAL_ELSEWHERE.search(written) or _YEAR_AND_SERIAL.search(written)
            # A label in between starts another number.
            is_its_own = number and not re.search(r"\bN[oO][sS]?\b", written[: number.start()])
            end = start + number.end() if number and is_its_own else end


def docket_key(court: str | None, docket: str | None) -> str | None:
    """Where a corpus files a decision by its docket. Civil and criminal cases share these, so one only confirms."""
    return key_of_core(court, docket_core(docket or ""))


def key_of_core(court: str | None, core: str) -> str | None:
    return f"us:{court} No. {core}" if court and core else None
