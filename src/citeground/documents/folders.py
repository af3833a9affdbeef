"""List the files of a folder."""

import os
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from citeground.documents.formats import is_hidden
from citeground.model.errors import DocumentError


def files_under(folder: Path) -> list[str]:
    """Every file, of whatever type, and each folder that cannot be entered: to read it then names the cause."""
    if not os.path.isdir(folder):  # noqa: PTH112 - never raises
        return []
    found: list[Path] = []
    refusals: list[OSError] = []
    entered: set[str] = set()
    for parent, folders, files in os.walk(folder, onerror=refusals.append, followlinks=True):
        if (real := os.path.realpath(parent)) in entered:
            folders.clear()  # A link has led back to it.
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden([name]))
        found += (Path(parent, name) for name in files if not is_hidden([name]))
    return list(map(str, sorted([*found, *(Path(refusal.filename) for refusal in refusals)])))


def refuse_a_stream(name: str) -> None:
    """For a file that was found in a folder."""
    try:
        mode = Path(name).stat().st_mode
    except OSError:
        return
    if not (S_ISREG(mode) or S_ISDIR(mode)):
        raise DocumentError(name, "a pipe or a device, which may never end; name it by itself to read it")
