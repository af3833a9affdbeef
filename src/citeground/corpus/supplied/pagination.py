"""Find where a reporter's pages start in a download: by its star pages, or by the numbers that its pages print."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from citeground.corpus.supplied.layout import Span, numbered_paragraphs, page_numbers, rising
from citeground.jurisdictions.pins import LONGEST_OPINION
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.keys import country_of, has_pages, is_database, page_of

# Westlaw's *688 and **2055, Lexis's [*319], and Google Scholar's 580*580
_STAR_PAGE = re.compile(r"(?P<stars>\*{1,4}+)(?P<page>[0-9]{1,5})(?![0-9])")
_PIN_BEFORE = re.compile(r"(?:\bat|\*[0-9]+,|[0-9]{4},|[0-9][-–])\s*\Z")
_FIRST_SCREENS = 2


class Pagination(NamedTuple):
    starts: list[tuple[int, int]]
    """Where each page starts, with its number."""
    key: str | None
    """The address whose pages they are."""
    marks: list[Span]
    """Every star page, of whichever reporter."""


def pagination(text: str, plain: str, addresses: Sequence[str]) -> Pagination:
    """`plain` is the text without its furniture."""
    marks, first_series = [], []
    for star in _STAR_PAGE.finditer(text) if "*" in text else ():
        start, end = star.span()
        if text[start - 1 : start] == "[" and text.startswith("]", end):
            start, end = start - 1, end + 1
        elif text.endswith(star["page"], 0, start):
            start -= len(star["page"])
        elif _PIN_BEFORE.search(text, max(0, start - 12), start):
            continue
        marks.append((start, end))
        first_series += [(start, int(star["page"]))] * (star["stars"] == "*")
    if addresses and jurisdiction(country_of(addresses[0])).pins.counts_paragraphs:
        return Pagination(numbered_paragraphs(plain), addresses[0], marks)
    starts = rising(first_series)
    if starts and ((key := _marked(starts[0][1], addresses)) or not addresses):
        return Pagination(starts, key, marks)
    for key in filter(has_pages, addresses if "\f" in text else ()):
        if starts := _printed(text, page_of(key)):
            return Pagination(starts, key, marks)
    return Pagination([], None, marks)


def _marked(first_mark: int, addresses: Sequence[str]) -> str | None:
    if first_mark <= _FIRST_SCREENS and (database := next(filter(is_database, addresses), None)):
        return database
    near = (key for key in addresses if has_pages(key) and 0 <= first_mark - page_of(key) <= LONGEST_OPINION)
    return max(near, key=page_of, default=None)


def _printed(text: str, first_page: int) -> list[tuple[int, int]]:
    """A picture of the reporter has a page to a page. A scan's text may lack their numbers, but not its volume's."""
    starts = [0, *(found.end() for found in re.finditer("\f", text))]
    leads = Counter(number - index for index, own in enumerate(page_numbers(text)) for number in own)
    possible = [(count, lead) for lead, count in leads.items() if -1 <= lead - first_page <= LONGEST_OPINION]
    count, lead = max(possible, default=(0, 0))
    # Any print numbers its own pages from 1.
    if 2 * count <= len(starts) or (lead == 1 and "Cite as" not in text):
        is_a_scan = "OCTOBER TERM" in text and re.search(r"^No\. .*Decided", text[: starts[1]], re.MULTILINE)
        if not is_a_scan:
            return []
        lead = first_page
    return [(start, lead + index) for index, start in enumerate(starts) if lead + index >= first_page]
