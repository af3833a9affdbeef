"""A text as runs of one look, for pages and exports: its Markdown is styled, and its broken lines joined."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.jurisdictions.scanning.page_edges import court_stamps
from citeground.model.document import Document

_HIDDEN = "hidden"
_HEADING = re.compile(r"(?m)^(#{1,6} +)(\S.*)")
# Not "at *4", which is a star page, nor "* * *", which is an omission.
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3})(?=[^\s*\d]|(?<=\*\*)\d)((?:(?!\n\s*\n)[^*]){1,400}?)(?<=\S)\1(?![\w*])")
# Each span is an element of a page, and a run in Word. Past this many, the signs are shown as they are.
_MOST_SIGNS = 30_000
_STYLES = {1: ("italic",), 2: ("bold",), 3: ("italic", "bold")}
_TRIMMINGS = {
    # [words](https://example.org/page)
    "link": re.compile(r"\[([^\[\]\n]{1,300})\]\(https?://[^\s()]{1,500}(?:\([^\s()]{0,100}\)[^\s()]{0,200})?\)"),
    # **Words with *others* inside**
    "bold": re.compile(
        r"(?<![\w*\\])\*\*(?=[^\s*])((?:[^*\n]{0,200}\*[^*\n]{1,200}\*){1,4}?[^*\n]{0,200})\*\*(?![\w*])"
    ),
    "italic": re.compile(r"(?<![\w\\])_(?=[^\W_])([^_\n]{1,200})(?<=\S)_(?!\w)"),
    "set-off": re.compile(r"(?m)^(?:> ?)+(.*)"),
    # The "\." of "347 U\.S\. 483"
    "escaped": re.compile(r"\\([!-/:-@\[\]-`{-~§¶])"),
    # "---" across the page, or "|---|:--|" under a table's headings
    "rule": re.compile(r"(?m)^(?=[|: ]{0,4}---)[-|: ]++()\r?\n"),
}
_NARROWEST, _WIDEST = 45, 135
# "# Head", "- point", "| cell", "2. Next", "(a) Next", "II. Next"
_OPENS_A_LINE = re.compile(r"[#|>•–-]|[*+] |\(?(?:[0-9]{1,2}|[a-zа-я]|[IVX]+|[A-H])[.)]\s|\*\*")
# "FROM: A. Clerk", "Lost wages: $8,000"
_LABEL = re.compile(r"[A-ZА-ЯІЇЄҐ][\w/-]*(?: [\w/-]+){0,2}:\s")
# "$12,400.00", "15 000 грн"
_ENDS_IN_A_SUM = re.compile(
    r"(?:[$€£₴] ?[0-9][0-9,.]*(?<=[0-9])\)?|[0-9] ?(?:грн\.?|USD|EUR|UAH|%)|[0-9][,.][0-9]{2,3})$"
)
_LINE_NUMBER = re.compile(r"[0-9]{1,2}(?:\s|$)")
_CAPITALS = re.compile("[A-ZА-Я]{4}")
_ENDS_A_SENTENCE = re.compile(r"[.:;?!][\"”’»)*0-9]*$")


@dataclass(frozen=True, slots=True)
class Run:
    start: int
    text: str
    styles: frozenset[str]


def runs_in(document: Document, cuts: Iterable[int] = (), also: Iterable["Styled"] = ()) -> Iterator[Run]:
    changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for start, first, last, end, styles in (*styled_in(document), *also):
        for opens, closes, names in (start, first, [_HIDDEN]), (first, last, styles), (last, end, [_HIDDEN]):
            changes[opens].update(names)
            changes[closes].subtract(names)
    active: Counter[str] = Counter()
    text = reflowed(re.sub("\r(?!\n)", "\n", document.text))
    for start, end in pairwise(sorted({0, len(document.text), *changes, *cuts})):
        active.update(changes.get(start, ()))
        if not active[_HIDDEN]:
            yield Run(start, text[start:end].replace("\f", "").replace("\r", ""), frozenset(+active))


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


def trimmings_in(document: Document) -> Iterator[Styled]:
    """What one who only reads can do without: a page's heads and numbers, or the rest of Markdown's signs.

    A text that is to be edited or exported keeps them, since a link's address would be lost.
    """
    text = document.text
    if document.page_starts:
        pairs = zip(text, blank_furniture(text), strict=True)
        blanked = "".join(" " if ours.isspace() else "x" if kept == " " else "." for ours, kept in pairs)
        for found in islice(re.finditer("x(?: *x)*", blanked), _MOST_SIGNS):
            yield Styled(found.start(), *found.span(), found.end(), ("furniture",))
    else:
        for style, pattern in _TRIMMINGS.items():
            for found in islice(pattern.finditer(text), _MOST_SIGNS):
                yield Styled(found.start(), *found.span(1), found.end(), (style,))


def reflowed(text: str) -> str:
    """Every offset is kept. A text whose lines are its paragraphs is left as it is."""
    lines = text.split("\n")
    lengths = sorted(len(line) for line in lines if len(line) >= _NARROWEST)
    if not lengths or (width := lengths[len(lengths) * 4 // 5]) > _WIDEST:
        return text
    is_paged = "\f" in text
    # A pasted memo can have more lines in its heading and its lists than it has paragraphs.
    if not is_paged and 4 * sum(length for length in lengths if length > _WIDEST) > sum(lengths):
        return text
    characters = list(text)
    stamps = sorted(edge for span in court_stamps(text) for edge in span)
    written = [
        (end, line)
        for end, line in zip(accumulate(len(each) + 1 for each in lines), lines, strict=True)
        if line.strip()
    ]
    # Text that was taken from double-spaced pages has an empty line after most of its own.
    is_double_spaced = is_paged and len(written) < 0.65 * len(lines)
    for (end, line), (next_end, following) in pairwise(written):
        start = next_end - len(following) - 1
        empty_lines = text.count("\n", end, start)
        is_a_break = empty_lines > is_double_spaced or (empty_lines and _indent(following) > _indent(line))
        is_a_break = is_a_break or (not is_paged and _is_an_entry(line.strip(), following.strip()))
        has_a_stamp = bisect(stamps, end - len(line) - 1) < bisect(stamps, next_end - 1)
        if not is_a_break and not has_a_stamp and _runs_on(line.strip(), following.strip(), width):
            characters[end - 1] = characters[start - 1] = " "
    return "".join(characters)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _is_an_entry(line: str, following: str) -> bool:
    """Whether the line is one of a memo's heading, or of a list of sums."""
    if _LABEL.match(following):
        return True
    return not following[0].islower() and bool(_LABEL.match(line) or _ENDS_IN_A_SUM.search(line) or "\t" in line)


def _runs_on(line: str, following: str, width: int) -> bool:
    if len(line) < 0.6 * width or line.startswith(("#", "|")) or _OPENS_A_LINE.match(following):
        return False
    if _LINE_NUMBER.match(following) and (_LINE_NUMBER.match(line) or following.isdecimal()):
        return False
    is_a_heading = following.isupper() and _CAPITALS.search(following)
    is_full = len(line) + len(following.split()[0]) >= 0.95 * width
    return following[0].islower() or (not is_a_heading and (is_full or not _ENDS_A_SENTENCE.search(line)))
