"""Find every volume-reporter-page in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.reporters import Edition, edition_written_as
from citeground.jurisdictions.us.tables import states
from citeground.model.citation import Kind

# In the outline: a number, not part of a sum or a date, before a capital that opens neither prose nor a date.
_CANDIDATE = re.compile(rb"0(?<![0$]0)(?<!0[.:/]0)[0Aa]{0,3}(?= *+A(?![Aa]*+,? ++aa++ ++aaa|aa++ 00?, 0000))")
# In each of these three, the first line only reads the commonest spellings faster than the rest would.
# 550, or 55O as OCR reads it
_VOLUME = r"""[0-9]{1,4}+ (?= \s )
            | [0-9] (?>(?: [0-9] | [OlI] (?= [0-9\s] ) ){0,3})"""
# F. Supp. 2d    IL App (1st)    U.S. (1 Cranch)    U.S., at
_REPORTER = r"""[A-Z] [A-Za-z.,\s]{0,24}+ (?: [23]d \s | ) (?= [0-9]{3} | [0-9]{1,2}+ [,.;)] )
              | [A-Z] (?>(?: [A-Za-z.'’&,]{1,16}+ | - (?= [A-Z] ) | \s++
                        | [0-9]{1,2} \s? (?i: st | [nr]?d | th | cl ) (?! [A-Za-z] )
                        | [(\[] [0-9A-Za-z][-0-9A-Za-z.,&\s]{0,22} [)\]] ){0,28})"""
# 544    ___    111279-U    51350(U)    27,074    *3
_PAGE = r"""[0-9]{1,10}+ (?= [\s,.;)] )
            | [0-9] (?>(?: [0-9] | [Ol] (?! [A-Za-z] ) ){0,9}) (?! [0-9] ) (?: -[A-Z]{1,2}\b | [(\[][UA][)\]] )?
            | _{1,12}+ | [-–—]{2,12}+ | — | ¶ \s? [0-9]{2},[0-9]{3} | (?= [*¶] )"""
_ADDRESS = re.compile(
    rf"(?P<volume> {_VOLUME} ) (?= \s*+ (?P<reporter> {_REPORTER} ) (?P<page> {_PAGE} ) )", re.VERBOSE
)
# 2017-Ohio-5699    2015-NMSC-012    T.C. Memo. 2019-54    2009-1234 (La. App. 4 Cir. 5/12/10)
_HYPHENATED = re.compile(
    r"-(?:(?<=[12][0-9]{3}-)|(?<=[12][0-9]{3}\s-))\s*+(?P<reporter>Ohio|OHIO|NM(?:SC|CA|CERT)|NC(?:SC|COA))\s?-\s*+(?P<page>[0-9]{1,5})"
)
_TAX_MEMO = re.compile(
    r"T\.\s?C\.\s*+(?:(?P<memo>Memo)\.?|Summ(?:ary|\.)\s*+Op(?:inion|\.))\s*+(?P<volume>[12][0-9]{3})[-–](?P<page>[0-9]{1,4})"
)
_LOUISIANA = re.compile(r"\(La\.(?P<appeals>\s*App\.)?[^()]{0,14}?[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\)")
_LOUISIANA_DOCKET = re.compile(
    r"""(?<! [\w-] ) (?P<volume> [0-9]{2} | [0-9]{4} ) [-, ] (?: [A-Z]{1,3}- )? (?P<page> [0-9]{1,5} ) [A-Z]?
        (?: , \s* pp?\. \s* [-0-9]+ )? ,? \s* \Z""",
    re.VERBOSE,
)

_AT = re.compile(r"[\s,]*\bat(?:\s+pp?\.|\s+pages?)?\s*\Z|,\s*(?:supra,\s*at|pp?\.)\s*\Z")
_INSERT = re.compile(r"\s*[(\[][^)\]]*[)\]]")  # (1 Cranch), (2006), (Pt. 2)
_PAGE_RANGE = re.compile(r"[-–][0-9]{2,4}\b(?!\s*+\([12][0-9]{3}\)|\s++[A-Z])")
_FIRST_PAGE_GOES_ON = re.compile(r"\s*+(?:,\s*+(?:at\b|[0-9])|at\b|\([12][0-9]{3})")
_SUPRA_GOES_ON = re.compile(r"supra(?![*_]*[.;][*_]*\s)")
_IS_OFFICIAL = re.compile(r"(?:[A-Z]\.){2,3}(?: Eq\.)?|Del\.|Ill\.|Ky\.|Mass\.|Miss\.|Tenn\.|Va\.")
_UNIT_FOLLOWS = re.compile(r"\s(?:dollars|million|billion|cents|[A-Z][a-z]+\b)")  # 25 US 100 dollars, 40 US 1 North
_COMPASS_POINTS = ("N.E.", "N.W.", "S.E.", "S.W.")  # 1200 N.W. 17 Avenue
_YEAR_OF_PART = re.compile(r"[0-9]{2,4}-\Z")  # 1990-1 Trade Cas.
_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])")
_CASE = Kind.CASE  # An enum's member is slow to fetch.
_DIGITS = str.maketrans("OlI", "011")
_NOT_A_REPORTER = re.compile(r"^U\.?\s?S\.?\s?C|^C\.?\s?F\.?\s?R\b| P$| Nos?\.$")
_KIND_OF_DOCKET = re.compile(r"(?i:civ|crim|c[rv])\.?")  # 19 Civ. 412, but not 1 Cr. 137, which is Cranch
_PLAUSIBLE_REPORTER = re.compile(r"(?:(?:[A-Z][A-Za-z'’]{0,11}\.? ?|& |[0-9](?:d|st|th) ?)){1,6}")
_LETTERED_PAGES = ("Weekly D", *(f"{record} {house}" for record in ("Rec.", "REC.") for house in "HSED"))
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


def find_addresses(text: str, outline: bytes, anchors: Anchors) -> list[Address]:
    """In reading order and not overlapping. A short form's address ends after its "at"."""
    addresses: list[Address] = []
    for candidate in _CANDIDATE.finditer(outline):
        match = _ADDRESS.match(text, candidate.start())
        if not match or not (reading := _read_reporter(match["reporter"])):
            continue
        if not (address := _address(text, match, reading)):
            continue
        if addresses and address.start < addresses[-1].end:
            # One number cannot be both a page and the next volume; the surer reading keeps it.
            if not address.is_sure or (addresses[-1].is_sure and addresses[-1].edition.kind is not Kind.OTHER):
                continue
            addresses.pop()
        addresses.append(address)
    if others := _other_shapes(text, anchors):
        addresses = sorted(addresses + others, key=lambda address: address.start)
    return addresses


