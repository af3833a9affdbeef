"""Adds highlights, notes and summary pages to a PDF, in place of any that citeground added before."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from io import BytesIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents.pdf import own_marks, summary, text_layer
from citeground.documents.pdf.extras import annotations
from citeground.documents.pdf.locating import Box, Locator, Span, around, box_as_shown, spans_by_page
from citeground.documents.pdf.pages import PDFIUM, TYPED_IN, open_pdf
from citeground.documents.pdf.summary import Colour, Paragraph, wide
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_ICON = 0.03  # Of the page.
_ICONS_IN_A_COLUMN = 28


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    spans: Sequence[Span]
    """The words to highlight, in order. None has a space or a line end in it."""
    page: int
    """Where the note goes, in the margin, if there is nothing to highlight."""
    subject: str
    note: str
    colour: Colour


def marked(data: bytes, document: Document, marks: Sequence[Mark], paragraphs: Sequence[Paragraph]) -> bytes:
    """`document` is what was read from `data`. The pages' own content is not rewritten."""
    pdf, output = open_pdf(data, document.source), BytesIO()
    spans = spans_by_page(document)
    with PDFIUM, closing(pdf):
        try:
            by_page = _by_page(marks, spans)
            index = 0
            for _ in range(len(pdf)):
                # A page that cannot be loaded is kept, and the summary says that it was not read.
                with suppress(pdfium.PdfiumError):
                    if (page := own_marks.page_without(pdf, index)) is None:
                        continue
                    with closing(page):
                        if by_page[index]:
                            _mark_page(page, index, document, spans[index], by_page[index])
                index += 1
            summary.append(pdf, paragraphs)
            pdf.save(output)
        except pdfium.PdfiumError as error:
            raise DocumentError(document.source, "cannot be marked; print it to a new PDF, and check that") from error
    return output.getvalue()


def is_marked(data: bytes) -> bool:
    """Whether this is a PDF that ends with our summary."""
    try:
        with PDFIUM, closing(pdfium.PdfDocument(data)) as pdf, closing(pdf[len(pdf) - 1]) as page:
            return own_marks.is_summary(page)
    except pdfium.PdfiumError:
        return False


def _by_page(marks: Sequence[Mark], spans: list[list[Span]]) -> list[list[Mark]]:
    """Words that run over the end of a page are marked on both."""
    stretches = sorted((*span, index) for index, own in enumerate(spans) for span in own)
    pages: list[list[Mark]] = [[] for _ in spans]
    for mark in marks:
        indices = {mark.page - 1}
        if mark.spans:
            start, end = mark.spans[0][0], mark.spans[-1][1]
            first, last = (bisect_right(stretches, at, key=lambda each: each[0]) for at in (start, end - 1))
            indices |= {index for _, stop, index in stretches[max(first - 1, 0) : last] if stop > start}
        for index in indices:
            pages[index].append(mark)
    return pages


def _mark_page(page: pdfium.PdfPage, index: int, document: Document, spans: list[Span], marks: list[Mark]) -> None:
    with ExitStack() as stack:
        read = page
        if not TYPED_IN.isdisjoint([raw.FPDFAnnot_GetSubtype(each) for each in annotations(page)]):
            # The reader saw the fields as part of the page, but they must stay fields in the marked file.
            copy = stack.enter_context(closing(pdfium.PdfDocument.new()))
            copy.import_pages(page.pdf, [index])
            with closing(copy[0]) as flat:
                raw.FPDFPage_Flatten(flat, raw.FLAT_NORMALDISPLAY)
            read = stack.enter_context(closing(copy[0]))
        locator = Locator(page, stack.enter_context(closing(text_layer.open_layer(read))), document, spans)
        located = [locator.boxes(mark.spans) for mark in marks]
    icons = 0
    for number, (mark, boxes) in enumerate(zip(marks, located, strict=True)):
        name = f"{own_marks.TAG}-{index + 1}-{number + 1}"
        if boxes:
            _annotate(page, raw.FPDF_ANNOT_HIGHLIGHT, mark, name, boxes)
        elif mark.page == index + 1:
            left, top = (_ICON * 1.1 * (place + 0.5) for place in divmod(icons, _ICONS_IN_A_COLUMN))
            _annotate(page, raw.FPDF_ANNOT_TEXT, mark, name, [box_as_shown(page, left, top, left + _ICON, top + _ICON)])
            icons += 1


def _annotate(page: pdfium.PdfPage, kind: int, mark: Mark, name: str, boxes: list[Box]) -> None:
    annotation = raw.FPDFPage_CreateAnnot(page, kind)
    try:
        raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *mark.colour, 255)
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
        for box in boxes if kind == raw.FPDF_ANNOT_HIGHLIGHT else ():
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, _corners(box))
        whole = around(boxes)
        raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(whole.left, whole.top, whole.right, whole.bottom))
        for key, value in (b"NM", name), (b"T", own_marks.TAG), (b"Subj", mark.subject), (b"Contents", mark.note):
            raw.FPDFAnnot_SetStringValue(annotation, key, wide(value))
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _corners(box: Box) -> object:
    """The top edge of the line and then its bottom edge. Viewers round off the two ends."""
    left, bottom, right, top = box
    if top - bottom > 2 * (right - left):
        return raw.FS_QUADPOINTSF(right, top, right, bottom, left, top, left, bottom)
    return raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
