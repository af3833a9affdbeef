"""Look at what is on the disk, as someone who got hold of it would."""

import os
import re
import stat
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

_NOBODY = 65534


def files_with(word, folder):
    """The files in which it can still be read, as bytes, in Parquet, or in any deflated stretch, live or not."""
    # A full-text index leaves out the letters that a word shares with the one before it.
    needle = word.lower()[3:-1]
    return [str(path) for path in Path(folder).rglob("*") if path.is_file() and needle in _readable(path).lower()]


def _readable(path):
    data = path.read_bytes()
    found = [data]
    if data.startswith(b"PAR1"):
        from pyarrow.parquet import ParquetFile

        found.append(str(ParquetFile(path).read().to_pylist()).encode())
    for start in re.finditer(rb"\x78[\x5e\x9c]", data):
        with suppress(zlib.error):
            found.append(zlib.decompressobj().decompress(data[start.start() : start.start() + 4096]))
    return b" ".join(found).decode(errors="replace")


def open_to_others(path):
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    return [str(each) for each in (Path(path), *Path(path).rglob("*")) if stat.S_IMODE(each.stat().st_mode) & 0o077]


@contextmanager
def forbidden(path):
    """The file or folder may not be read. Root may read anything, so it goes by another user id meanwhile.

    That user may not be able to read the package either, so run the same code once before, to have it imported.
    """
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    mode, is_root = path.stat().st_mode, os.geteuid() == 0
    path.chmod(0)
    try:
        if is_root:
            os.seteuid(_NOBODY)
        yield
    finally:
        if is_root:
            os.seteuid(0)
        path.chmod(mode)
