"""Read a list of section numbers: "§§ 1331, 1343(a)(3), and 1441-1446"."""

import re
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from citeground.jurisdictions.pins import levels_like, path_of
from citeground.jurisdictions.us.details import PARAGRAPH_NUMBER, TELEPHONE

_HYPHEN = r"(?: [ ]? [-–] (?: [ \t]*+ \r?\n \s*+ )? )"
# 1331    2000e-2    1028A    1320a-7b
USC_NUMBER = rf"""(?! {TELEPHONE} ) [0-9]{{1,6}}+ (?: [A-Za-z]{{1,4}}+ (?! [a-z] ) )?
    (?: {_HYPHEN} [0-9]{{1,6}}+ [a-zA-Z]{{0,4}}+ ){{0,3}}"""
# 314.70    240.10b-5    1.401(k)-1    60-2.34
CFR_NUMBER = rf"""[0-9]{{1,4}}+ [a-z]? (?: -[0-9]{{1,3}} (?= \.[0-9] ) )?
    (?: \. \s? (?<! [0-9]\.\s ) [0-9]{{1,5}}+ (?: [A-Za-z]{{1,3}}+ [0-9]{{0,2}} (?! [a-z] ) )?
        (?: (?: \( [a-z0-9]{{1,2}} \) ){{0,3}} {_HYPHEN} [0-9]{{1,5}}+ [A-Za-z]{{0,2}}+
            (?: \.[0-9]{{1,5}} )? ){{0,2}} )?"""
# 440.205    12.1-02-01    2A:14-2    5/2-619    2D1.1
STATE_NUMBER = rf"[0-9][0-9A-Za-z]{{0,8}}+ (?: (?: [.:/] | {_HYPHEN} ) [0-9][0-9A-Za-z]{{0,8}}+ | -[a-zA-Z]\b ){{0,5}}"
# (a)(1)(B), New York's [a] [7] and California's ", subd. (c)"; but not the date in "(2018)"
_PART = r"(?: [0-9]{1,3}[A-Za-z]? | [a-z]{1,2} | [A-Z]{1,2} | [ivx]{1,5} | [IVX]{1,5} )"
SUBSECTION = rf"(?: , \s+ subds?\. )? (?: \s? [(\[] {_PART} [)\]] ){{1,8}}"
# OCR reads § as $ or 8.
SIGN = r"(?: §\s?§ | [§$] | 8 (?= \s [0-9]{3} ) | &sect; | [Ss]ec(?:tion)?s?\b\.? | SECTIONS? )"

_AND = r"\s*+ (?: ,?+ \s*+ (?: and/or | and | or | & | to | through ) | [-–—,] ) \s*+"
MORE_SUBSECTIONS = rf"(?: {_AND} {SUBSECTION} ){{0,26}}"
_ANOTHER_SUBSECTION = re.compile(rf"(?P<joiner> {_AND} ) (?P<subsection> {SUBSECTION} )", re.VERBOSE)
_A_CLAUSE_FOLLOWS = re.compile(r"\s*+[\w“\"‘§$]")
_LONGEST_SENTENCE = 1000
_JOINER = r"""(?: ,?+ \s*+ et \.? \s*+ seq \.? | ) \s*+
              (?P<joiner> ,?+ \s*+ (?: and/or | and | or | & | through | to ) | [,;] | [-–—] ) \s*+"""
# A number that goes on like this is a count, a date or the title of the next citation.
_NOT_A_SECTION = re.compile(
    r"""\s*+ (?: U\.?\s?S\b | USC | C\.?\s?F\.?\s?R
                | [A-Z][A-Za-z]{0,5}\.\s?(?: [0-9] | [A-Z][a-z]{0,4}\. ) | WL\b | % | ,[0-9]{3}\b )
      | -[a-z]{3}
      | \s++ (?! (?: and | or | et | of | to | through | for | in | is | are | as | because | which | that | by | with
                   | over | when | provides? | requires? | respectively ) \b ) [a-z]""",
    re.VERBOSE,
)
_CODE = r"\s*+(?:U\.?\s?S\.?\s?C|C\.?\s?F\.?\s?R)\b"  # The number before it is its title.
_OF_ANOTHER_ACT = re.compile(r"\s++of\s|,\s*+[0-9]{1,2}\s*+U\.\s?S\.\s?C")  # § 303 of the Act; § 303, 29 U.S.C. § 187
_LONGEST_LIST = 200
_DASHES = re.compile(r" ?[-–]\s*")
_RANGE = re.compile(r"(?P<low>(?P<stem>[0-9]+\.)?(?P<first>[0-9]+)[a-zA-Z]*(?:-[0-9]+[a-z]?)??)-(?P<high>.+)")


class Section(NamedTuple):
    start: int
    end: int
    number: str
    subsection: str | None


