"""A law's official number ("2341-III") and its number in the Rada's database ("2341-14")."""

import re
from datetime import date

from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import DASHES

# The official suffix counts convocations. The count restarted in 1998, but the database's went on.
_CONVOCATIONS = {
    "X": "10", "XI": "11", "XII": "12", "XIV": "14", "III": "14", "IV": "15", "V": "16", "VI": "17",
    "VII": "18", "VIII": "19", "IX": "20",
}  # fmt: skip
_SOVIET_CONVOCATIONS = {"V": "05", "VI": "06", "VII": "07", "VIII": "08", "IX": "09"}
_FIRST_SITTINGS = (
    (date(2019, 8, 29), "-20"),
    (date(2014, 11, 27), "-19"),
    (date(2012, 12, 12), "-18"),
    (date(2007, 11, 23), "-17"),
    (date(2006, 5, 25), "-16"),
    (date(2002, 5, 14), "-15"),
    (date(1998, 5, 12), "-14"),
    (date(1994, 5, 11), "/{:%y}-вр"),
    (date(1990, 5, 15), "-12"),
)
# Roman numerals get typed on the Cyrillic layout: "ХІІ", "ІУ", "УШ".
_ROMAN = str.maketrans({"Х": "X", "І": "I", "У": "V", "Y": "V", "П": "II", "Ш": "III", "L": "I"})
_NUMBER = pattern(
    rf"""
    (?P<serial>[0-9]{{1,5}}[ак]?)
    (?: /(?P<year>[0-9]{{2}}) \s?[{DASHES}]\s? [ВBвb][РPрp]                # 280/97-ВР
      | \s{{0,3}}[{DASHES}]\s{{0,3}}(?P<roman>[IVXYlІХУПШ]{{1,5}}|[ivx]{{1,5}})  # 796-XII
      | -(?P<database>[0-9]{{4}}-[пр]|[0-9]{{2}})                          # 1591-20, 1039-2024-п
    )?(?![\w/]|-[0-9])
    """,
    re.VERBOSE,
)


def match_number(text: str, position: int) -> re.Match[str] | None:
    return _NUMBER.match(text, position)


def has_suffix(number: re.Match[str]) -> bool:
    return number.lastgroup != "serial"


def database_number(number: re.Match[str], adopted: date | None) -> str | None:
    """None for a bare serial number with no date, which every convocation has used."""
    serial = number["serial"].lstrip("0")
    if number["year"]:
        return f"{serial}/{number['year']}-вр"
    if number["database"]:
        return f"{serial}-{number['database']}"
    if number["roman"]:
        roman = number["roman"].upper().translate(_ROMAN)
        suffix = (_SOVIET_CONVOCATIONS if adopted and adopted.year < 1980 else _CONVOCATIONS).get(roman)
        return f"{serial}-{suffix or roman}"
    if adopted:
        return next((serial + suffix.format(adopted) for first, suffix in _FIRST_SITTINGS if adopted >= first), None)
    return None


def serial_of(number: str) -> str:
    return re.split("[-/]", number, maxsplit=1)[0]


def official_number(number: str) -> str:
    """ "2341-14" gives "2341-III"."""
    serial, _, suffix = number.rpartition("-")
    if suffix == "вр":
        return number.upper()
    if suffix == "14" and serial.isdecimal() and len(serial) < 6:
        return f"{serial}-{'XIV' if int(serial) <= 1422 else 'III'}"  # The count restarted in February 2000.
    if not suffix.isdecimal():
        return number.upper() if suffix.isascii() and suffix.isalpha() else number
    tables = (*_CONVOCATIONS.items(), *_SOVIET_CONVOCATIONS.items())
    return next((f"{serial}-{roman}" for roman, digits in tables if digits == suffix), number)
