"""Reads a PDF page by page, and decides which pages need OCR."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import accumulate

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents import limits
from citeground.documents.attachments import with_attachments
from citeground.documents.flow import with_asides
from citeground.documents.limits import ENCRYPTED
from citeground.documents.pdf import drawing, footnotes, own_marks, text_layer
from citeground.documents.pdf.extras import Extras
from citeground.documents.pdf.inflating import refuse_huge_streams
from citeground.documents.pdf.text_layer import is_garbled
from citeground.model.document import Document, ScannedWord
from citeground.model.errors import DocumentError

# PDFium may not be entered by two threads at once, even for different files. Its objects are closed
# under the lock too, or the garbage collector would close them from any thread.
PDFIUM = threading.Lock()

_CORRUPT = "a corrupt or truncated PDF; save or download it again"
_LONGEST_STAMPS = 400  # Characters that courts' stamps, Bates numbers and margin line numbers add up to.
_SMALL_PICTURE = 0.1  # Of the page: a signature, a seal or a logo.
_LARGE_PICTURE = 0.25
_WHOLE_PAGE = 0.8
_SEGMENTS_IN_A_LINE = 300
_SEGMENTS_IN_A_PARAGRAPH = 5_000
TYPED_IN = frozenset({raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT})


class _Kind(Enum):
    TEXT = auto()
    RECOGNISED = auto()
    """A scan that came with the text of an earlier OCR."""
    ILLUSTRATED = auto()
    """Text beside a picture that may hold more, and that OCR has yet to look at."""
    UNREADABLE = auto()
    """A scan, or a page that PDFium cannot load."""
    GARBLED = auto()


_UNREAD = (_Kind.UNREADABLE, _Kind.GARBLED)


@dataclass(slots=True)
class _Page:
    text: str
    kind: _Kind
    can_be_drawn: bool = True
    notes: Sequence[footnotes.PageNote] = ()
    words: Sequence[ScannedWord] = ()
    """What OCR read, with offsets into the text that it added at the end."""


def read(data: bytes, source: str) -> Document:
    pdf = open_pdf(data, source)
    extras = Extras(source)
    try:
        with PDFIUM:
            extras.take_attachments(pdf)
        pages = _read_pages(pdf, source, extras)
        advice = _recognise(pdf, pages)
    except pdfium.PdfiumError as error:
        raise DocumentError(source, _CORRUPT) from error
    finally:
        with PDFIUM:
            pdf.close()
    text, notes = footnotes.append([(page.text, page.notes) for page in pages])
    starts = tuple(accumulate((len(page.text) + 1 for page in pages[:-1]), initial=0))
    document = Document(
        text=text,
        source=source,
        page_starts=starts,
        footnotes=notes,
        unreadable_pages=_unreadable(pages),
        unreadable_advice=advice if _numbers(pages, *_UNREAD, _Kind.ILLUSTRATED) else "",
        ocr_pages=_numbers(pages, _Kind.RECOGNISED),
        scanned_words=tuple(_scanned_words(pages, starts)),
    )
    comments = (("comment", words, document.page_starts[index]) for index, words in extras.comments)
    return with_attachments(with_asides(document, comments), extras.attachments)


def _scanned_words(pages: list[_Page], starts: Sequence[int]) -> Iterator[ScannedWord]:
    for page, start in zip(pages, starts, strict=True):
        if page.words:
            shift = start + len(page.text) - page.words[-1].end
            yield from (ScannedWord(word.start + shift, word.end + shift, word.box) for word in page.words)


def _numbers(pages: list[_Page], *kinds: _Kind) -> tuple[int, ...]:
    return tuple(number for number, page in enumerate(pages, 1) if page.kind in kinds)


def _unreadable(pages: list[_Page]) -> tuple[int, ...]:
    unread = _numbers(pages, *_UNREAD)
    partly_read = _numbers(pages, _Kind.ILLUSTRATED)
    # To list every page is to say that nothing was read. That is so of a scan with blank backs,
    # and not so of a letter on a picture of a letterhead.
    if unread and all(page.kind in _UNREAD or not page.text.strip() for page in pages):
        return tuple(range(1, len(pages) + 1))
    return unread if len(unread + partly_read) == len(pages) else tuple(sorted(unread + partly_read))


def open_pdf(data: bytes, source: str) -> pdfium.PdfDocument:
    # PDFium mends a cut-off file without a word, and what was cut off would pass unchecked.
    end = data.rfind(b"%%EOF")
    if end < 0 or b"endobj" in data[end:]:
        raise DocumentError(source, _CORRUPT)
    refuse_huge_streams(data, source)
    try:
        with PDFIUM:
            return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise DocumentError(source, ENCRYPTED) from error
        raise DocumentError(source, _CORRUPT) from error


def _read_pages(pdf: pdfium.PdfDocument, source: str, extras: Extras) -> list[_Page]:
    with PDFIUM:
        count = len(pdf)
        is_xfa_form = pdf.get_formtype() == raw.FORMTYPE_XFA_FULL
    limits.enforce(source, count, limits.MAX_PDF_PAGES, "pages")
    if is_xfa_form:
        raise DocumentError(source, "an XFA form, whose text only Adobe Reader shows; print it to PDF there")
    pages: list[_Page] = []
    length = 0
    for _ in range(count):
        try:
            with PDFIUM:
                if (page := _load(pdf, len(pages), extras)) is None:
                    continue
                with closing(page):
                    pages.append(_read_page(page, pages[-1].notes[-1] if pages and pages[-1].notes else None))
        except pdfium.PdfiumError:
            pages.append(_Page("", _Kind.UNREADABLE, can_be_drawn=False))
        length += len(pages[-1].text) + sum(len(note.text) for note in pages[-1].notes)
        limits.enforce(source, length, limits.MAX_CHARACTERS, "characters")
    if count and not pages:
        raise DocumentError(source, "holds only the summary of an earlier check; check the document itself")
    if not any(page.can_be_drawn for page in pages):
        raise DocumentError(source, _CORRUPT)
    return pages


def _load(pdf: pdfium.PdfDocument, index: int, extras: Extras) -> pdfium.PdfPage | None:
    """The page, with what was typed into its form fields and text boxes made part of it.

    A summary of ours is deleted instead, and the next page takes its index.
    """
    if (page := own_marks.page_without(pdf, index)) is None:
        return None
    if extras.take_annotations(page, index).isdisjoint(TYPED_IN):
        return page
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return pdf[index]


def _read_page(page: pdfium.PdfPage, last_note: footnotes.PageNote | None) -> _Page:
    contents = drawing.survey(page)
    with closing(text_layer.open_layer(page)) as layer:
        text, notes = footnotes.split(layer, contents.rules, page.get_height(), last_note)
        whole = "\n".join([text, *(note.text for note in notes)])
        if is_garbled(whole, is_unmapped=text_layer.is_unmapped(layer)):
            return _Page(whole, _Kind.GARBLED)
    return _Page(text, _kind_of(page, contents, len("".join(whole.split()))), notes=notes)


def _kind_of(page: pdfium.PdfPage, contents: drawing.Contents, length: int) -> _Kind:
    if contents.picture_share >= _WHOLE_PAGE and contents.invisible_texts > contents.visible_texts:
        return _Kind.RECOGNISED
    if length > _LONGEST_STAMPS:
        if contents.picture_share >= _WHOLE_PAGE and contents.invisible_texts:
            return _Kind.RECOGNISED
        kind = _Kind.ILLUSTRATED
        is_drawn = contents.picture_share >= _LARGE_PICTURE or contents.path_segments >= _SEGMENTS_IN_A_PARAGRAPH
    else:
        kind = _Kind.UNREADABLE
        least_share = _SMALL_PICTURE if length > _LONGEST_STAMPS / 4 else _SMALL_PICTURE / 4
        is_drawn = contents.picture_share >= least_share or contents.path_segments >= _SEGMENTS_IN_A_LINE
    if is_drawn:
        drawing.hide_text(page)
        if drawing.has_ink(page):
            return kind
    return _Kind.TEXT


def _recognise(pdf: pdfium.PdfDocument, pages: list[_Page]) -> str:
    """Add what OCR can read to the pages that need it, and return advice on the others."""
    wanted = _numbers(pages, *_UNREAD, _Kind.ILLUSTRATED)
    drawn = {number - 1: pages[number - 1] for number in wanted if pages[number - 1].can_be_drawn}
    if not drawn:
        return "Those pages are damaged, so save or download the file again."
    from citeground.documents import ocr  # Most files never need subprocesses or threads.

    recognition = ocr.recognise([partial(_draw, pdf, index, page.kind) for index, page in drawn.items()])
    for place, (page, text) in enumerate(zip(drawn.values(), recognition.texts, strict=True)):
        if page.kind is _Kind.ILLUSTRATED and text is not None and not ocr.is_prose(text):
            page.kind = _Kind.TEXT
        elif text:
            page.text = text if page.kind is _Kind.GARBLED else f"{page.text}\n{text}".lstrip()
            page.kind, page.words = _Kind.RECOGNISED, recognition.words[place]
    return recognition.advice


def _draw(pdf: pdfium.PdfDocument, index: int, kind: _Kind) -> bytes:
    with PDFIUM, closing(pdf[index]) as page:
        if kind is not _Kind.GARBLED:
            drawing.hide_text(page)
        return drawing.picture_for_ocr(page)
