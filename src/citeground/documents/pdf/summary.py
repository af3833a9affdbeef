"""Sets paragraphs on new pages at the end of a PDF. The caller holds PDFium's lock."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents.pdf.own_marks import TAG

Colour = tuple[int, int, int]
_FONT = Path(__file__).with_name("font") / "DejaVuSans.ttf"
# Lengths are in points.
_LETTER, _A4 = (612, 792), (595, 842)
_MARGIN = 60
_LEADING = 1.35
_LINES_UNDER_A_HEADING = 4
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    size: float = 9
    space_before: float = 3
    indent: float = 0
    is_heading: bool = False
    swatch: Colour | None = None
    """The colour of a square before it."""


def append(pdf: pdfium.PdfDocument, paragraphs: Sequence[Paragraph]) -> None:
    first = sorted(pdf.get_page_size(0)) if raw.FPDF_GetPageSizeByIndexF(pdf, 0, raw.FS_SIZEF()) else _LETTER
    width, height = _A4 if abs(first[1] - _A4[1]) < 10 else _LETTER
    data = _FONT.read_bytes()
    buffer = (ctypes.c_uint8 * len(data)).from_buffer_copy(data)
    # In a file of their own, since PDFium walks the whole file each time that it writes a page's content.
    with closing(pdfium.PdfDocument.new()) as own:
        font = raw.FPDFText_LoadFont(own, buffer, len(data), raw.FPDF_FONT_TRUETYPE, True)
        try:
            for lines in _paginated(paragraphs, font, width, height):
                with closing(own.new_page(width, height)) as page:
                    for text, paragraph, y, is_first in lines:
                        _draw(page, font, text, paragraph, y, is_first=is_first)
                    page.gen_content()
        finally:
            raw.FPDFFont_Close(font)
        pdf.import_pages(own)


def _paginated(
    paragraphs: Sequence[Paragraph], font: object, width: float, height: float
) -> Iterator[list[tuple[str, Paragraph, float, bool]]]:
    @cache
    def advance(character: str) -> float:
        found = ctypes.c_float()
        raw.FPDFFont_GetGlyphWidth(font, ord(character), 1, found)
        return found.value or 0.6

    lines: list[tuple[str, Paragraph, float, bool]] = []
    y = height - _MARGIN
    for paragraph in paragraphs:
        y -= paragraph.space_before
        step, text = paragraph.size * _LEADING, " ".join(_CONTROLS.sub(" ", paragraph.text).split())
        room = (width - 2 * _MARGIN - _left(paragraph)) / paragraph.size
        for number, line in enumerate(_wrapped(text, list(map(advance, text)), room)):
            if y - step * (1 + _LINES_UNDER_A_HEADING * paragraph.is_heading) < _MARGIN:
                yield lines
                lines, y = [], height - _MARGIN
            y -= step
            lines.append((line, paragraph, y, not number))
    yield lines


def _wrapped(text: str, widths: Sequence[float], room: float) -> Iterator[str]:
    start, used = 0, 0.0
    for at, width in enumerate(widths):
        used += width
        if used > room:
            space = text.rfind(" ", start + 1, at + 1)
            yield text[start : space if space > 0 else at]
            start = space + 1 if space > 0 else at
            used = sum(widths[start : at + 1])
    if start < len(text):
        yield text[start:]


def _left(paragraph: Paragraph) -> float:
    return paragraph.indent + (paragraph.size * 1.3 if paragraph.swatch else 0)


def _draw(page: pdfium.PdfPage, font: object, text: str, paragraph: Paragraph, y: float, *, is_first: bool) -> None:
    line = raw.FPDFPageObj_CreateTextObj(page.pdf, font, paragraph.size)
    raw.FPDFText_SetText(line, wide(text))
    raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, _MARGIN + _left(paragraph), y)
    items = [line]
    if paragraph.swatch and is_first:
        side = paragraph.size * 0.8
        items.append(square := raw.FPDFPageObj_CreateNewRect(_MARGIN + paragraph.indent, y, side, side))
        raw.FPDFPageObj_SetFillColor(square, *paragraph.swatch, 255)
        raw.FPDFPath_SetDrawMode(square, raw.FPDF_FILLMODE_WINDING, False)
    for item in items:
        raw.FPDFPageObj_AddMark(item, TAG.encode())
        raw.FPDFPage_InsertObject(page, item)


def wide(text: str) -> object:
    """As PDFium takes a string."""
    data = f"{text.replace(chr(0), ' ')}\0".encode("utf-16-le", "replace")
    return (raw.FPDF_WCHAR * (len(data) // 2)).from_buffer_copy(data)
