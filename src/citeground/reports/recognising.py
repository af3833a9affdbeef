"""Tell a report that citeground wrote from a document of the user's."""

import re
from pathlib import Path

from citeground.documents.limits import MAX_FILE_BYTES
from citeground.documents.reading import content_of
from citeground.model.errors import DocumentError
from citeground.model.language import LANGUAGES, local, speaking
from citeground.reports.as_csv import COLUMNS
from citeground.reports.terminal import SIGNATURE

EXHIBIT_IDENTIFIER = "citeground-exhibit"
_OPENING = re.compile(
    rf"""\s* <!doctype[ ]html> .{{,100}} <meta[ ]name="generator"[ ]content="citeground">
    | \{{ \s* "schema_version": \s* \d+, \s* "documents":
    | \ufeff {",".join(COLUMNS[:3])},""",
    re.VERBOSE | re.DOTALL,
)


def is_report(path: Path) -> bool:
    """Whether the file is a report in any format, or is empty, as the text report of no document is."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return False
        if path.suffix.lower() == ".docx":
            return _holds(path, "docProps/core.xml", f">{EXHIBIT_IDENTIFIER}<")
        text = path.read_text(encoding="utf-8")
    except (OSError, ValueError):
        return False
    return not text or bool(_OPENING.match(text)) or any(_is_signed(text, language) for language in LANGUAGES)


def is_marked(path: Path) -> bool:
    """Whether the file is a copy of a document with our comments or our summary in it."""
    from citeground.documents.pdf import marking

    try:
        return _holds(path, "word/comments.xml", 'author="citeground"') or marking.is_marked(content_of(str(path)))
    except DocumentError:
        return False


def _holds(path: Path, part: str, words: str) -> bool:
    from zipfile import ZipFile

    from citeground.documents.package import DAMAGE

    try:
        with ZipFile(path) as package, package.open(part) as file:
            return words.encode() in file.read(MAX_FILE_BYTES)
    except (*DAMAGE, KeyError, OSError):
        return False


def _is_signed(text: str, language: str) -> bool:
    with speaking(language):
        return text.endswith(f"\n{local(SIGNATURE)}\n")
