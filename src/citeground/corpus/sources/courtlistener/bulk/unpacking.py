"""Read a bulk file's bytes, compressed or not."""

import bz2
import io
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from citeground.model.errors import CorpusError

_READ, _MOST_UNPACKED = 1 << 20, 1 << 23


class DamagedFile(CorpusError):
    """A file is not as its publisher wrote it."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}; download it again; nothing was imported")
        self.path = path


def chunks(path: Path) -> Generator[tuple[bytes, int], None, None]:
    """Each piece of the content, with how much of the file has been read by then.

    `bz2.open` would take a damaged stream after the first for the end of the file.
    """
    with path.open("rb") as file:
        if file.peek(3)[:3] != b"BZh":
            while data := file.read(_READ):
                yield data, file.tell()
            return
        stream = bz2.BZ2Decompressor()
        while True:
            if stream.eof:
                if not (data := stream.unused_data or file.read(_READ)):
                    return
                stream = bz2.BZ2Decompressor()
            elif not (data := file.read(_READ) if stream.needs_input else b"") and stream.needs_input:
                raise DamagedFile(path, "it is cut short")
            try:
                yield stream.decompress(data, _MOST_UNPACKED), file.tell()
            except OSError as error:
                raise DamagedFile(path, "its compressed data is damaged") from error


class ReadAhead(io.RawIOBase):
    """The content as a stream. Unpacking costs as much as parsing, so a second thread does it meanwhile."""

    def __init__(self, path: Path, advance: Callable[[int], object]) -> None:
        self._chunks, self._advance = chunks(path), advance
        self._thread = ThreadPoolExecutor(1)
        self._next = self._thread.submit(lambda: next(self._chunks, None))
        self._unread, self._position = memoryview(b""), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        while not self._unread:
            if not (chunk := self._next.result()):
                return 0
            self._next = self._thread.submit(lambda: next(self._chunks, None))
            self._advance(chunk[1] - self._position)
            self._unread, self._position = memoryview(chunk[0]), chunk[1]
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    def close(self) -> None:
        self._thread.shutdown()
        self._chunks.close()
        super().close()