class SectionList:
    """Reads lists of one shape of number."""

    def __init__(self, number: str) -> None:
        item = rf"""(?P<number> {number} ) (?: (?= (?P<code> {_CODE} ) ) | )
                    (?: (?P<subsection> {SUBSECTION} ) | ) (?P<more> (?= [.)] ) | {MORE_SUBSECTIONS} )"""
        self._item = re.compile(item, re.VERBOSE)

    def read(self, text: str, start: int, is_plural: bool) -> Iterator[Section]:
        """The sections from `start` on. After a single "§", a list needs more proof than a comma."""
        item = self._item.match(text, start)
        is_closed = False
        for _ in range(_LONGEST_LIST):
            if not item or item["code"]:
                return
            number = tidy_number(item["number"])
            subsection, end = tidy_subsection(item["subsection"]), item.start("more")
            if subsection and item["more"]:
                subsection, end = with_later_subsections(text, subsection, end)
            yield Section(item.start(), end, number, subsection)
            joined = _NEXT.match(text, item.end())
            following = joined and self._item.match(text, joined.end())
            if not joined or not following:
                return
            if joined["sign"] and _OF_ANOTHER_ACT.match(text, following.end()):
                return
            if not joined["sign"]:
                if _is_no_member(text, number, joined, is_closed):
                    return
                is_alike = abs(len(following["number"]) - len(number)) < 2 and len(following["number"]) > 2
                is_alike = is_alike and ("." in number) == ("." in following["number"])
                if (joined["joiner"] == ";" and not is_plural) or not (is_plural or is_alike):
                    return
                if not following["subsection"] and _NOT_A_SECTION.match(text, following.end()):
                    return
            item, is_closed = following, joined["joiner"].endswith(("and", "or", "&"))


_NEXT = re.compile(rf"(?! [.)] ) {_JOINER} (?P<sign> §§?\s*+ )?", re.VERBOSE)
# Standing apart, and not as in "§ 1332 (a)" or "subsection (a)".
_COUNTED = re.compile(r"(?<![^\s:—])(?<![0-9)]\s)(?<!section\s)(?<!graph\s)[(\[]?(\w{1,4})[)\]](?=\s*[\w“\"‘§])")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_TELEPHONE = re.compile(TELEPHONE, re.VERBOSE)


def with_later_subsections(text: str, first: str, end: int) -> tuple[str, int]:
    """The pin of a list or a range whose first subsection ends at `end`, as "(a), (c)-(e)"; and where it ends."""
    pin, before = first, text[max(0, end - _LONGEST_SENTENCE) : end]
    for _ in range(_LONGEST_LIST):
        if not (found := _ANOTHER_SUBSECTION.match(text, end)):
            break
        later = tidy_subsection(found["subsection"]) or ""
        is_range = found["joiner"].strip(", \n").endswith(("-", "–", "—", "to", "through"))
        if not is_range and _A_CLAUSE_FOLLOWS.match(text, found.end()) and _numbers_a_clause(later, pin, before):
            break
        pin, end = pin + ("-" if is_range else ", ") + later, found.end()
    return pin, end


def _numbers_a_clause(later: str, pin: str, before: str) -> bool:
    """The writer's own count, as in "(1) that it arises under § 1332(a)(1), and (2) that it is timely"."""
    label, *deeper = path_of(later)
    if deeper:
        return False
    is_first = label in ("1", "a", "A") or (label == "i" and "(h)" not in pin)
    if is_first or not levels_like(label, re.findall(r"\w+", pin)):
        return True
    earlier = [chr(ord(label) - 1)] if len(label) == 1 else []
    if label.isdecimal():
        earlier = [str(int(label) - 1)]
    elif label in _NUMERALS:
        earlier.append(_NUMERALS[_NUMERALS.index(label) - 1])
    counted = (found[1] for found in _COUNTED.finditer(before))
    return any(each in earlier for each in counted)


def _is_no_member(text: str, last: str, joined: re.Match[str], is_closed: bool) -> bool:
    """Whether what follows a list is a telephone number, or the number of the text's next paragraph."""
    if _TELEPHONE.match(text, joined.end()):
        return last.count("-") < 2
    if not (paragraph := PARAGRAPH_NUMBER.match(text, joined.end())):
        return False
    opens_a_line = "\n" in joined[0]
    if opens_a_line and (is_closed or joined["joiner"] == ";"):
        return True
    is_much_shorter = len(paragraph[1]) < len(last) - 1
    return is_much_shorter and (opens_a_line or is_closed or joined["joiner"] == ";")


@lru_cache(maxsize=4096)
def tidy_number(written: str) -> str:
    return written if written.isalnum() else _DASHES.sub("-", written)


@lru_cache(maxsize=4096)
def tidy_subsection(written: str | None) -> str | None:
    return written and "".join(written.rpartition(".")[2].split()).replace("[", "(").replace("]", ")")


def range_ends(number: str, known: Callable[[], Set[str]]) -> tuple[str, ...]:
    """The two ends of "1441-1446" or "701-06"; the number itself where its hyphen is its own, as in "2000e-2"."""
    parts = _RANGE.fullmatch(number) if "-" in number else None
    if not parts or number in known():
        return (number,)
    low, stem, first, high = parts["low"], parts["stem"] or "", parts["first"], parts["high"]
    if (high.startswith(first) and not stem) or (stem and high.startswith(stem)):
        return low, high
    if repeated := re.fullmatch(rf"(.+)-({re.escape(stem + first)}[a-zA-Z].*)", number):
        return repeated[1], repeated[2]
    digits = re.match(r"[0-9]+", high)
    if not digits or (low != stem + first and len(digits[0]) < len(first)) or "." in high:
        return (low, high) if "." in high and stem else (number,)
    whole = first[: max(0, len(first) - len(digits[0]))] + high
    is_rising = int(whole[: len(whole) - len(high) + len(digits[0])]) > int(first)
    return (low, stem + whole) if is_rising and (not stem or stem + whole in known()) else (number,)
