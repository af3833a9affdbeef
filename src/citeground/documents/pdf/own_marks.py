"""Tells what citeground added to a PDF from the document itself, and takes it out. The caller holds PDFium's lock."""

import ctypes

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents.pdf.extras import annotations, string_of

TAG = "citeground"
"""It opens the name of each of our annotations, and marks each object on our summary pages."""


def page_without(pdf: pdfium.PdfDocument, index: int) -> pdfium.PdfPage | None:
    """The page without our marks; or None, and the page is deleted, where nothing else was on it."""
    page = pdf[index]
    if not _remove(page):
        return page
    page.close()
    pdf.del_page(index)
    return None


def _remove(page: pdfium.PdfPage) -> bool:
    """Returns whether the page was ours alone. What anyone else put on a summary page stays, and is read."""
    ours = [place for place, each in enumerate(annotations(page)) if string_of(each, b"NM").startswith(f"{TAG}-")]
    for place in reversed(ours):
        raw.FPDFPage_RemoveAnnot(page, place)
    if not is_summary(page):
        return False
    items = [raw.FPDFPage_GetObject(page, place) for place in range(raw.FPDFPage_CountObjects(page))]
    for item in filter(_is_tagged, items):
        raw.FPDFPage_RemoveObject(page, item)
        raw.FPDFPageObj_Destroy(item)
    page.gen_content()
    return not raw.FPDFPage_CountObjects(page) and not raw.FPDFPage_GetAnnotCount(page)


def is_summary(page: pdfium.PdfPage) -> bool:
    """A stamp is drawn over a page or under it, so that one end of the drawing is still ours."""
    count = raw.FPDFPage_CountObjects(page)
    return count > 0 and any(_is_tagged(raw.FPDFPage_GetObject(page, place)) for place in (0, count - 1))


def _is_tagged(item: object) -> bool:
    if raw.FPDFPageObj_CountMarks(item) != 1:
        return False
    name, size = ctypes.create_string_buffer(64), ctypes.c_ulong()
    wide = ctypes.cast(name, ctypes.POINTER(raw.FPDF_WCHAR))
    raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, 0), wide, len(name), size)
    return name.raw[: size.value] == f"{TAG}\0".encode("utf-16-le")
