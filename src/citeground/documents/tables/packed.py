"""Open a file that may be compressed."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from citeground.model.errors import TableError

_DAMAGE = (EOFError, gzip.BadGzipFile, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


def patterns(*suffixes: str) -> list[str]:
    """The names of such files, compressed or not."""
    return [f"*{suffix}{packing}" for suffix in suffixes for packing in ("", ".gz", ".xz")]


@contextmanager
def unpacked(path: Path, advance: Callable[[int], object] = lambda _: None) -> Iterator[IO[bytes]]:
    with path.open("rb") as file, unpacking(file, str(path)) as inner:
        yield inner
    advance(path.stat().st_size)


@contextmanager
def unpacking(file: IO[bytes], source: str) -> Iterator[IO[bytes]]:
    """Goes by the first bytes, since a browser may unpack a download and keep its name."""
    start = first_bytes(file)
    with reporting_damage(source):
        if start.startswith(b"\x1f\x8b"):
            with gzip.open(file) as inner:
                yield cast(IO[bytes], inner)
        elif start.startswith(b"\xfd7zXZ"):
            with lzma.open(file) as unsqueezed:
                yield unsqueezed
        else:
            yield file


def first_bytes(file: IO[bytes]) -> bytes:
    start = file.read(8)
    file.seek(0)
    return start


@contextmanager
def reporting_damage(source: Path | str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise TableError(f"{source}: is damaged or cut short ({error})") from error
