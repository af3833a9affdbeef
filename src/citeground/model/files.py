"""Write files that hold users' documents: privately, whole or not at all, and never over an input."""

import errno
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from citeground.model.errors import CitegroundError

_SQLITE = b"SQLite format 3\0"
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def make_folder(path: Path) -> None:
    """Each folder that this has to make is open to its owner alone."""
    for folder in reversed([path, *path.parents]):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)


def private(name: str, flags: int) -> int:
    """An `opener` for `open`: a file that it creates can be read by its owner alone."""
    return os.open(name, flags, 0o600)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the place of `path` only once it is whole. A device or a pipe is written directly."""
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:
            yield stream
        return
    real = Path(os.path.realpath(path))
    if real.exists() and not os.access(real, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    descriptor, draft = tempfile.mkstemp(prefix=".citeground-", suffix=".unfinished", dir=real.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(real)
    except BaseException:
        with suppress(OSError):
            Path(draft).unlink()
        raise


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write files that belong together. None takes its place until there has been room for all."""
    path = None
    try:
        with ExitStack() as drafts:
            for path, content in contents.items():
                file = drafts.enter_context(replacing(path))
                file.write(content)
                file.flush()
    except OSError as error:
        raise CitegroundError(f"{path}: cannot be written ({error.strerror})") from error


def refuse_to_overwrite(output: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Raise if `output` is one of the inputs under any name, is held in one that is a folder, or is a database.

    Call it before opening a database, since closing a file drops the process's locks on it.
    """
    real = Path(os.path.realpath(output))
    databases = {real, *(Path(str(real).removesuffix(ending)) for ending in _SQLITE_SIDE_FILES)}
    if any(map(_is_a_database, databases)):
        raise CitegroundError(f"{output}: belongs to a database, and is not overwritten; name another file")
    if not os.path.isfile(real):  # noqa: PTH113 - never raises
        return
    for each in inputs:
        with suppress(OSError, ValueError):
            if any(place.samefile(each) for place in (real, *real.parents)):
                raise CitegroundError(f"{output}: is one of the inputs, and is not overwritten; name another file")


def _is_a_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False
