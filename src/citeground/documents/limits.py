"""How much is read before a file is refused."""

from citeground.model.errors import DocumentError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_CHARACTERS = 50_000_000
MAX_PDF_PAGES = 5_000
MAX_TEXT_PAGES = 100_000
OCR_SECONDS_A_PAGE = 120
OCR_SECONDS_A_FILE = 900
MAX_UNZIPPED_BYTES = 500 * MEGABYTE
MAX_MARKUP_BYTES = 50 * MEGABYTE
"""For HTML and for each XML part of a DOCX, whose trees take many times this much memory."""


def enforce(source: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise DocumentError(source, f"over the limit of {limit:,} {unit}; split it into smaller files")
