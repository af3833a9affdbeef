"""What a PDF page shows besides its text layer: scans, pictures, and letters drawn as outlines."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_OCR_DPI = 300
_SURVEY_DPI = 100
_MOST_PIXELS = 36_000_000
_DEEPEST_FORM = 15
_THICKEST_RULE = 3
_SEGMENTS_IN_A_RULE = 8  # A stroke, or a thin box however it is closed.
_LIGHT = bytes(range(170, 256))
_LEAST_INK = 0.0002  # Of the page. One short citation covers 0.0005, and a scanner's specks far less.


class Rule(NamedTuple):
    """A level line drawn on the page."""

    left: float
    right: float
    y: float


@dataclass(slots=True)
class Contents:
    picture_share: float = 0
    """Of the page's area; over 1 where pictures overlap."""
    path_segments: int = 0
    visible_texts: int = 0
    invisible_texts: int = 0
    rules: list[Rule] = field(default_factory=list)


def survey(page: pdfium.PdfPage) -> Contents:
    contents = Contents()
    width, height = page.get_size()
    for item, kind, scale in _objects(page):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            contents.picture_share += scale * _area_scale(item) / (width * height or 1)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            segments = raw.FPDFPath_CountSegments(item)
            contents.path_segments += segments if segments > 5 else 0  # Rules and boxes are not letters.
            if segments <= _SEGMENTS_IN_A_RULE and (rule := _rule(item)):
                contents.rules.append(rule)
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            if raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                contents.invisible_texts += 1
            else:
                contents.visible_texts += 1
    return contents


def _rule(path: object) -> Rule | None:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(path, left, bottom, right, top)
    is_level = top.value - bottom.value < _THICKEST_RULE
    return Rule(left.value, right.value, (top.value + bottom.value) / 2) if is_level else None


def hide_text(page: pdfium.PdfPage) -> None:
    """Leave the text layer out of this page's renderings, so that only what it lacks is drawn."""
    for item, kind, _ in _objects(page):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFTextObj_SetTextRenderMode(item, raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def has_ink(page: pdfium.PdfPage) -> bool:
    _, _, pixels = _render(page, _SURVEY_DPI)
    return len(pixels.translate(None, _LIGHT)) > len(pixels) * _LEAST_INK


def picture_for_ocr(page: pdfium.PdfPage) -> bytes:
    """As a PGM file, which Tesseract reads and which takes no imaging library to write."""
    width, height, pixels = _render(page, _OCR_DPI)
    return b"P5\n%d %d\n255\n%b" % (width, height, pixels)


def _render(page: pdfium.PdfPage, dpi: int) -> tuple[int, int, bytes]:
    width, height = page.get_size()
    scale = min(dpi / 72, math.sqrt(_MOST_PIXELS / (width * height or 1)))
    bitmap = page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)
    try:
        return bitmap.stride, bitmap.height, bytes(bitmap.buffer)
    finally:
        bitmap.close()


def _objects(page: pdfium.PdfPage) -> Iterator[tuple[object, int, float]]:
    """Each object, its kind, and the factor by which the forms around it scale its area."""
    pending = [(raw.FPDFPage_GetObject(page.raw, i), 1.0, 0) for i in range(raw.FPDFPage_CountObjects(page))]
    while pending:
        item, scale, depth = pending.pop()
        kind = raw.FPDFPageObj_GetType(item)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield item, kind, scale
        elif depth < _DEEPEST_FORM:
            inner = scale * _area_scale(item)
            count = raw.FPDFFormObj_CountObjects(item)
            pending += [(raw.FPDFFormObj_GetObject(item, i), inner, depth + 1) for i in range(count)]


def _area_scale(item: object) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))
