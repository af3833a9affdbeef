"""Find every volume-reporter-page in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from citeground.jurisdictions.us.reporters import Edition, edition_written_as
from citeground.model.citation import Kind

# 550, or 55O as OCR reads it. The first character is a plain class because `re` scans for that fastest.
_VOLUME = r"[0-9] (?<! [0-9$] . ) (?<! [0-9][.,:/] . ) (?: [0-9] | [OlI] (?= [0-9\s] ) ){0,3}+"
# F. Supp. 2d    IL App (1st)    U.S. (1 Cranch)    U.S., at
_REPORTER = r"""[A-Z] (?: [A-Za-z.'’&,]{1,16}+ | \s++ | [0-9]{1,2} \s? (?: st | [nr]?d | th | cl ) (?! [a-z] )
                        | \( [0-9A-Za-z][0-9A-Za-z.&\s]{0,22} \) ){0,16}+"""
# 544    ___    111279-U    51350(U)    27,074    *3
_PAGE = r"""[0-9] (?: [0-9] | [Ol] (?! [A-Za-z] ) ){0,9}+ (?! [0-9] ) (?: -[A-Z]{1,2}\b | [(\[][UA][)\]] )?
            | _{1,12}+ | [-–—]{2,12}+ | — | (?= [*¶] )"""
_ADDRESS = re.compile(rf"(?P<volume> {_VOLUME} ) (?= \s*+ (?P<reporter> {_REPORTER} ) (?P<page> {_PAGE} ) )", re.VERBOSE)
# 2017-Ohio-5699    2015-NMSC-012    T.C. Memo. 2019-54    2009-1234 (La. App. 4 Cir. 5/12/10)
_HYPHENATED = re.compile(r"-(?<=[12][0-9]{3}-)\s*+(?P<reporter>Ohio|OHIO|NM[SC][CA]|NC[SC](?:C|OA))\s?-\s*+(?P<page>[0-9]{1,5})")
_TAX_MEMO = re.compile(r"T\.\s?C\.\s*+Memo\.?\s*+(?P<volume>[12][0-9]{3})[-–](?P<page>[0-9]{1,4})")
_LOUISIANA = re.compile(
    r"\(La\.(?P<appeals>\s*App\.)?[^()]{0,14}?[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\)",
)
_LOUISIANA_DOCKET = re.compile(
    r"(?<![\w-])(?P<volume>[0-9]{2}|[0-9]{4})[-,](?:[A-Z]{1,3}-)?(?P<page>[0-9]{1,5})(?:,\s*pp?\.\s*[-0-9]+)?,?\s*\Z"
)

_AT = re.compile(r"[\s,]*\bat(?:\s+pp?\.|\s+pages?)?\s*\Z|,\s*(?:supra,\s*at|pp?\.)\s*\Z")
_NOMINATIVE = re.compile(r"\s*\((?:[0-9]+\s*[A-Z][^)]*|Pt\.\s*[0-9]+|[12][0-9]{3})\)")
_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])")
_DIGITS = str.maketrans("OlI", "011")
_CODES = re.compile(r"U\.?\s?S\.?\s?C\b|C\.?\s?F\.?\s?R\b")
_PLAUSIBLE_REPORTER = re.compile(r"(?:(?:[A-Z][A-Za-z'’]{0,11}\.? ?|& |[0-9](?:d|st|th) ?)){1,6}")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(slots=True)
class Address:
    start: int
    end: int
    volume: str
    edition: Edition
    page: str | None
    """None where the page is left blank, or where a short form gives only a pin."""
    is_short: bool = False
    is_sure: bool = True
    """False where prose could look the same ("5 Day 3"), so that only a name or a date makes it a citation."""

    @property
    def collection(self) -> str:
        return f"us:{self.volume} {self.edition.name}"

    @property
    def key(self) -> str:
        return f"us:{self.volume} {self.edition.name} {self.page}"


def find_addresses(text: str) -> list[Address]:
    """In reading order and not overlapping. A short form's address ends after its "at"."""
    addresses: list[Address] = []
    for match in _ADDRESS.finditer(text):
        if not (reading := _read_reporter(match["reporter"])) or not (address := _address(text, match, *reading)):
            continue
        if addresses and address.start < addresses[-1].end:
            # One number cannot be both a page and the next volume; the surer reading keeps it.
            if not address.is_sure or (addresses[-1].is_sure and not addresses[-1].edition.kind is Kind.OTHER):
                continue
            addresses.pop()
        addresses.append(address)
    if others := _other_shapes(text):
        addresses = sorted(addresses + others, key=lambda address: address.start)
    return addresses


@lru_cache(maxsize=8192)
def _read_reporter(written: str) -> tuple[Edition, bool, bool] | None:
    """The edition, whether it is a short form, and whether the spelling alone shows a citation."""
    words = " ".join(written.split())
    at = _AT.search(words)
    words = _NOMINATIVE.sub("", words[: at.start()] if at else words)
    if _CODES.match(words) and "C.A.N" not in words.replace(" ", ""):
        return None
    edition = edition_written_as(words)
    if edition is None:
        is_plausible = not at and not words.startswith(_MONTHS) and _PLAUSIBLE_REPORTER.fullmatch(words)
        return (Edition(words, cite_type="unknown", is_real=False), False, False) if is_plausible else None
    letters = sum(character.isalnum() for character in words)
    is_marked = ("." in words and letters > 1) or any(character.isdigit() for character in words) or words == "US"
    is_sure = (is_marked and not words.endswith(",")) or edition.is_database or " " in edition.name and " " in words
    return edition, bool(at), is_sure or edition.name == "Fed. Reg."


def _address(text: str, match: re.Match[str], edition: Edition, is_short: bool, is_sure: bool) -> Address | None:
    start, end = match.start(), match.end("page")
    volume, page = match["volume"], match["page"]
    if start and text[start - 1].isalpha():
        if text[start - 1] not in "lI" or text[max(0, start - 2) : start - 1].isalpha():
            return None
        start, volume = start - 1, "1" + volume
    if not is_sure and text[max(0, start - 8) : start].rstrip().endswith(("No.", "Nos.")):
        return None  # A docket number, as in "No. 10 C 7725".
    if not volume.isdigit():
        volume = volume.translate(_DIGITS)
    volume = volume.lstrip("0") or "0"
    if is_short:
        return Address(start, match.end("reporter"), volume, edition, None, True, is_sure)
    if not page:
        return None
    if not page[0].isdigit():
        return Address(start, end, volume, edition, None, False, is_sure and edition.court == "scotus")
    if edition.kind is not Kind.CASE and len(page) < 4 and (thousands := _THOUSANDS.match(text, end)):
        end, page = thousands.end(), page + thousands[0][1:]
    if not page.isdigit():
        digits = page.rstrip("-()[]ABCDEFGHIJKLMNPQRSTUVWXYZ")
        page = digits.translate(_DIGITS) + page[len(digits) :].replace("[", "(").replace("]", ")")
    if edition.cite_type == "neutral" and len(volume) == 4 and match["reporter"].isupper() and len(page) < 5:
        is_sure = True
    return Address(start, end, volume, edition, page.lstrip("0") or "0", False, is_sure)


def _other_shapes(text: str) -> list[Address]:
    found = []
    for match in _HYPHENATED.finditer(text):
        start, name = match.start() - 4, match["reporter"]
        edition = edition_written_as(name) or Edition(name, cite_type="neutral")
        found.append(Address(start, match.end(), text[start : match.start()], edition, str(int(match["page"]))))
    for match in _TAX_MEMO.finditer(text):
        if memo := edition_written_as("T.C. Memo."):
            found.append(Address(*match.span(), match["volume"], memo, match["page"]))
    for match in _LOUISIANA.finditer(text):
        if docket := _LOUISIANA_DOCKET.search(text, max(0, match.start() - 40), match.start()):
            edition = Edition("La. App." if match["appeals"] else "La.", cite_type="neutral")
            year = docket["volume"]
            year = year if len(year) == 4 else ("19" if year >= "70" else "20") + year
            found.append(Address(docket.start(), docket.end("page"), year, edition, str(int(docket["page"]))))
    return found
