"""Zip archives: each file in one is a document of its own. Nothing is ever written to the disk."""

from functools import partial
from zipfile import ZipInfo

from citeground.documents.attachments import Attachment, with_attachments
from citeground.documents.formats import is_hidden
from citeground.documents.package import DAMAGE, open_archive, unzip
from citeground.model.document import Document
from citeground.model.errors import DocumentError


def read(data: bytes, source: str) -> Document:
    try:
        archive = open_archive(data, source)
    except DAMAGE as error:
        raise DocumentError(source, "a corrupt or truncated zip archive; save or download it again") from error

    def load(member: ZipInfo) -> bytes:
        try:
            return unzip(archive, member, source)
        except DAMAGE as error:
            cause = "damaged, or packed by a method other than Deflate; unpack the archive and check the file"
            raise DocumentError(source, cause) from error

    named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
    files = [
        Attachment(name, partial(load, member))
        for name, member in named
        if not name.endswith("/") and not is_hidden(name.split("/"))
    ]
    return with_attachments(Document(text="", source=source), files)
