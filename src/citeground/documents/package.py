"""Opens a zip archive within the limits, and the XML parts of a word processor's file, which is such an archive."""

import zlib
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from citeground.documents import limits
from citeground.documents.limits import ENCRYPTED
from citeground.model.errors import DocumentError

DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ParseError, LookupError, ValueError, RuntimeError)


def refuse_if_crowded(data: bytes, source: str) -> None:
    """Listing millions of members would itself take minutes. Each has this mark in the archive's directory."""
    limits.enforce(source, data.count(b"PK\x01\x02"), limits.MAX_ZIP_ENTRIES, "entries")


def open_archive(data: bytes, source: str) -> ZipFile:
    archive = ZipFile(BytesIO(data))
    # zipfile never yields more than a member's stated size, so the statement can be relied on.
    limits.spend_unzipped(source, sum(member.file_size for member in archive.infolist()))
    return archive


def unzip(archive: ZipFile, member: ZipInfo, source: str) -> bytes:
    if member.flag_bits & 1:
        raise DocumentError(source, ENCRYPTED)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile("zipfile does not bound what other methods yield")
    limits.enforce(source, member.file_size, limits.MAX_FILE_BYTES, "bytes")
    with archive.open(member) as file:
        return file.read(member.file_size)


class _LocalNames(TreeBuilder):
    """Drops namespaces, in which alone the versions of a format differ."""

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        return super().start(tag.rpartition("}")[2], {k.rpartition("}")[2]: v for k, v in attrs.items()})

    def doctype(self, *_: object) -> None:
        raise ParseError("word processors write no DTD, and the entities of one can expand without bound")


class Package:
    """A DOCX or an ODT file. Its methods raise one of `DAMAGE` where it is corrupt."""

    def __init__(self, data: bytes, source: str) -> None:
        self.source = source
        self.archive = open_archive(data, source)
        self.members = {member.filename.replace("\\", "/").lower(): member for member in self.archive.infolist()}

    def read(self, name: str) -> bytes:
        return unzip(self.archive, self.members[name.lower()], self.source)

    def parse(self, name: str | None) -> Element:
        if name is None or name.lower() not in self.members:
            return Element("absent")
        size = self.members[name.lower()].file_size
        limits.enforce(self.source, size, limits.MAX_MARKUP_BYTES, "bytes of XML once unzipped")
        parser = XMLParser(target=_LocalNames())
        parser.feed(self.read(name))
        root: Element = parser.close()
        return root