@lru_cache(maxsize=8192)
def _read_reporter(written: str) -> tuple[Edition, bool, bool] | None:
    """The edition, whether it is a short form, and whether the spelling alone shows a citation."""
    words = " ".join(written.split())
    at = _AT.search(words)
    words = words[: at.start()] if at else words[:-2] if words.endswith(_LETTERED_PAGES) else words
    plain = _INSERT.sub("", words)
    edition = edition_written_as(words)
    # "19 Tenn. (Meigs) 456" is volume 19 of the state's reports, not of Meigs's.
    if not edition or (_IS_OFFICIAL.fullmatch(plain) and not edition.name.startswith(plain)):
        edition, words = edition_written_as(plain), plain
    if edition is None:
        is_plausible = (
            not at
            and not words.startswith(_MONTHS)
            and not _NOT_A_REPORTER.search(words)
            and _PLAUSIBLE_REPORTER.fullmatch(words)
        )
        return (Edition(words, cite_type="unknown", is_real=False), False, False) if is_plausible else None
    return edition, bool(at), _is_unmistakable(words, edition)


def _is_unmistakable(words: str, edition: Edition) -> bool:
    first_word = words.split()[0]
    if edition.is_database or edition.name == "Fed. Reg.":
        return True
    if words == first_word and words.startswith(_MONTHS):
        return False  # 3 Mar. 2020
    if not edition.is_real and edition.cite_type == "state" and first_word.isupper() and len(first_word) > 2:
        return False  # A table of districts: "TEX. 8th".
    if " " in edition.name and " " in words and squash(words) not in states():
        return True
    is_abbreviated = "." in words and sum(map(str.isalnum, words)) > 1
    return (is_abbreviated or any(map(str.isdigit, words)) or words == "US") and not words.endswith(",")


