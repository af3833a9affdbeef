"""Refuses a PDF with a stream that inflates past the limit, since PDFium would hold all of it in memory."""

import re
import zlib
from collections.abc import Iterator

from citeground.documents import limits
from citeground.model.errors import DocumentError

_OPENING = re.compile(rb"stream(?<!endstream)[ \t]*(?:\r\n?|\n)")
_BEST_RATIO = 1032
"""Deflate can do no better, so the streams of an ordinary file are too short to need measuring."""
_STEP = 1 << 20
_MOST_LAYERS = 4
_STREAMS_AT_THE_LIMIT = 20
"""The measured streams may add up to this many, which bounds the time that measuring takes."""


def refuse_huge_streams(data: bytes, source: str) -> None:
    limit, total, end = limits.MAX_UNZIPPED_BYTES, 0, 0
    while (opening := _OPENING.search(data, end)) and (end := data.find(b"endstream", opening.end())) >= 0:
        stream = memoryview(data)[opening.end() : end]
        if len(stream) * _BEST_RATIO <= limit and not _is_deflated_twice(stream):
            continue
        sizes = [0] * _MOST_LAYERS
        for layer, size in _sizes(stream):
            sizes[layer] += size
            total += size
            if sizes[layer] > limit or total > _STREAMS_AT_THE_LIMIT * limit:
                cause = f"has content past the limit of {limit:,} bytes once inflated; print it to a new PDF"
                raise DocumentError(source, cause)


def _is_deflated_twice(stream: memoryview) -> bool:
    try:
        header = zlib.decompressobj().decompress(stream, 2)
    except zlib.error:
        return False
    return len(header) == 2 and header[0] & 0x0F == zlib.DEFLATED and int.from_bytes(header) % 31 == 0


def _sizes(stream: memoryview) -> Iterator[tuple[int, int]]:
    """The layer and the size of each piece that it inflates to. No more than a piece of each layer is held."""
    inflaters = [zlib.decompressobj() for _ in range(_MOST_LAYERS)]

    def feed(piece: bytes | memoryview, layer: int) -> Iterator[tuple[int, int]]:
        while layer < len(inflaters) and not inflaters[layer].eof:
            try:
                inflated = inflaters[layer].decompress(piece, _STEP)
            except zlib.error:
                del inflaters[layer:]  # The layer above was the last.
                return
            if not inflated:
                return
            piece = inflaters[layer].unconsumed_tail
            yield layer, len(inflated)
            yield from feed(inflated, layer + 1)

    for start in range(0, len(stream), _STEP):
        yield from feed(stream[start : start + _STEP], 0)
