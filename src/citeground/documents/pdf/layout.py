"""Finds the lines that a page sets apart at its foot: under a rule, or in smaller type."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium

from citeground.documents.pdf.drawing import Rule
from citeground.documents.pdf.text_layer import type_size

# Lengths are in points, and heights count up from the foot of the page.
_FOOTER = 58
_SHORTEST_RULE = 50
_DEEPEST_INDENT = 80
_WIDEST_LEADING, _SINGLE_SPACING = 36, 16
_HIGHEST_START = 0.85  # Of the page. A rule above that lies under the running head.
_MOST_RULES = 3  # More make a table or a form.
_MOST_PATHS = 200
_LONGEST_FOOTER = 4
_LINE = re.compile(r"\S[^\r\n\ufffe]*")
_LETTER = re.compile(r"[^\W\d]")
_NUMBER_ALONE = re.compile(r"[-–—\s]*(?:Page\s+)?(?:[0-9]{1,4}|[ivx]{1,6})[-–—\s]*")


class Line(NamedTuple):
    start: int
    end: int
    left: float
    bottom: float
    top: float
    size: float
    is_a_number: bool


def blocks_at_foot(layer: pdfium.PdfTextPage, text: str, rules: Sequence[Rule], height: float) -> Iterator[list[Line]]:
    """Each run of lines that could be the notes, likeliest first. `text` has a character for each of the layer's."""
    lines = [_measure(layer, line) for line in _LINE.finditer(text)]
    for first in (*_under_rules(layer, lines, rules), *_in_smaller_type(lines)):
        if first.top < height * _HIGHEST_START and (block := _down_to_footer(lines, first)):
            yield block


def _measure(layer: pdfium.PdfTextPage, line: re.Match[str]) -> Line:
    left, bottom, _, top = layer.get_charbox(line.start())
    letter = _LETTER.search(line.string, *line.span())
    size = type_size(layer, (letter or line).start())
    return Line(line.start(), line.end(), left, bottom, top, size, bool(_NUMBER_ALONE.fullmatch(line[0])))


def _under_rules(layer: pdfium.PdfTextPage, lines: list[Line], rules: Sequence[Rule]) -> Iterator[Line]:
    long = [rule for rule in rules if rule.right - rule.left >= _SHORTEST_RULE]
    free = [rule for rule in long[:_MOST_PATHS] if not _underlines(layer, rule)]
    for rule in sorted(free, key=lambda rule: rule.y) if len(free) <= _MOST_RULES else ():
        # Margin numbers stand further left than the rule, and a signature's line is far to the right of the text.
        beside = [line for line in lines if -6 < line.left - rule.left < _DEEPEST_INDENT]
        below = [line for line in beside if 0 < rule.y - line.top < _WIDEST_LEADING]
        if below and any(line.bottom > rule.y for line in beside):
            highest = max(line.top for line in below)
            yield next(line for line in below if line.top > highest - 6)  # A raised number may be a line of its own.


def _underlines(layer: pdfium.PdfTextPage, rule: Rule) -> bool:
    middle = (rule.left + rule.right) / 2
    # Some part of an underlined phrase is within a hair of its line at both ends.
    halves = ((rule.left, middle), (middle, rule.right))
    return all(layer.get_text_bounded(left, rule.y, right, rule.y + 3).strip() for left, right in halves)


def _in_smaller_type(lines: list[Line]) -> list[Line]:
    """The last two steps down in size, the lower first, since the last may be the footer's."""
    worded = (line for line in lines if not line.is_a_number)
    steps = [line for above, line in pairwise(worded) if line.size < above.size - 0.4 and line.top < above.bottom]
    firsts = []
    for line in steps[:-3:-1]:
        before = lines[lines.index(line) - 1]
        firsts.append(before if before.is_a_number and 0 < line.left - before.left < 24 else line)
    return firsts


def _down_to_footer(lines: list[Line], first: Line) -> list[Line]:
    """Empty where more than a footer is left below, since to move half a note would cut it in two."""
    block = [first]
    for line in lines[lines.index(first) + 1 :]:
        step = block[-1].bottom - line.bottom
        widest = _WIDEST_LEADING if line.top > _FOOTER else _SINGLE_SPACING
        is_indented = line.left - first.left > _DEEPEST_INDENT
        if not -6 < step < widest or (line.is_a_number and (is_indented or line is lines[-1])):
            break
        block.append(line)
    while block[-1].is_a_number and block[-1].left < first.left - 6:
        block.pop()  # A margin number.
    rest = [line for line in lines if line.top < block[-1].bottom and not line.is_a_number]
    return block if len(rest) <= _LONGEST_FOOTER else []
