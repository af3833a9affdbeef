"""Read the text that a PDF page carries, and tell whether it is legible or holds only glyph codes."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents.superscripts import superscript

_NUMBER = re.compile(r"[0-9]+")
# Word raises the ending of "5th", and PDFium takes the step up for a new line.
_SPLIT_ORDINAL = re.compile(r"\r\n(?<=[0-9]\r\n)(st|nd|rd|th|d)(?:\r\n(?= )|(?=\s|\Z))")
_LINE_END_HYPHEN = "\ufffe"
_WIDEST_GAP = 3  # PDFium puts a space, a line break or both around a raised number.
_SAMPLES, _TURN_SAMPLES = 40, 9
_TIDY = {
    ord(_LINE_END_HYPHEN): "-\n",
    ord("\r"): "",
    ord("\f"): "\n",
    ord("\0"): "\ufffd",
    # Typesetters' ligatures, which would spoil a name or a quotation.
    **dict(zip(map(ord, "ﬀﬁﬂﬃﬄ"), ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
}
_UNTIDY = re.compile(f"[{''.join(map(chr, _TIDY))}]")
# Control codes, private-use codes and the replacement character: what a font with no Unicode map yields.
_NOT_A_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# A font subset numbers its glyphs from "!" upwards, so the commonest letters come out as these.
_RARE_SIGN = re.compile(r"""[!"#%&+<>@\\^`{}~]""")
# Cyrillic in a font that claims to be Western: "Ñòàòòÿ".
_ACCENTED_WORD = re.compile("[À-ÿ]{4,}")
_COMMON_WORD = re.compile(r"\b(?:the|and|of|to|in|for|v|та|що|на|до|від|ст)\b", re.IGNORECASE)
_FEWEST_CHARACTERS = 20


class RaisedNumber(NamedTuple):
    start: int
    end: int
    follows_word: bool
    """True of a mark in the text, and false of the number that opens a note."""


@dataclass(frozen=True, slots=True)
class _Glyph:
    x: float
    y: float
    up_x: float
    up_y: float

    @property
    def size(self) -> float:
        return math.hypot(self.up_x, self.up_y)

    def is_raised_beside(self, other: "_Glyph") -> bool:
        """Measured along the other glyph's own axes, since a page can be turned."""
        if not 0 < self.size < other.size * 0.9:
            return False
        x, y, square = self.x - other.x, self.y - other.y, other.size**2
        rise = (x * other.up_x + y * other.up_y) / square
        distance = abs(x * other.up_y - y * other.up_x) / square
        return 0.15 < rise < 0.7 and distance < 3


