"""Download a file of gigabytes, going on from where an earlier run stopped."""

import hashlib
from pathlib import Path
from typing import Protocol

import httpx

from citeground.corpus.sources.publisher import Publisher
from citeground.model.errors import SourceError
from citeground.model.files import make_folder
from citeground.model.progress import Progress


class Published(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def path(self) -> str: ...
    @property
    def size(self) -> int: ...
    @property
    def etag(self) -> str | None: ...


def place_for(file: Published, downloads: Path) -> Path:
    """A file that is published again under the same name must not be joined to the start of the old one."""
    version = hashlib.sha256(f"{file.name} {file.size} {file.etag}".encode()).hexdigest()[:8]
    return downloads / version / file.name


def bytes_held(file: Published, path: Path) -> int:
    size = path.stat().st_size if path.is_file() else 0
    return size if size <= file.size else 0


def complete(publisher: Publisher, file: Published, path: Path, progress: Progress) -> None:
    """A connection that breaks is made again, for as long as each one gains something."""
    while (held := bytes_held(file, path)) < file.size:
        try:
            _receive(publisher, file, path, held, progress)
            failure = SourceError(f"{publisher.title}: {file.name} is shorter than it is listed")
        except SourceError as error:
            failure = error
        if bytes_held(file, path) <= held:
            raise SourceError(f"{failure}; the next fetch goes on from here") from failure


def _receive(publisher: Publisher, file: Published, path: Path, held: int, progress: Progress) -> None:
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    with publisher.stream("GET", file.path, headers=headers) as response:
        if response is None:
            raise SourceError(f"{publisher.title}: {file.name} is listed, but is not there")
        if file.etag and response.headers.get("ETag", file.etag) != file.etag:
            raise SourceError(f"{publisher.title}: {file.name} has been replaced since it was listed")
        # A mirror may ignore the range, and send the whole file.
        position = held if response.status_code == httpx.codes.PARTIAL_CONTENT else 0
        if position and not response.headers.get("Content-Range", "").startswith(f"bytes {held}-"):
            raise SourceError(f"{publisher.title}: it sent another part of {file.name} than was asked for")
        make_folder(path.parent)
        path.touch(mode=0o600)
        # Each byte goes to its own place, so two fetches at once write the same file.
        with path.open("r+b") as target:
            if path.stat().st_size > file.size:
                target.truncate(0)
            target.seek(position)
            for chunk in response.iter_raw():
                position += target.write(chunk)
                target.flush()
                if position > file.size:
                    raise SourceError(f"{publisher.title}: {file.name} is longer than it is listed")
                if position > held:
                    progress.advance(min(len(chunk), position - held))
