"""Remember what was read from each download, by its content."""

import hashlib
import json
import time
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from citeground import settings
from citeground.corpus.supplied.downloads import Download, downloads_in, file_name, moved
from citeground.model.files import make_folder, replacing

_SECONDS_KEPT = 30 * 24 * 3600
_READERS = "documents", "jurisdictions", "corpus/supplied"


def remembered(data: bytes, source: str, day: date) -> list[Download]:
    """A cache that cannot be read or written only costs time."""
    name = file_name(source)
    entry = _folder() / f"{hashlib.sha256(data + f'{name} {_edition()}'.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        known = list(map(Download.from_fields, json.loads(entry.read_bytes())))
        entry.touch()
        return moved(known, name, source, day)
    read = downloads_in(data, source, day)
    # Tesseract may be installed before the next run.
    if not any(each.trouble for each in read):
        with suppress(OSError):
            make_folder(entry.parent)
            with replacing(entry) as file:
                file.write(json.dumps([each.as_fields() for each in moved(read, source, name, day)]).encode())
    return read


def forget_the_unused() -> None:
    with suppress(OSError):
        for entry in _folder().glob("*.json"):
            if entry.stat().st_mtime < time.time() - _SECONDS_KEPT:
                entry.unlink()


def _folder() -> Path:
    return settings.cache_folder() / "downloads"


@cache
def _edition() -> int:
    """It changes with the code that reads a file."""
    package = Path(__file__).parents[2]
    return max(path.stat().st_mtime_ns for part in _READERS for path in (package / part).rglob("*.py"))
