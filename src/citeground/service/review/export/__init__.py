"""A memo as a file. A draft carries the mark, and a reviewed memo has a certificate."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from sqlalchemy import Connection

from citeground.documents import SUFFIXES
from citeground.documents.docx.banners import on_every_page
from citeground.guard.messages import language_of
from citeground.model.errors import Conflict, Forbidden, Missing
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.review.access import note, open_memo
from citeground.service.review.export.as_docx import as_docx
from citeground.service.review.export.as_html import as_html
from citeground.service.review.export.paper import bare_text, mark_in, paper_of
from citeground.service.review.integrity import faults_of
from citeground.service.review.records import KeptFile, Memo, State, Version
from citeground.service.review.uploads import kept_file

MEDIA_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    # A browser must save an uploaded file, and never show it as a page of ours.
    "file": "application/octet-stream",
}
_WRITERS = {"docx": as_docx, "html": as_html}
_SUFFIXES_OF = {"docx": (".docx", ".docm", ".dotx"), "pdf": (".pdf",), "odt": (".odt",), "rtf": (".rtf",)}


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    media_type: str
    content: bytes


def export(database: Database, user: User, id: str, number: int | None, format: str) -> Export:
    """The format "file" is the uploaded file with its corrections, as "docx" is too for a Word file."""
    with database.writing() as connection:
        memo, version = _open_sound(connection, user, id, number)
        is_reviewed = version.state == State.REVIEWED
        if format not in MEDIA_TYPES:
            raise Missing(f"a memo is exported as {', '.join(MEDIA_TYPES)}")
        if format == "txt" and not is_reviewed:
            raise Conflict("bare text can carry no mark, so only a reviewed version is exported that way")
        own = _file_to_export(version, format)
        data = own and _content(connection, memo, own.hash)
        note(connection, user.name, "exported", memo, version.number, format=format, reviewed=is_reviewed)
    name = f"{'REVIEWED' if is_reviewed else 'AI DRAFT'} {_title(memo, version)}"
    if own and data:
        mark = mark_in(language_of(version.text or ""))
        return _as_uploaded(own, name, data if is_reviewed else on_every_page(data, mark))
    content = bare_text(version).encode() if format == "txt" else _WRITERS[format](paper_of(memo, version))
    return Export(f"{name}.{format}", MEDIA_TYPES[format], content)


def export_certificate(database: Database, user: User, id: str, number: int | None, format: str) -> Export:
    with database.writing() as connection:
        memo, version = _open_sound(connection, user, id, number)
        if format not in _WRITERS:
            raise Missing(f"a certificate is exported as {' or '.join(_WRITERS)}")
        if version.state != State.REVIEWED:
            raise Conflict("only a reviewed version has a certificate")
        note(connection, user.name, "certificate-exported", memo, version.number, format=format)
    content = _WRITERS[format](replace(paper_of(memo, version), notes=[], paragraphs=[]))
    return Export(f"CERTIFICATE {_title(memo, version)}.{format}", MEDIA_TYPES[format], content)


def export_original(database: Database, user: User, id: str, number: int | None) -> Export:
    """The upload from which the version descends, byte for byte."""
    with database.writing() as connection:
        memo, version = _open_sound(connection, user, id, number)
        if not (kept := version.kept):
            raise Conflict("no uploaded file is kept for this version")
        if not (user.is_attorney or user.name == kept.uploader):
            raise Forbidden("the original has no draft's mark, so it is only for an attorney or whoever uploaded it")
        data = _content(connection, memo, kept.upload_hash)
        note(connection, user.name, "original-downloaded", memo, version.number)
    return _as_uploaded(kept, _plain(kept.name), data)


def _open_sound(connection: Connection, user: User, id: str, number: int | None) -> tuple[Memo, Version]:
    memo, version = open_memo(connection, user, id, number)
    if version.text is None:
        raise Conflict("this version has no text yet")
    if fault := next(faults_of(connection, memo, version), None):
        raise Conflict(f"this version was changed outside the service ({fault}); run citeground audit verify")
    return memo, version


def _file_to_export(version: Version, format: str) -> KeptFile | None:
    """None where the export is made from the text."""
    kept, own = version.kept, version.own_file
    if format != "file" and not (format == "docx" and kept and kept.format == "docx"):
        return None
    if kept and not own and version.state == State.CHECKING:
        raise Conflict("this version is still being checked; export it when that has ended")
    if format == "docx":
        return own
    if not kept:
        raise Conflict("no uploaded file is kept for this version; export its text as docx or html")
    if not own:
        raise Conflict(
            "the uploaded file lacks this version's changes; make them in the file, and upload it as the next version"
        )
    if own.format != "docx" and version.state != State.REVIEWED:
        raise Conflict("only a Word file can carry a draft's mark; until it is reviewed, export docx or html")
    return own


def _content(connection: Connection, memo: Memo, hash: str) -> bytes:
    if not (found := kept_file(connection, memo, hash)):
        raise Missing("this memo has no such file")
    return found[1]


def _as_uploaded(kept: KeptFile, stem: str, content: bytes) -> Export:
    """Its suffix is the upload's, unless that belied the content."""
    given = PurePosixPath(kept.name).suffix.lower()
    fitting = _SUFFIXES_OF.get(kept.format)
    suffix = given if given in (fitting or SUFFIXES) else fitting[0] if fitting else ""
    media_type = {".docx": MEDIA_TYPES["docx"], ".pdf": "application/pdf"}.get(suffix, MEDIA_TYPES["file"])
    return Export(stem + suffix, media_type, content)


def _title(memo: Memo, version: Version) -> str:
    return f"{_plain(version.certificate['title'] if version.certificate else memo.title)} v{version.number}"


def _plain(title: str) -> str:
    """As a file's name, without its suffix."""
    stem, dot, suffix = title.rpartition(".")
    return re.sub(r"[^\w .,()-]", "", stem if dot and f".{suffix.lower()}" in SUFFIXES else title)[:80].strip(" .")
