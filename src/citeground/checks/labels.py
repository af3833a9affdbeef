"""What a list or a table says of the citations in it: the heading above one, and the other cells of its row."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from citeground.claims.prose import Prose

_LINE = re.compile(".+")
_LONGEST_HEADING, _LONGEST_ROW = 100, 2000
# "- ", "2. ", "### IV. ", "(a) "
_MARKER = r"[\s>#*_•·–—+-]* (?: \(? (?: [0-9]{1,3} | [A-Za-z] | [IVX]{1,4} ) [.)] \s )? [\s*_\[]*"
_OPENING = re.compile(rf"{_MARKER} (?: (?P<label> [^:|\t]{{3,60}} ) : [\s*_\[]* )?", re.VERBOSE)
_ONLY_A_MARKER = re.compile(_MARKER, re.VERBOSE)
_CELL = re.compile(r"[^|\t]+|(?<=[|\t])(?=[|\t])")
_RULE = re.compile(r"[\s|:+=-]+")
_MARKUP = str.maketrans("’", "'", "*_`✅❌⚠️✔✓")
# After the citation in a list's item: " — Binding", " [overruled]"
_TAG = re.compile(r"[\s*_.]*(?:[—–:\[]|- )(?P<words>[^\]]{3,200})")


@dataclass(frozen=True, slots=True)
class Label:
    words: str
    start: int
    end: int
    column: str = ""
    """The heading of the cell's column, or the name before the colon in "Status: overruled"."""


@dataclass(slots=True)
class Labelled:
    above: list[Label] = field(default_factory=list)
    """The heading of the list or table, and that of the citation's own column."""
    beside: list[Label] = field(default_factory=list)
    """The row's other cells, or the notes after and under a list's item."""


def labels_in(text: str, prose: Prose) -> dict[int, Labelled]:
    """By the citation's place in the document. Only a citation that opens an item or a cell has labels."""
    return _Reader(text, prose).read()


class _Reader:
    def __init__(self, text: str, prose: Prose) -> None:
        self._text, self._extents = text, prose.extents
        self._starts = [citation.start for citation in prose.citations]
        self._labelled: dict[int, Labelled] = {}
        self._heading: list[Label] = []
        self._columns: list[Label] = []
        self._item: tuple[int, Labelled] | None = None
        """The last item of the list, with its indent."""

    def read(self) -> dict[int, Labelled]:
        for line in _LINE.finditer(self._text):
            words = line[0].strip()
            if not words or _RULE.fullmatch(words):
                continue
            if len(words) > _LONGEST_ROW:
                self._heading, self._columns, self._item = [], [], None
            elif "|" in words or "\t" in words[5:]:
                self._read_row(*line.span())
            else:
                self._columns = []
                self._read_line(*line.span(), indent=len(line[0]) - len(line[0].lstrip()))
        return self._labelled

    def _read_row(self, start: int, end: int) -> None:
        cells = [self._label(*cell.span()) for cell in _CELL.finditer(self._text, start, end)]
        if not (cited := self._cited(start, end)):
            self._columns = self._columns or cells
            return
        columns = self._columns if len(self._columns) == len(cells) else [Label("", start, start)] * len(cells)
        others = [Label(c.words, c.start, c.end, head.words) for c, head in zip(cells, columns, strict=True)]
        for cell, column in zip(cells, columns, strict=True):
            if (own := self._cited(cell.start, cell.end)) and own[0] == cited[0]:
                beside = [other for other in others if other.start != cell.start]
                self._labelled[own[0]] = Labelled([*self._heading, column], beside)
            elif own:
                self._labelled[own[0]] = Labelled([column])

    def _read_line(self, start: int, end: int, indent: int) -> None:
        cited = self._cited(start, end)
        opens = max(start, self._extents[cited[0]][0]) if cited else start
        opening = _OPENING.fullmatch(self._text, start, opens) if cited and opens - start < _LONGEST_HEADING else None
        is_a_note = self._item and indent > self._item[0]
        if self._item and is_a_note:
            note = self._label(start, end)
            name, colon, words = note.words.partition(": ")
            self._item[1].beside.append(Label(words, start, end, name) if colon else note)
        elif opening:
            above = [self._label(*opening.span("label"))] if opening["label"] else self._heading
            tag = _TAG.match(self._text, self._extents[cited[0]][1], end)
            self._item = indent, Labelled(above, [self._label(*tag.span("words"))] if tag else [])
            self._labelled[cited[0]] = self._item[1]
        else:
            is_a_heading = not cited and end - start <= _LONGEST_HEADING
            self._heading, self._item = [self._label(start, end)] if is_a_heading else [], None

    def _cited(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def _label(self, start: int, end: int) -> Label:
        marker = _ONLY_A_MARKER.match(self._text, start, end)
        words = self._text[marker.end() if marker else start : end].translate(_MARKUP)
        return Label(" ".join(words.split()).rstrip(": "), start, end)
