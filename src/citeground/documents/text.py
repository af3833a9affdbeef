"""Plain text and Markdown. The text is the decoded file, unchanged, so that offsets point into it."""

from citeground.documents import limits
from citeground.documents.decoding import decode
from citeground.model.document import Document


def read(data: bytes, source: str) -> Document:
    text = decode(data, source)
    limits.enforce(source, text.count("\f"), limits.MAX_TEXT_PAGES, "pages")
    return Document.from_text(text, source)
