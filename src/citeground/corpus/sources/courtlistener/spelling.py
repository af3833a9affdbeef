"""Write a citation as CourtListener's parser reads it, and a docket number as its index has it."""

import re

from citeground.jurisdictions.us.courts import Court, Level
from citeground.jurisdictions.us.links import page_as_issued
from citeground.jurisdictions.us.reporters import split_reporter_key

_PLAIN = "{volume} {reporter} {page}"
# The parser takes the hyphenated form only with three digits or more.
_NEW_MEXICO = ("{volume}-{reporter}-{issued}", "{volume} -{reporter}- {page}")
_TAX_COURT = ("{reporter} {volume}-{page}",)
_FORMS = {
    "NMSC": _NEW_MEXICO,
    "NMCA": _NEW_MEXICO,
    "NMCERT": _NEW_MEXICO,
    "T.C. Memo.": _TAX_COURT,
    "T.C. Summary Opinion": _TAX_COURT,
    "T.C.M. (RIA)": _TAX_COURT,
}

_TYPE = r"(?P<type> civ | crim | cv | cr | md | mc | mj | bk | ap | c )"
_YEAR = r"(?: 19 | 20 )?? (?P<year> [0-9]{2} )"
_SERIAL = r"0* (?P<serial> [0-9]{1,5} ) (?! [0-9] )"
_TYPED = (
    # 1:22-cv-01461-PKC    22 C 1461    122CV01461
    re.compile(rf"(?P<year> [0-9]{{2}} ) [-. ]? {_TYPE} \.? [- ]? {_SERIAL}", re.VERBOSE | re.IGNORECASE),
    # CV-22-01461-JFW    SACV 22-1461    CIV S-09-1461    C12-1461
    re.compile(
        rf"^ (?: [A-Z]{{2}} (?= c[vr] ) )? {_TYPE} \.? [- ]? (?: [A-Z] [- ]? | [0-9] : )? {_YEAR} [- ] {_SERIAL}",
        re.VERBOSE | re.IGNORECASE,
    ),
    # CV2201461
    re.compile(
        r"^ (?: [A-Z]{2} )? (?P<type> c[vr] ) (?P<year> [0-9]{2} ) 0* (?P<serial> [0-9]{1,5} )",
        re.VERBOSE | re.IGNORECASE,
    ),
    # 22-61461-CIV-SMITH
    re.compile(rf"^ {_YEAR} - {_SERIAL} - (?P<type> civ | cr ) \b", re.VERBOSE | re.IGNORECASE),
)
# H-22-1461    ELH-22-1461    22-1461-cv    22-1461C
_UNTYPED = re.compile(r"(?P<before>[A-Za-z][-. ]*)?(?<![0-9])(?P<year>[0-9]{2}|[0-9]{4})-(?P<serial>[0-9]+[A-Z]?\b)")
_TYPES = {"civ": "cv", "c": "cv", "crim": "cr"}


def citation_spellings(key: str) -> list[str]:
    """A number that its court issued with leading zeros may be held with them or without."""
    if not (address := split_reporter_key(key)):
        return [key.removeprefix("us:")]
    volume, reporter, page = address
    issued = page_as_issued(reporter, page)
    forms = _FORMS.get(reporter, ("{volume} {reporter} {issued}", _PLAIN))[: 1 if issued == page else 2]
    return [form.format(volume=volume, reporter=reporter, page=page, issued=issued) for form in forms]


def docket_as_filed(docket: str, court: Court) -> str:
    """Every word must match, so a federal number loses its division and its judge's initials, wherever they stand."""
    first = re.split(r"[,&(]", docket)[0]
    if court.level is not Level.STATE:
        is_on_appeal = court.id == "scotus" or bool(re.fullmatch(r"ca(?:[0-9]+|dc|fc)", court.id))
        if not is_on_appeal and (parts := next(filter(None, (form.search(first) for form in _TYPED)), None)):
            kind = parts["type"].lower()
            return f"{parts['year']}-{_TYPES.get(kind, kind)}-{int(parts['serial']):05}"
        if parts := _UNTYPED.search(first):
            # Nothing says whether it is civil or criminal, so the type is left out.
            return f"{parts['year']}-{parts['serial'].zfill(5 if parts['before'] and not is_on_appeal else 0)}"
    return "-".join(re.findall(r"[0-9A-Za-z]+", first))
