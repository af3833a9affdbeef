"""The shape that every key shares: `<jurisdiction>:<collection><space or slash><number>`."""

import re

_LEADING_DIGITS = re.compile(r"[0-9]{1,18}")
_FIRST_YEAR_AS_VOLUME = 1700


def split_key(key: str) -> tuple[str, str]:
    """The collection (a volume, a title, an act) and the number within it.

    "us:347 U.S. 483" gives ("us:347 U.S.", "483"); "ua:435-15/625" gives ("ua:435-15", "625").
    """
    cut = key.rfind(" ")
    if "/" in key:
        cut = max(cut, key.rfind("/"))
    return (key[:cut], key[cut + 1 :]) if cut >= 0 else (key, "")


def is_open(key: str) -> bool:
    """True where part of the address is unknown, as in "ua:?/10"."""
    return ":?" in key


def is_as_written(key: str) -> bool:
    """True where the key is only the citation's own words, as in "us:? Local Rule 7.1"."""
    return ":? " in key


def leading_number(number: str) -> int | None:
    """111 for "111-1", 240 for "240.10b-5", None for "A"."""
    digits = _LEADING_DIGITS.match(number)
    return int(digits[0]) if digits else None


def page_of(key: str) -> int:
    return leading_number(split_key(key)[1]) or 0


def first_page_of(key: str) -> int:
    """A database numbers each decision's pages from 1."""
    return 1 if is_database(key) else page_of(key)


def address(key: str) -> str:
    """The key without its country's code."""
    return key.partition(":")[2]


def country_of(key: str) -> str:
    return key.partition(":")[0]


def has_pages(key: str) -> bool:
    """True for an address in a printed volume. A year's serial numbers are not pages."""
    volume = leading_number(address(key))
    return volume is not None and volume <= _FIRST_YEAR_AS_VOLUME and not is_database(key)


def is_docket(key: str) -> bool:
    """True for a case cited by its docket number alone, as in "us:nysd No. 22-cv-1461"."""
    return " No. " in key


def is_database(key: str) -> bool:
    """True for a Westlaw or Lexis number."""
    return " WL " in key or " LEXIS " in key


def is_in_a_gazette(key: str) -> bool:
    """True for a document of the Federal Register, whose pin is a page and not a subsection."""
    return " Fed. Reg. " in key


def series_of(key: str) -> str:
    """The reporter of an address, without its volume and page."""
    return split_key(key)[0].partition(" ")[2]


def holds(whole: str, key: str) -> bool:
    """An act holds its articles, and a part of the regulations its sections."""
    title, is_a_part, part = whole.partition(" pt. ")
    return key.startswith(f"{title} § {part}." if is_a_part else f"{whole}/")
