"""What a US pin points to: a clause of the Constitution, or a page in one of a case's parallel citations."""

import re
from dataclasses import replace

from citeground.jurisdictions.pins import LONGEST_OPINION, page_ranges
from citeground.jurisdictions.us.tables import own_table
from citeground.model.authority import Case, Text
from citeground.model.citation import Citation
from citeground.model.keys import has_pages, is_database, is_docket, page_of

SECTION_AND_CLAUSE = re.compile(r"(?:§+|[Ss]ec[a-z.]+) ?([0-9]+)(?:[, ]*[Cc]l[a-z.]+ ?([0-9]+))?")  # § 8, cl. 3
# Old reports print the arguments of counsel, which can run to a hundred pages, before the opinion.
_MOST_PAGES_BEFORE_THE_TEXT = 120


def is_a_known_part(citation: Citation) -> bool:
    """The Constitution's sections and clauses are fixed facts."""
    place = SECTION_AND_CLAUSE.fullmatch(citation.pin or "")
    sections = own_table("constitution").get((citation.key or "").removeprefix("us:U.S. Const. "))
    if not place or not sections or not 0 < int(place[1]) <= len(sections):
        return False
    return 0 < int(place[2] or 1) <= sections[int(place[1]) - 1]


def lettered_section(citation: Citation) -> Citation | None:
    """§ 1997e(a), for one that is written § 1997(e)(a)."""
    key, split = citation.key or "", re.fullmatch(r"\(([A-Za-z]{1,3})\)(.*)", citation.pin or "")
    if not split or not key[-1:].isdecimal():
        return None
    return replace(citation, key=key + split[1], pin=split[2] or None)


def counted_in(mention: Citation, full: Citation) -> str | None:
    """The key whose pages the pin counts, or None if it counts an opinion's paragraphs."""
    pin, key = mention.pin or "", mention.key or ""
    if pin.startswith("*") and (database := next(filter(is_database, (key, *full.parallel)), None)):
        return database
    if not has_pages(key) or is_docket(key) or not pin[:1].isdecimal():
        return None
    if mention is full:
        return key
    # A short form may count the pages of any of the parallel citations.
    keys, written = (key, *full.parallel), re.match("[0-9]+", mention.text)
    if written and (own := next((each for each in keys if each.startswith(f"us:{written[0]} ")), None)):
        return own
    first = page_ranges(pin)[0].start
    return max((each for each in keys if 0 <= first - page_of(each) <= LONGEST_OPINION), key=page_of, default=key)


def marked_in(case: Case, text: Text, first_mark: int) -> str | None:
    """The first of the case's citations whose pages a text's marks can be."""
    if case.last_page or (case.source.is_a_file and is_database(case.keys[0])):
        return case.keys[0]
    reach = _MOST_PAGES_BEFORE_THE_TEXT * (1 if text.kind.is_the_courts else 3)
    printed = (key for key in case.keys if not (is_docket(key) or is_database(key)))
    return max((key for key in printed if 0 <= first_mark - page_of(key) <= reach), key=page_of, default=None)