def open_layer(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """PDFium orders the lines as the page is shown, which reverses them where it is shown on its side."""
    layer, shown = page.get_textpage(), page.get_rotation()
    count = layer.count_chars()
    glyphs = (_glyph(layer, index) for index in range(0, count, count // _TURN_SAMPLES + 1))
    turns = Counter(round(math.atan2(-each.up_x, each.up_y) / (math.pi / 2)) % 4 * 90 for each in glyphs)
    if not turns or (upright := turns.most_common(1)[0][0]) == shown:
        return layer
    layer.close()
    page.set_rotation(upright)
    try:
        return page.get_textpage()
    finally:
        page.set_rotation(shown)


def read_characters(layer: pdfium.PdfTextPage) -> str:
    """One character for each of the layer's, so that an offset finds its glyph."""
    count = layer.count_chars()
    text: str = layer.get_text_range(errors="replace")
    if len(text) != count:  # PDFium left some out, so positions in the text are not those of the glyphs.
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(count))
        text = "".join(_LINE_END_HYPHEN if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)
    return text


def tidy(characters: str, raised: Sequence[RaisedNumber], start: int, end: int) -> str:
    """The text of this stretch of the layer's characters."""
    parts = []
    done = start
    for first, last, follows_word in raised:
        if start <= first < end:
            lead = characters[done:first]
            parts += [lead.rstrip() if follows_word and "\n" in lead[-_WIDEST_GAP:] and lead[-1].isspace() else lead]
            parts.append(superscript(characters[first:last]))
            if not follows_word and characters[last : last + 1].isalnum():
                parts.append(" ")  # A note's own number, set hard against its first word.
            done = last + 2 if not follows_word and characters.startswith("\r\n ", last) else last
    text = _SPLIT_ORDINAL.sub(r"\1", "".join([*parts, characters[done:end]]))
    return _UNTIDY.sub(lambda found: _TIDY[ord(found.group())], text)


def is_unmapped(layer: pdfium.PdfTextPage) -> bool:
    """True where the fonts name no character for most glyphs."""
    count = layer.count_chars()
    sample = range(0, count, count // _SAMPLES + 1)
    return sum(raw.FPDFText_HasUnicodeMapError(layer, index) == 1 for index in sample) > len(sample) / 2


def type_size(layer: pdfium.PdfTextPage, index: int) -> float:
    return _glyph(layer, index).size


def raised_numbers(layer: pdfium.PdfTextPage, characters: str) -> Iterator[RaisedNumber]:
    """A PDF has no superscripts, only smaller digits drawn higher than their neighbours."""
    for number in _NUMBER.finditer(characters):
        start, end = number.span()
        before = _neighbour(characters, start, -1)
        after = _neighbour(characters, end - 1, 1)
        if span := _raised_digits(layer, start, end, before, after):
            yield RaisedNumber(*span)


def _raised_digits(
    layer: pdfium.PdfTextPage, start: int, end: int, before: int | None, after: int | None
) -> tuple[int, int, bool] | None:
    """The raised end or beginning of a run of digits, and whether it belongs to what precedes it."""
    first, last = _glyph(layer, start), _glyph(layer, end - 1)
    if first.size != last.size:
        digits = [_glyph(layer, index) for index in range(start, end)]
        split = next(index for index, digit in enumerate(digits) if digit.size != first.size)
        if digits[split].is_raised_beside(digits[split - 1]):
            return start + split, end, True
        if digits[split - 1].is_raised_beside(digits[split]):
            return start, start + split, False
    elif before is not None and first.is_raised_beside(_glyph(layer, before)):
        return start, end, True
    elif after is not None and last.is_raised_beside(_glyph(layer, after)):
        return start, end, False
    return None


def _neighbour(text: str, index: int, step: int) -> int | None:
    places = range(index + step, index + step * (_WIDEST_GAP + 2), step)
    return next((place for place in places if 0 <= place < len(text) and not text[place].isspace()), None)


def _glyph(layer: pdfium.PdfTextPage, index: int) -> _Glyph:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer.raw, index, x, y)
    raw.FPDFText_GetMatrix(layer.raw, index, matrix)
    size = raw.FPDFText_GetFontSize(layer.raw, index)
    # Square to the baseline, since an imitated italic slants the matrix's own upward axis.
    scale = size * (matrix.a * matrix.d - matrix.b * matrix.c) / (matrix.a**2 + matrix.b**2 or 1)
    return _Glyph(x.value, y.value, -matrix.b * scale, matrix.a * scale)


def is_garbled(text: str, *, is_unmapped: bool) -> bool:
    """`is_unmapped` says that the PDF names no character for most glyphs, so that the text is a guess.

    The guess is right for the many old fonts that number their glyphs as ASCII does.
    """
    length = len("".join(text.split()))
    if length < _FEWEST_CHARACTERS:
        return False
    if len(_NOT_A_CHARACTER.findall(text)) > length * 0.15:
        return True
    if len(_COMMON_WORD.findall(text)) * 300 > length:
        return False
    return (
        is_unmapped
        or len(_RARE_SIGN.findall(text)) > length * 0.15
        or sum(map(len, _ACCENTED_WORD.findall(text))) > length * 0.3
    )
