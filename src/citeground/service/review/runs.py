"""A text as runs of one look, for the page and the exports: its Markdown is styled, and its broken lines joined."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from citeground.jurisdictions.scanning.page_edges import court_stamps
from citeground.model.document import Document
from citeground.service.review.records import Item, Section

_HIDDEN = "hidden"
_HEADING = re.compile(r"(?m)^(#{1,6} +)(\S.*)")
# Not "at *4", which is a star page, nor "* * *", which is an omission.
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3})(?=[^\s*\d]|(?<=\*\*)\d)((?:(?!\n\s*\n)[^*]){1,400}?)(?<=\S)\1(?![\w*])")
# Each span is an element of a page, and a run in Word. Past this many, the signs are shown as they are.
_MOST_SIGNS = 30_000
_STYLES = {1: ("italic",), 2: ("bold",), 3: ("italic", "bold")}
_NARROWEST, _WIDEST = 45, 135
# "# Head", "- point", "| cell", "2. Next", "(a) Next", "II. Next"
_OPENS_A_LINE = re.compile(r"[#|>•–-]|[*+] |\(?(?:[0-9]{1,2}|[a-zа-я]|[IVX]+|[A-H])[.)]\s|\*\*")
_LINE_NUMBER = re.compile(r"[0-9]{1,2}(?:\s|$)")
_CAPITALS = re.compile("[A-ZА-Я]{4}")
_ENDS_A_SENTENCE = re.compile(r"[.:;?!][\"”’»)*0-9]*$")


@dataclass(frozen=True, slots=True)
class Run:
    start: int
    text: str
    styles: frozenset[str]


@dataclass(frozen=True, slots=True)
class Piece:
    """Plain runs, an item's runs, or the start of a page."""

    runs: list[Run] = field(default_factory=list)
    item: Item | None = None
    page: int | None = None


def runs_in(document: Document, cuts: Iterable[int] = ()) -> Iterator[Run]:
    changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for start, first, last, end, styles in styled_in(document):
        for opens, closes, names in (start, first, [_HIDDEN]), (first, last, styles), (last, end, [_HIDDEN]):
            changes[opens].update(names)
            changes[closes].subtract(names)
    active: Counter[str] = Counter()
    text = reflowed(re.sub("\r(?!\n)", "\n", document.text))
    for start, end in pairwise(sorted({0, len(document.text), *changes, *cuts})):
        active.update(changes.get(start, ()))
        if not active[_HIDDEN]:
            yield Run(start, text[start:end].replace("\f", "").replace("\r", ""), frozenset(+active))


def pieces_by_section(document: Document, sections: Sequence[Section], items: Sequence[Item]) -> list[list[Piece]]:
    """Items that share their words, as the articles of a range do, each get a piece. The first has the words."""
    stops = [(section.start, 0, section) for section in sections]
    marks: list[tuple[int, int, Section | Piece]] = [
        *stops,
        *((start, 1, Piece(page=page)) for page, start in enumerate(document.page_starts, 1)),
        *((item.start, 2, Piece(item=item)) for item in items),
    ]
    marks = sorted(marks, key=lambda mark: mark[:2])[::-1]
    cuts = [*(mark[0] for mark in marks), *(item.end for item in items)]
    found: list[list[Piece]] = []
    open_item: Piece | None = None
    for run in [*runs_in(document, cuts), Run(len(document.text) + 1, "", frozenset())]:
        if open_item and open_item.item and run.start >= open_item.item.end:
            open_item = None
        while marks and marks[-1][0] <= run.start:
            if isinstance(mark := marks.pop()[2], Section):
                found.append([])
                continue
            found[-1].append(mark)
            if not open_item and mark.item and run.start < mark.item.end:
                open_item = mark
        if open_item:
            open_item.runs.append(run)
        elif run.text:
            found[-1].append(Piece([run]))
    return found


class Styled(NamedTuple):
    """The words are from `first` to `last`. The rest, from `start` to `end`, is their signs."""

    start: int
    first: int
    last: int
    end: int
    styles: tuple[str, ...]


def styled_in(document: Document) -> Iterator[Styled]:
    """A PDF has no Markdown."""
    if not document.page_starts and sum(map(document.text.count, "*#")) <= _MOST_SIGNS:
        for found in _HEADING.finditer(document.text):
            yield Styled(found.start(), *found.span(2), found.end(), ("heading",))
        for found in _EMPHASIS.finditer(document.text):
            yield Styled(found.start(), *found.span(2), found.end(), _STYLES[len(found[1])])


def reflowed(text: str) -> str:
    """Every offset is kept. A text whose lines are its paragraphs is left as it is."""
    lines = text.split("\n")
    lengths = sorted(len(line) for line in lines if len(line) >= _NARROWEST)
    if not lengths or (width := lengths[len(lengths) * 4 // 5]) > _WIDEST:
        return text
    characters = list(text)
    stamps = sorted(edge for span in court_stamps(text) for edge in span)
    for end, (line, following) in zip(accumulate(len(each) + 1 for each in lines), pairwise(lines), strict=False):
        has_a_stamp = bisect(stamps, end - len(line) - 1) < bisect(stamps, end + len(following))
        if not has_a_stamp and _runs_on(line.strip(), following.strip(), width):
            characters[end - 1] = " "
    return "".join(characters)


def _runs_on(line: str, following: str, width: int) -> bool:
    if not following or len(line) < 0.6 * width or line.startswith(("#", "|")) or _OPENS_A_LINE.match(following):
        return False
    if _LINE_NUMBER.match(following) and (_LINE_NUMBER.match(line) or following.isdecimal()):
        return False
    is_a_heading = following.isupper() and _CAPITALS.search(following)
    is_full = len(line) + len(following.split()[0]) >= 0.95 * width
    return following[0].islower() or (not is_a_heading and (is_full or not _ENDS_A_SENTENCE.search(line)))
