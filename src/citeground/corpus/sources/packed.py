"""Open a file that may be compressed."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from citeground.model.errors import CorpusError

_DAMAGE = (EOFError, gzip.BadGzipFile, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


def patterns(*suffixes: str) -> list[str]:
    """The names of such files, compressed or not."""
    return [f"*{suffix}{packing}" for suffix in suffixes for packing in ("", ".gz", ".xz")]


@contextmanager
def unpacked(path: Path, advance: Callable[[int], object]) -> Iterator[IO[bytes]]:
    """Goes by the first bytes, since a browser may unpack a download and keep its name."""
    with reporting_damage(path), path.open("rb") as file:
        start = file.peek()
        if start.startswith(b"\x1f\x8b"):
            with gzip.open(file) as inner:
                yield cast(IO[bytes], inner)
        elif start.startswith(b"\xfd7zXZ"):
            with lzma.open(file) as unsqueezed:
                yield unsqueezed
        else:
            yield file
    advance(path.stat().st_size)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise CorpusError(f"{path}: is damaged or cut short ({error}); nothing was imported") from error
