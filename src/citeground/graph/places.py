"""A file or folder on any file system that fsspec knows."""

import os
import posixpath
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from fsspec.core import url_to_fs
from fsspec.implementations.local import LocalFileSystem

from citeground.model import files
from citeground.model.errors import GraphError

UNFINISHED = ".unfinished"


@dataclass(frozen=True, slots=True)
class Place:
    """It can be sent to a worker."""

    fs: Any
    path: str

    @classmethod
    def at(cls, location: str | os.PathLike[str]) -> Self:
        try:
            fs, path = url_to_fs(os.fspath(location))
        except (ImportError, ValueError, OSError) as error:
            raise GraphError(f"{location}: cannot be opened ({error})") from error
        return cls(fs, path)

    @property
    def is_local(self) -> bool:
        return isinstance(self.fs, LocalFileSystem)

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def parent(self) -> "Place":
        return Place(self.fs, posixpath.dirname(self.path))

    def __truediv__(self, name: str) -> "Place":
        return Place(self.fs, posixpath.join(self.path, name))

    def __str__(self) -> str:
        return self.path if self.is_local else str(self.fs.unstrip_protocol(self.path))

    def exists(self) -> bool:
        return bool(self.fs.exists(self.path))

    def open(self) -> IO[bytes]:
        file: IO[bytes] = open(self.path, "rb") if self.is_local else self.fs.open(self.path)  # noqa: PTH123, SIM115
        return file

    def listing(self) -> list[tuple["Place", dict[str, Any]]]:
        """What a folder holds, by name, with fsspec's details. A folder that is not there holds nothing."""
        try:
            held = self.fs.ls(self.path, detail=True)
        except (FileNotFoundError, NotADirectoryError):
            return []
        named = sorted(((details["name"].rstrip("/"), details) for details in held), key=lambda pair: pair[0])
        return [(Place(self.fs, path), details) for path, details in named if path.strip("/") != self.path.strip("/")]

    def make_folder(self) -> None:
        if self.is_local:
            files.make_folder(Path(self.path))
        else:
            self.fs.makedirs(self.path, exist_ok=True)

    @contextmanager
    def replacing(self) -> Iterator[IO[bytes]]:
        """A reader sees all that is written, or none of it. On a local disk, only its owner may read it."""
        self.parent.make_folder()
        with files.replacing(Path(self.path)) if self.is_local else self._replacing_elsewhere() as file:
            yield file

    @contextmanager
    def _replacing_elsewhere(self) -> Iterator[IO[bytes]]:
        draft = self.parent / f".{self.name}.{uuid.uuid4().hex[:8]}{UNFINISHED}"
        try:
            with self.fs.open(draft.path, "wb") as file:
                yield file
            self.fs.mv(draft.path, self.path)
        except BaseException:
            draft.remove()
            raise

    def write(self, data: bytes) -> None:
        with self.replacing() as file:
            file.write(data)

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            self.fs.rm_file(self.path)


def stamp(details: dict[str, Any]) -> str:
    """What differs once a file has changed. Each file system has its own words for it."""
    return repr([details.get(name) for name in ("name", "size", "mtime", "ETag", "etag", "modify", "CRC", "created")])


def cause_of(error: OSError) -> str:
    return error.strerror or str(error) or type(error).__name__
