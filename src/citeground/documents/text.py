"""Plain text and Markdown. The text is the decoded file, character for character, so that offsets point into it."""

from citeground.documents import limits
from citeground.documents.decoding import decode
from citeground.model.document import Document


def read(data: bytes, source: str, charset: str | None = None) -> Document:
    # Word's codes for its no-break and optional hyphens, without which § 2000e-2 would be read as § 2000e.
    text = decode(data, source, charset).replace("\x1e", "\u2011").replace("\x1f", "\xad")
    limits.enforce(source, text.rstrip().count("\f") + 1, limits.MAX_TEXT_PAGES, "pages")
    return Document.from_text(text, source)