def _address(text: str, match: re.Match[str], reading: tuple[Edition, bool, bool]) -> Address | None:
    edition, is_short, is_sure = reading
    volume, written, page = match.groups()
    start, end = match.start(), match.end("page")
    if volume[0] == "0" or not volume.isdigit() or text[start - 1].isalpha():
        start, volume = _volume(text, match)
    if not volume or (not is_sure and _is_another_kind_of_number(text, match)):
        return None
    if len(volume) == 2 and not edition.is_real and _KIND_OF_DOCKET.fullmatch(edition.name):
        return None
    if is_short or (page.isdigit() and _is_a_pin(text, start, end, edition)):
        return Address(start, match.end("reporter"), volume, edition, None, True, is_sure)
    if not page:
        return None
    if page[0] == "¶":
        if year := _YEAR_OF_PART.search(text, start - 5, start):
            start, volume = year.start(), year[0] + volume
        return Address(start, end, volume, edition, "¶" + re.sub(r"[^0-9]", "", page), False, edition.is_real)
    if not page[0].isdigit():
        return Address(start, end, volume, edition, None, False, is_sure and edition.court == "scotus")
    if len(page) < 4 and edition.kind is not _CASE and (thousands := _THOUSANDS.match(text, end)):
        end, page = thousands.end(), page + thousands[0][1:]
    elif written[-1] in "DSHE" and written[:-1].rstrip().endswith(("Weekly", "Rec.", "REC.")):
        # The Florida Law Weekly numbers each court's pages apart, and the Congressional Record each house's: S827.
        edition, page = edition_written_as(" ".join(written.split()[:-1])) or edition, written[-1] + page
    elif not page.isdigit():
        digits = page.rstrip("-()[]ABCDEFGHIJKLMNPQRSTUVWXYZ")
        page = digits.translate(_DIGITS) + page[len(digits) :].replace("[", "(").replace("]", ")")
    if edition.cite_type == "neutral" and len(volume) == 4 and written.isupper() and len(page) < 5:
        is_sure = True  # 2015 VT 33
    elif (written.rstrip() == "US" or edition.name in _COMPASS_POINTS) and _UNIT_FOLLOWS.match(text, end):
        is_sure = False
    return Address(start, end, volume, edition, page.lstrip("0") or "0", False, is_sure)


def _volume(text: str, match: re.Match[str]) -> tuple[int, str]:
    """Empty where the number ends a word, or is the 0 that a slip opinion has for its own volume."""
    start, volume = match.start(), match["volume"]
    if start and text[start - 1].isalpha():
        if text[start - 1] not in "lI" or text[max(0, start - 2) : start - 1].isalpha():
            return start, ""
        start, volume = start - 1, "1" + volume
    return start, (volume if volume.isdigit() else volume.translate(_DIGITS)).lstrip("0")


def _is_another_kind_of_number(text: str, match: re.Match[str]) -> bool:
    """Sections ("§§ 22A, 23") and docket numbers ("No. 10 C 7725", "94 DR 0058"), but not "2010 NMSC 007"."""
    is_labelled = text[max(0, match.start() - 8) : match.start()].rstrip().endswith(("No.", "Nos."))
    is_padded = match["page"].startswith("0") and (len(match["volume"]), len(match["page"])) != (4, 3)
    return is_labelled or match.start("reporter") == match.end() or is_padded


def _is_a_pin(text: str, start: int, end: int, edition: Edition) -> bool:
    """A first page is never a range ("576 U.S. 366-69"), and Connecticut writes "supra, 330 Conn. 548" for a pin."""
    if edition.court == "scotus" and text[end : end + 1] in "-–" and _PAGE_RANGE.match(text, end):
        return True
    return bool(_SUPRA_GOES_ON.search(text, start - 12, start)) and not _FIRST_PAGE_GOES_ON.match(text, end)


def _other_shapes(text: str, anchors: Anchors) -> list[Address]:
    found = []
    for match in _HYPHENATED.finditer(text):
        start, name = match.start() - 4 - text[match.start() - 1].isspace(), match["reporter"]
        edition = edition_written_as(name) or Edition(name, cite_type="neutral")
        found.append(Address(start, match.end(), text[start : start + 4], edition, str(int(match["page"]))))
    for match in anchors.matches(_TAX_MEMO, "T."):
        if memo := edition_written_as("T.C. Memo." if match["memo"] else "T.C. Summary Opinion"):
            found.append(Address(*match.span(), match["volume"], memo, match["page"]))
    for match in anchors.matches(_LOUISIANA, "(La.") if "/" in text else ():
        if docket := _LOUISIANA_DOCKET.search(text, match.start() - 40, match.start()):
            edition = Edition("La. App." if match["appeals"] else "La.", cite_type="neutral")
            year = docket["volume"]
            year = year if len(year) == 4 else ("19" if year >= "70" else "20") + year
            found.append(Address(docket.start(), docket.end("page"), year, edition, str(int(docket["page"]))))
    return found
