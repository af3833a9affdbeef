"""A memo as a file. A draft carries the mark, and a reviewed memo its certificate."""

import re
from dataclasses import dataclass

from citeground.model.errors import Conflict, Missing
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.review.access import note, open_memo
from citeground.service.review.export.as_docx import as_docx
from citeground.service.review.export.as_html import as_html
from citeground.service.review.export.paper import paper_of
from citeground.service.review.integrity import faults_of
from citeground.service.review.records import State

MEDIA_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
}


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    media_type: str
    content: bytes


def export(database: Database, user: User, id: str, number: int | None, format: str) -> Export:
    with database.writing() as connection:
        memo, version = open_memo(connection, user, id, number)
        is_reviewed = version.state == State.REVIEWED
        if format not in MEDIA_TYPES:
            raise Missing(f"a memo is exported as {', '.join(MEDIA_TYPES)}")
        if version.text is None:
            raise Conflict("this memo has no text yet")
        if format == "txt" and not is_reviewed:
            raise Conflict("bare text can carry no mark, so only a reviewed version is exported that way")
        if fault := next(faults_of(connection, memo, version), None):
            raise Conflict(f"this version was changed outside the service ({fault}); run citeground audit verify")
        note(connection, user.name, "exported", memo, version.number, format=format, reviewed=is_reviewed)
    paper = paper_of(memo, version)
    content = version.text.encode() if format == "txt" else as_docx(paper) if format == "docx" else as_html(paper)
    title = re.sub(r"\.(?:pdf|docx|rtf|html?|md|txt)$|[^\w .,()-]", "", paper.title, flags=re.IGNORECASE)[:80].strip(
        " ."
    )
    name = f"{'REVIEWED' if is_reviewed else 'AI DRAFT'} {title} v{version.number}.{format}"
    return Export(name, MEDIA_TYPES[format], content)
