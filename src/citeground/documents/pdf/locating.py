"""Finds where on its page a stretch of a document's text is drawn. The caller holds PDFium's lock."""

import ctypes
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import compress
from operator import not_
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents.pdf import text_layer
from citeground.model.document import ASIDES, Document

Span = tuple[int, int]
# Within a page's body or a note, the reader changes only these, and spaces and line ends.
_RESPELT = re.compile("[\0\ufffe\ud800-\udfffﬀ-ﬄ⁰¹²³⁴-⁹]")
_GRID = 10_000
_WIDEST_SPACE = 24  # Points, in a justified line.


class Box(NamedTuple):
    """In the page's own coordinates, which do not turn with it."""

    left: float
    bottom: float
    right: float
    top: float


class _Letters:
    """Stretches of a text without their spaces, and the offset in the text of each letter that is left."""

    def __init__(self, text: str, spans: Iterable[Span]) -> None:
        self.offsets: list[int] = []
        letters = ""
        for start, end in spans:
            self.offsets += compress(range(start, end), map(not_, map(str.isspace, text[start:end])))
            letters += "".join(text[start:end].split())
        for found in reversed(list(_RESPELT.finditer(letters))):
            self.offsets[found.start() : found.end()] *= len(_respelt(found))
        self.text = _RESPELT.sub(_respelt, letters)


def _respelt(found: re.Match[str]) -> str:
    if found[0] == "\ufffe":
        return "-"
    plain = unicodedata.normalize("NFKC", found[0])
    return plain if plain != found[0] else "\ufffd"


def spans_by_page(document: Document) -> list[list[Span]]:
    """For each page, the text of its body and then of its footnotes."""
    end = document.footnotes[0].start if document.footnotes else len(document.text)
    pages = [[span] for span in zip(document.page_starts, [*document.page_starts[1:], end], strict=True)]
    for note in document.footnotes:
        if note.label not in ASIDES and (number := document.page_at(note.start)):
            pages[number - 1].append((note.start, note.end))
    return pages


class Locator:
    """For one page, whose text is at `spans` of the document's."""

    def __init__(self, page: pdfium.PdfPage, layer: pdfium.PdfTextPage, document: Document, spans: list[Span]) -> None:
        self._page, self._layer, self._rect = page, layer, raw.FS_RECTF()
        (start, end), words = spans[0], document.scanned_words
        first, last = (bisect_left(words, at, key=lambda word: word.start) for at in (start, end))
        self._scanned = words[first:last]
        body = start, self._scanned[0].start if self._scanned else end
        self._read = _Letters(document.text, [body, *spans[1:]])
        characters = text_layer.read_characters(layer)
        self._drawn = _Letters(characters, [(0, len(characters))])
        # The reader takes the notes from above the footer, and puts them last.
        self._notes = bisect_left(self._read.offsets, end)
        notes = self._read.text[self._notes :]
        self._cut = cut = self._drawn.text.rfind(notes)
        self._is_aligned = self._drawn.text == self._read.text[:cut] + notes + self._read.text[cut : self._notes]

    def boxes(self, words: Iterable[Span]) -> list[Box]:
        """One for each line that those words have on this page."""
        found, offsets, scanned = [], self._read.offsets, self._scanned
        for start, end in words:
            first, last = bisect_left(offsets, start), bisect_left(offsets, end) - 1
            if first <= last and self._is_aligned:
                found.append(around((self._glyph(first), self._glyph(last))))
            elif (at := bisect_left(scanned, end, key=lambda word: word.start)) and start < scanned[at - 1].end:
                found.append(box_as_shown(self._page, *scanned[at - 1].box))
        return _by_line(found)

    def _glyph(self, place: int) -> Box:
        notes, cut, rect = self._notes, self._cut, self._rect
        drawn = cut + place - notes if place >= notes else place + (len(self._read.text) - notes) * (place >= cut)
        raw.FPDFText_GetLooseCharBox(self._layer.raw, self._drawn.offsets[drawn], rect)
        return Box(rect.left, rect.bottom, rect.right, rect.top)


def box_as_shown(page: pdfium.PdfPage, left: float, top: float, right: float, bottom: float) -> Box:
    """From shares of the width and height of the page as it is shown, which count from its top left corner."""
    xs, ys = [], []
    for across, down in (left, top), (right, bottom):
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, _GRID, _GRID, 0, round(across * _GRID), round(down * _GRID), x, y)
        xs.append(x.value)
        ys.append(y.value)
    return Box(min(xs), min(ys), max(xs), max(ys))


def around(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


def _by_line(boxes: list[Box]) -> list[Box]:
    """The lines may run across the page or up it. The right way is the one that takes the fewest boxes."""
    level = _joined(boxes)
    if len(level) * 2 < len(boxes):
        return level
    return min(level, list(map(_flipped, _joined(list(map(_flipped, boxes))))), key=len)


def _flipped(box: Box) -> Box:
    return Box(box.bottom, box.left, box.top, box.right)


def _joined(boxes: list[Box]) -> list[Box]:
    lines = boxes[:1]
    for box in boxes[1:]:
        line = lines[-1]
        heights = line.top - line.bottom, box.top - box.bottom
        is_level = min(line.top, box.top) - max(line.bottom, box.bottom) > min(heights) / 2
        if is_level and max(line.left - box.right, box.left - line.right) < _WIDEST_SPACE:
            left, right = min(line.left, box.left), max(line.right, box.right)
            lines[-1] = Box(left, min(line.bottom, box.bottom), right, max(line.top, box.top))
        else:
            lines.append(box)
    return lines
