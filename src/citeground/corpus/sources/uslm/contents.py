"""Tell a whole title from an extract, which looks the same, by holding it to its own tables of contents."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from citeground.corpus.sources.federal_lists import code_numbers
from citeground.corpus.sources.uslm.title import number_of
from citeground.corpus.sources.uslm.wording import wording
from citeground.model.authority import Completeness

# Congress sometimes repeals a section and forgets its line in the table.
_SHARE_OF_SLIPS = 0.01
# 112b.    1a–8 to 1a–14.    IV.    Subtitle A.    CHAPTER 3—
_DESIGNATOR = re.compile(r"(?:[A-Za-z]{4,}\.? )?([0-9][\w-]*|[IVXLC]+(?:-[A-Z])?|[A-Z])(?=[.,—]| to |$)")
_GONE = re.compile(r"^\[|\b(?:Repealed|Reserved|Transferred|Omitted|Renumbered|Vacant)\b")


def completeness(outline: Element) -> Completeness:
    title = outline.find("main/title")
    if title is None or not (listed := set(_listed(title))):
        return Completeness.PARTIAL
    divisions = [*title, *title.iter("chapter")]
    top = {_plain(number_of(division)) for division in divisions if division.find(".//section") is not None}
    if not listed <= (top or _numbers_in(title)):
        return Completeness.PARTIAL
    rows = missing = 0
    for division in title.iter():
        if listed := set(_listed(division)):
            rows += len(listed)
            missing += len(listed - _numbers_in(division))
    if not missing:
        return Completeness.COMPLETE
    return Completeness.NEAR_COMPLETE if missing <= rows * _SHARE_OF_SLIPS else Completeness.PARTIAL


def _listed(division: Element) -> Iterator[str]:
    """The number that opens each line of its table, but for a line that the editors have marked."""
    for row in division.findall("toc//tocItem") + division.findall("toc//referenceItem"):
        is_marked = any("footnoteRef" in ref.get("class", "") for ref in row.iter("ref"))
        words = _plain(wording(row))
        if not is_marked and not _GONE.search(words) and (number := _DESIGNATOR.match(words)):
            yield number[1]


def _numbers_in(division: Element) -> set[str]:
    inner = division.iterfind(".//*")
    return {number for element in inner for number in code_numbers(element.get("numbers") or number_of(element))}


def _plain(written: str) -> str:
    return written.replace("–", "-")
