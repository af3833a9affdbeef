"""What a command says: its result on standard output or in a file, and its complaints on standard error."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TextIO

import click

from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder, refuse_to_overwrite, write_files
from citeground.reports.terminal import printable

FLAGGED, BAD_INPUT, UNCHECKED = 1, 2, 3
FORMAT_OF_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
MARKED_FORMAT_OF_SUFFIX = {".docx": "docx", ".pdf": "pdf"}
_WIDEST = 110
_TERMINAL_CODE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")


def complain(message: str) -> None:
    try:
        print(f"citeground: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        abandon_if_stuck(sys.stderr)


def line_width(is_terminal: bool) -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST) if is_terminal else _WIDEST


def check_output(output: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse an output that would destroy an input or has nowhere to go, before the work is done."""
    refuse_to_overwrite(output, inputs)
    if not os.path.isdir(output.parent):  # noqa: PTH112 - never raises
        raise CitegroundError(f"{output}: cannot be written (there is no such folder)")


def write_result(text: str, output: Path | None = None, *, is_coloured: bool = False) -> None:
    """Always in UTF-8, whatever the locale. Coloured text has already had the document's own control codes removed."""
    data = _encoded(text if is_coloured else _without_terminal_codes(text))
    if output:
        write_files({output: data})
        return
    try:
        click.echo(data.decode("utf-8"), nl=False)
    except OSError as error:
        abandon_if_stuck(sys.stdout)
        # A reader such as `head` has all that it wants, and the exit status should still be the command's own.
        if not isinstance(error, BrokenPipeError):
            raise CitegroundError(f"standard output cannot be written ({error.strerror})") from error


def write_results(texts: Mapping[str, str], folder: Path) -> None:
    """Write several files by name: all of them, or none."""
    prepare_folder(folder)
    write_files({folder / name: _encoded(_without_terminal_codes(text)) for name, text in texts.items()})


def prepare_folder(folder: Path) -> None:
    try:
        make_folder(folder)
    except OSError as error:
        raise CitegroundError(f"{folder}: cannot be made ({error.strerror})") from error


def abandon_if_stuck(stream: TextIO) -> None:
    """Otherwise Python would try the unwritten text again on its way out, and fail with a status of its own."""
    try:
        stream.flush()
    except OSError:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _without_terminal_codes(text: str) -> str:
    """They are spelt as JSON spells them, so that JSON loses nothing and any other format shows them harmlessly."""
    return _TERMINAL_CODE.sub(lambda code: f"\\u{ord(code.group()):04x}", text)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", errors="backslashreplace")
