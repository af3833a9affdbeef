"""Later and shorter names for an Act: "the 2006 Act", "FA 2004", "that Act", a name that the text defines."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.uk.tables import ABBREVIATIONS, YEARLY
from citeground.jurisdictions.uk.titles import Enactment

UNKNOWN = "?"

_TYPE = r"(?:Act|Regulations|Rules|Order)"
_SHORT = rf"""
    (?P<dated> [0-9]{{4}} \s++ {_TYPE} )                          # 2006 Act
  | (?P<initials> [A-Z][A-Za-z]{{0,5}}A \s++ [12][0-9]{{3}} )     # FA 2004
  | (?P<pointer> (?:that|those|this|the\s++(?:same|said|principal)) \s++ {_TYPE} )
  | (?P<plain> {_TYPE} )
"""
_MOST_NAMES = 300
_REACH = 1500


def short_titles(text: str, full: list[Enactment], may_be_british: bool) -> Iterator[Enactment]:
    """`full` is in reading order. A name that fits no Act, or two, has the address "?"."""
    names = _names(full)
    if may_be_british:
        for short, title in ABBREVIATIONS.items():
            names.setdefault(short, Enactment(title, title, 0, 0))
    spelt = sorted((name for name in names if not re.fullmatch(_SHORT, name, re.VERBOSE)), key=len, reverse=True)
    known = "|".join(r"\s++".join(map(re.escape, name.split())) for name in spelt[:_MOST_NAMES]) or "(?!)"
    pattern = re.compile(rf"\b(?:{_SHORT}|(?:{known})(?!\s++(?:of\s++)?[0-9]{{4}}))\b", re.VERBOSE)
    index = 0
    for found in pattern.finditer(text):
        while index < len(full) and full[index].end <= found.start():
            index += 1
        if index < len(full) and full[index].start < found.end():
            continue
        written = " ".join(found[0].split())
        meant = names.get(written)
        if found["pointer"] and index and written.startswith(("that", "those", "the s")):
            meant = _pointed_to(text, full[index - 1], found)
        if meant:
            yield meant._replace(start=found.start(), end=found.end(), is_short=bool(meant.end))
        elif found["initials"] and (spelt_out := _abbreviated(written)):
            yield Enactment(spelt_out, spelt_out, *found.span())
        else:
            yield Enactment(UNKNOWN, None, *found.span(), is_short=True)


def _pointed_to(text: str, last: Enactment, pointer: re.Match[str]) -> Enactment | None:
    type_ = pointer[0].split()[-1]
    if pointer.start() - last.end > _REACH or type_ not in (last.title or ""):
        return None
    since = text[last.end : pointer.start()]
    return None if re.search(rf"(?<!that\s){type_}|[A-Z]A\b", since) else last


def _abbreviated(written: str) -> str | None:
    initials, year = written.split()
    return f"{YEARLY[initials]} {year}" if initials in YEARLY else ABBREVIATIONS.get(written)


def _names(full: list[Enactment]) -> dict[str, Enactment | None]:
    """Each name that the text's own titles give rise to; None where two Acts share it."""
    names: dict[str, Enactment | None] = {}
    for enactment in {found.address: found for found in full if found.title}.values():
        *words, year = (enactment.title or "").split()
        if not year.isdigit():
            continue
        initials = "".join(word[0] for word in words if word[0].isupper())
        for name in (f"{year} {words[-1]}", " ".join(words), f"{initials} {year}"):
            names[name] = None if name in names else enactment
    return names | {found.defined_as: found for found in full if found.defined_as}
