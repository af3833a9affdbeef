"""Tell a report that citeground wrote from a document of the user's."""

import re
from pathlib import Path

from citeground.documents.limits import MAX_FILE_BYTES
from citeground.model.language import LANGUAGES, local, speaking
from citeground.reports.as_csv import COLUMNS
from citeground.reports.terminal import SIGNATURE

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
        text = path.read_text(encoding="utf-8")
    except (OSError, ValueError):
        return False
    return not text or bool(_OPENING.match(text)) or any(_is_signed(text, language) for language in LANGUAGES)


def _is_signed(text: str, language: str) -> bool:
    with speaking(language):
        return text.endswith(f"\n{local(SIGNATURE)}\n")
