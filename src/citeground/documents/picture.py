"""Scans and photographs of pages. Each frame of a TIFF is a page."""

import warnings
from dataclasses import replace
from functools import partial
from io import BytesIO

from PIL import Image, ImageOps

from citeground.documents import limits, ocr
from citeground.model.document import Document
from citeground.model.errors import DocumentError

# Pillow would hand some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError)
_DARK = 170
_LEAST_INK = 0.0002  # Of the page, as for a PDF.


def read(data: bytes, source: str) -> Document:
    try:
        count = _count_pages(data, source)
        recognition = ocr.recognise([partial(_draw, data, index) for index in range(count)])
        texts = recognition.texts
        # The back of a sheet is blank, and so has nothing to miss.
        unread = [
            index + 1
            for index, text in enumerate(texts)
            if not text and (text is None or not any(texts) or _has_ink(data, index))
        ]
    except Image.DecompressionBombError as error:
        raise DocumentError(source, _too_large()) from error
    except _DAMAGE as error:
        raise DocumentError(source, "a corrupt or truncated picture; scan or save it again") from error
    starts = [0]
    for text in texts[:-1]:
        starts.append(starts[-1] + len(text or "") + 1)
    document = Document(
        text="\f".join(text or "" for text in texts),
        source=source,
        page_starts=tuple(starts),
        ocr_pages=tuple(number for number, text in enumerate(texts, 1) if text),
    )
    return replace(document, unreadable_pages=tuple(unread), unreadable_advice=recognition.advice if unread else "")


def _too_large() -> str:
    return f"over the limit of {limits.MAX_PIXELS:,} pixels a page; scan it at 300 dots an inch"


def _count_pages(data: bytes, source: str) -> int:
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as image:
        count = 0
        # Other formats' further frames are an animation or a thumbnail.
        while not count or (image.format == "TIFF" and _has_frame(image, count)):
            if image.width * image.height > limits.MAX_PIXELS:
                raise DocumentError(source, _too_large())
            count += 1
            limits.enforce(source, count, limits.MAX_PDF_PAGES, "pages")
        image.load()  # Fails if the file was cut short.
    return count


def _has_frame(image: Image.Image, index: int) -> bool:
    try:
        image.seek(index)
    except EOFError:
        return False
    return True


def _page(data: bytes, index: int) -> Image.Image:
    """Upright, in grey, and on white where it was transparent."""
    with Image.open(BytesIO(data), formats=_FORMATS) as image:
        image.seek(index)
        page = ImageOps.exif_transpose(image)
    if page.mode.startswith("I;16"):
        page = page.convert("I").point(lambda level: level * (1 / 256))
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    return page.convert("L")


def _has_ink(data: bytes, index: int) -> bool:
    levels = _page(data, index).histogram()
    return sum(levels[:_DARK]) > sum(levels) * _LEAST_INK


def _draw(data: bytes, index: int) -> bytes:
    file = BytesIO()
    _page(data, index).save(file, "PPM")
    return file.getvalue()
