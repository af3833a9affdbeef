"""The formats that are files and not text: the checked document with our marks in it, and the exhibit."""

import os
from datetime import date
from enum import StrEnum
from hashlib import sha256

from citeground.documents.formats import tell_format
from citeground.documents.reading import content_of
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.report import Report
from citeground.reports.recognising import sealed


class FileFormat(StrEnum):
    DOCX = "docx"
    PDF = "pdf"
    EXHIBIT = "exhibit"

    @property
    def suffix(self) -> str:
        return ".pdf" if self is FileFormat.PDF else ".docx"


def render_file(report: Report, format: str, original: bytes | str | os.PathLike[str] | None = None) -> bytes:
    """The report as "exhibit"; or as "docx" or "pdf", which is the `original` (a path, or its bytes) with our marks.

    Raises `CitegroundError` unless the original is of that type, and is the very file that was checked.
    """
    if format not in tuple(FileFormat):
        raise CitegroundError(f"the format must be one of {', '.join(FileFormat)}; `render` gives the others")
    if format == FileFormat.EXHIBIT:
        from citeground.reports.as_exhibit import exhibit

        return sealed(exhibit(report, date.today()))
    if original is None:
        raise CitegroundError(f"a marked {format.upper()} file is made from the original; give its path or its bytes")
    source = "the original" if isinstance(original, bytes) else os.fspath(original)
    data = original if isinstance(original, bytes) else content_of(source)
    refuse_another_type(data, source, format)
    digest = sha256(data).hexdigest()
    own = next((each for each in report.documents if each.document.sha256 == digest), None)
    if not own:
        cause = "not a file whose own text was checked; it has changed since, or it only holds other files"
        raise DocumentError(source, cause)
    if format == FileFormat.DOCX:
        from citeground.reports.as_docx import marked_docx

        return sealed(marked_docx(data, own))
    from citeground.reports.as_pdf import marked_pdf

    inside = [each for each in report.documents if each.document.source.startswith(f"{own.document.source}/")]
    return sealed(marked_pdf(data, own, inside))


def refuse_another_type(data: bytes, source: str, format: str) -> None:
    if (found := tell_format(data, source)) != format:
        name = format.upper()
        marked = f"name the output .{found}" if found in tuple(FileFormat) else f"save it as {name} first"
        raise DocumentError(source, f"only a {name} file can be marked as one; {marked}, or ask for report.html")
