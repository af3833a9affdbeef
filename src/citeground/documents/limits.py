"""How much is read before a file is refused. What a file holds counts against the file's own limits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from citeground.model.errors import DocumentError

ENCRYPTED = "encrypted; save a copy without the password"

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_CHARACTERS = 50_000_000
MAX_PDF_PAGES = 5_000
MAX_TEXT_PAGES = 100_000
MAX_PIXELS = 80_000_000
OCR_SECONDS_A_PAGE = 120
OCR_SECONDS_A_FILE = 900
MAX_UNZIPPED_BYTES = 500 * MEGABYTE
MAX_MARKUP_BYTES = 50 * MEGABYTE
"""For HTML and for each XML part of a DOCX or an ODT, whose trees take many times this much memory."""
MAX_ATTACHMENTS = 1_000
MAX_ZIP_ENTRIES = 50_000
MAX_MAIL_LINES = 3_000_000
MAX_MAIL_PARTS = 5_000
MAX_MAIL_NESTING = 30
MAX_DEPTH = 5


@dataclass(slots=True)
class _Spent:
    """By one file and all that it holds."""

    unzipped: int = 0
    characters: int = 0
    attachments: int = 0
    depth: int = 0
    ocr_began: float | None = None


_spent: ContextVar[_Spent | None] = ContextVar("spent", default=None)


def enforce(source: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise DocumentError(source, f"over the limit of {limit:,} {unit}; split it into smaller files")


@contextmanager
def one_file() -> Iterator[None]:
    """Start the count, unless this file lies inside another."""
    token = _spent.set(_so_far())
    try:
        yield
    finally:
        _spent.reset(token)


@contextmanager
def one_level_down(source: str, attachments: int) -> Iterator[None]:
    spent = _so_far()
    if spent.depth >= MAX_DEPTH:
        raise DocumentError(source, f"holds files past the limit of {MAX_DEPTH} levels deep; unpack it first")
    enforce(source, spent.attachments + attachments, MAX_ATTACHMENTS, "files")
    spent.attachments += attachments
    spent.depth += 1
    try:
        yield
    finally:
        spent.depth -= 1


def spend_unzipped(source: str, size: int) -> None:
    spent = _so_far()
    enforce(source, spent.unzipped + size, MAX_UNZIPPED_BYTES, "bytes once unzipped")
    spent.unzipped += size


def spend_characters(source: str, count: int) -> None:
    """Once over the limit, it stays over, so that the remaining files are refused unread."""
    spent = _so_far()
    spent.characters += count
    enforce(source, spent.characters, MAX_CHARACTERS, "characters")


def ocr_deadline() -> float:
    """On the clock of `time.monotonic`."""
    spent = _so_far()
    if spent.ocr_began is None:
        spent.ocr_began = time.monotonic()
    return spent.ocr_began + OCR_SECONDS_A_FILE


def _so_far() -> _Spent:
    return _spent.get() or _Spent()
