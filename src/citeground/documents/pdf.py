"""PDF files."""

import threading
from itertools import accumulate

import pypdfium2 as pdfium

from citeground.model.document import Document
from citeground.model.errors import DocumentError

_PDFIUM = threading.Lock()


def read(data: bytes, source: str) -> Document:
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as pdf:
            texts = [page.get_textpage().get_text_range() for page in pdf]
    except pdfium.PdfiumError as error:
        raise DocumentError(source, "a corrupt, truncated or encrypted PDF; save a plain copy") from error
    texts = [text.replace("\r\n", "\n").replace("\ufffe", "-\n") for text in texts]
    starts = accumulate((len(text) + 1 for text in texts[:-1]), initial=0)
    unreadable = tuple(number for number, text in enumerate(texts, 1) if len(text) < 100)
    return Document(
        text="\f".join(texts), source=source, page_starts=tuple(starts), unreadable_pages=unreadable
    )
