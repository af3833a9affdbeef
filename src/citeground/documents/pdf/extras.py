"""What a PDF holds beside its pages: attached files and comments. The caller holds PDFium's lock."""

import ctypes
from collections.abc import Iterator

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from citeground.documents import limits
from citeground.documents.attachments import Attachment
from citeground.model.errors import DocumentError

# Their words are already in the page's text, or only describe a link, a field or a file.
_NO_COMMENTS = frozenset(
    {
        *(raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT),
        *(raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_FILEATTACHMENT),
    }
)


class Extras:
    """Gathered while the file is open, and read once it is closed."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.attachments: list[Attachment] = []
        self.comments: list[tuple[int, str]] = []
        """Each with the index of its page."""

    def take_attachments(self, pdf: pdfium.PdfDocument) -> None:
        for index in range(pdf.count_attachments()):
            self._attach(raw.FPDFDoc_GetAttachment(pdf, index))

    def take_annotations(self, page: pdfium.PdfPage, index: int) -> set[int]:
        """Returns the kinds that the page has."""
        kinds = set()
        for annotation in annotations(page):
            kinds.add(kind := raw.FPDFAnnot_GetSubtype(annotation))
            if kind == raw.FPDF_ANNOT_FILEATTACHMENT:
                self._attach(raw.FPDFAnnot_GetFileAttachment(annotation))
            elif kind not in _NO_COMMENTS and (words := string_of(annotation, b"Contents")):
                self.comments.append((index, words))
        return kinds

    def _attach(self, handle: object) -> None:
        limits.enforce(self.source, len(self.attachments) + 1, limits.MAX_ATTACHMENTS, "files")
        size = raw.FPDFAttachment_GetName(handle, None, 0)
        name = ctypes.create_string_buffer(size)
        raw.FPDFAttachment_GetName(handle, ctypes.cast(name, ctypes.POINTER(raw.FPDF_WCHAR)), size)
        content = self._content(handle)

        def load() -> bytes:
            if content is None:
                raise DocumentError(self.source, "damaged, or only linked to; check the file itself")
            return content

        self.attachments.append(Attachment(name.raw[:-2].decode("utf-16-le", "replace"), load))

    def _content(self, handle: object) -> bytes | None:
        size = ctypes.c_ulong()
        if not raw.FPDFAttachment_GetFile(handle, None, 0, size):
            return None
        limits.spend_unzipped(self.source, size.value)
        content = ctypes.create_string_buffer(size.value)
        raw.FPDFAttachment_GetFile(handle, content, size.value, size)
        return content.raw


def annotations(page: pdfium.PdfPage) -> Iterator[object]:
    for place in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, place)
        try:
            yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def string_of(annotation: object, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    words = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(words, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return "\n".join(words.raw[:-2].decode("utf-16-le", "replace").splitlines()).strip()
