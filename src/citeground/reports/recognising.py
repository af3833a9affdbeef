"""Tell a report that citeground wrote from a document of the user's, and from one that they have since edited."""

import re
from hashlib import sha256
from io import BytesIO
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
_SEAL = b"citeground-sha256:"
_NO_DIGEST = b"0" * 64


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


def sealed(data: bytes) -> bytes:
    """A Word file or a PDF with its own digest in it, as a comment of the file format that no reader shows."""
    from zipfile import ZipFile

    if data.startswith(b"%PDF"):
        body, keyword, rest = data.rpartition(b"startxref")
        data = b"".join((body, b"%", _SEAL, _NO_DIGEST, b"\n", keyword, rest))
    else:
        file = BytesIO(data)
        with ZipFile(file, "a") as package:
            package.comment = _SEAL + _NO_DIGEST
        data = file.getvalue()
    return _with_its_digest(data)


def is_as_written(data: bytes) -> bool:
    """Whether these are the very bytes that `sealed` gave, and so hold no work of the user's that could be lost."""
    return _SEAL in data and _with_its_digest(data) == data


def _with_its_digest(data: bytes) -> bytes:
    before, _, after = data.rpartition(_SEAL)
    after = after[len(_NO_DIGEST) :]
    return b"".join((before, _SEAL, sha256(before + after).hexdigest().encode(), after))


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
