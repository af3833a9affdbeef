"""Find what a page prints at its head and foot: court stamps, page numbers, running heads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from citeground.jurisdictions.scanning.anchors import matches_at, places_of

Span = tuple[int, int]
_Line = tuple[int, str]  # The index of its page, and its words.

# Case 1:25-cv-01020-TJK   Document 57   Filed 03/31/26   Page 8 of 31
_COURT_STAMP = re.compile(
    r"""Case (?: [ ]No\.? | : )? [ \t]{1,9} \#? [0-9] [^\n\f]{0,70}? (?: Doc | ECF | ID: | Dkt )
        [^\n\f]{0,120}? (?: Filed | Page | Entered ) [^\n\f]{0,120}""",
    re.VERBOSE,
)
# - 7 -    iv    Page 17    PageID #: 86    Cite as: 597 U. S. ____ (2022)
_PAGE_LABEL = re.compile(
    r"""[-–—\[(]? \s* (?: [0-9]{1,4} | [ivx]{1,6} ) \s* [-–—\])]?
      | (?: Page | Сторінка | Стор\. ) \s+ [0-9]+ (?: \s+ з \s+ [0-9]+ )?
      | (?: Page \s? )? (?: ID )? \s? \#: \s? [0-9]+
      | (?: [0-9]+ \s+ )? Cite \s as :? \s+ [0-9] .{5,60}
      | (?: FILED: \s .{5,40} \s CLERK | NYSCEF \s DOC\. ) .*""",
    re.VERBOSE,
)
_PAGE_OF_PAGES = re.compile(r"Page\s+[0-9]+\s+of\s+[0-9]+(?:\s*Page\s?ID.{0,20})?\Z")
# A line that has a number in such company may be a citation, however often it repeats.
_MAY_CITE = re.compile(r"§|[0-9] [A-ZА-Я]\S*(?:[. ]|$)|^[A-Z]\.\S*$|[а-я]\.? [0-9]|\bat\b|[Ii]d\.")
_PAGE_NUMBER = re.compile(r"[0-9](?<![^\s–-][0-9])[0-9]{0,2}(?![^\s–-])")
_CITES_BEFORE = re.compile(r"(?:[.§¶,]|\bat|[0-9](?:d|th)|[0-9][-–])\s*\Z")
_MOST_FRONT_PAGES = 30
_FULL_LINE = 60
_NUMBER_IN_PROSE = re.compile(r"[a-z]{3}.*[0-9]|[0-9].*[a-z]{3}")
_OUTER_NUMBERS = " \t\r-–0123456789"
_NUMBERING = _OUTER_NUMBERS.encode()
_LINE = re.compile(r"\S[^\n]*+")
_HEAD_LINES, _FOOT_LINES = 3, 4
_FOOT_REACH = 500
_SHORTEST_HEAD, _LONGEST_HEAD = 8, 200


def court_stamps(text: str) -> Iterator[Span]:
    for stamp in matches_at("Case", _COURT_STAMP, text):
        before = text[max(0, stamp.start() - 40) : stamp.start()]
        lead = before.replace("\f", "\n").rpartition("\n")[2].strip()
        if lead in ("", "Appellate") or lead.startswith("USCA"):
            yield stamp.start() - len(before) + (before.rfind(lead) if lead else len(before)), stamp.end()


def page_edges(text: str) -> Iterator[Span]:
    """Page numbers, and the heads and feet that repeat from page to page."""
    breaks = places_of(["\f"], text)
    if not breaks:
        return
    alike: defaultdict[bytes, dict[int, _Line]] = defaultdict(dict)
    start = 0
    for index, end in enumerate((*breaks, len(text))):
        head, foot = _first_lines(text, start, end), _last_lines(text, start, end)
        if start > 0:
            yield from _labels(head)
        if end < len(text):
            yield from _labels(foot)
        for place, line in head + foot:
            if len(line) < _LONGEST_HEAD:
                alike[line.encode("utf-8", "ignore").translate(None, _NUMBERING)][place] = index, line
        start = end + 1
    pages = len(breaks) + 1
    fewest = min(3, pages)
    for group in alike.values():
        if len(group) >= fewest:
            yield from _running_lines(group, pages)
            yield from _numbered_lines(group, pages)


def _running_lines(alike: dict[int, _Line], pages: int) -> Iterator[Span]:
    """Lines that are the same but for a number at either end."""
    repeats: defaultdict[str, list[Span]] = defaultdict(list)
    for place, (_, line) in alike.items():
        repeats[line if line.startswith("No. ") else line.strip(_OUTER_NUMBERS)].append((place, place + len(line)))
    for words, spans in repeats.items():
        if len(spans) < min(3, pages) or len(words) < _SHORTEST_HEAD or _MAY_CITE.search(words):
            continue
        # A full line with a number in it is more likely a sentence that was pasted several times.
        if len(spans) >= pages // 2 or len(words) <= _FULL_LINE or not _NUMBER_IN_PROSE.search(words):
            yield from spans


def _numbered_lines(alike: dict[int, _Line], pages: int) -> Iterator[Span]:
    """Lines that are the same but for a number that rises with the pages, as "3 OPPOSITION TO MOTION" does."""
    if len({line for _, line in alike.values()}) == 1 and len({index for index, _ in alike.values()}) == len(alike):
        return  # No number rises in lines that are all the same.
    numbered: defaultdict[tuple[str, str, int], list[Span]] = defaultdict(list)
    for place, (index, line) in alike.items():
        for number in _PAGE_NUMBER.finditer(line):
            if abs(lead := int(number[0]) - index) <= _MOST_FRONT_PAGES:
                numbered[line[: number.start()], line[number.end() :], lead].append((place, place + len(line)))
    for (before, after, _), spans in numbered.items():
        if len(spans) < min(3, pages) or _CITES_BEFORE.search(before):
            continue
        if not _MAY_CITE.search(before) and not _MAY_CITE.search(after):
            yield from spans
        elif 2 * len(spans) > pages:
            # A motion's title may cite a rule. It is read once, on the last page, where it cuts no sentence.
            yield from sorted(spans)[:-1]


def _labels(lines: list[tuple[int, str]]) -> Iterator[Span]:
    """The page labels, from the edge inwards."""
    has_number = False
    for place, line in lines:
        if line.isdigit():
            # Of two bare numbers, the inner one may be a citation's page.
            if has_number or len(line) > 4:
                return
            has_number = True
        elif not _PAGE_LABEL.fullmatch(line) and (not _PAGE_OF_PAGES.search(line) or _MAY_CITE.search(line)):
            return
        yield place, place + len(line)


def _first_lines(text: str, start: int, end: int) -> list[tuple[int, str]]:
    return [(line.start(), line[0].rstrip()) for line in islice(_LINE.finditer(text, start, end), _HEAD_LINES)]


def _last_lines(text: str, start: int, end: int) -> list[tuple[int, str]]:
    # Splitting a whole page would take several times as long, and its last stretch is nearly always enough.
    for first in (max(start, end - _FOOT_REACH), start):
        lines = [*filter(None, map(str.strip, text[first:end].split("\n")))]
        if len(lines) > _FOOT_LINES:
            break
    foot = []
    for line in lines[: -_FOOT_LINES - 1 : -1]:
        end = text.rfind(line, start, end)
        foot.append((end, line))
    return foot
