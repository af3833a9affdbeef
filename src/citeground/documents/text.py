"""Plain text and Markdown. The text is the decoded file, unchanged, so that offsets point into it."""

import re

from citeground.documents import limits
from citeground.documents.decoding import decode
from citeground.model.document import Document


def read(data: bytes, source: str) -> Document:
    text = decode(data, source)
    if "\f" not in text:
        return Document(text=text, source=source)
    limits.enforce(source, text.count("\f"), limits.MAX_TEXT_PAGES, "pages")
    # Converters end the last page with a form feed too, and no page follows that one.
    starts = (feed.end() for feed in re.finditer("\f", text.rstrip()))
    return Document(text=text, source=source, page_starts=(0, *starts))
