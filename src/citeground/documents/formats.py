"""Tells a file's format by its content, then by its name."""

import re
from collections.abc import Iterable
from typing import Literal

from citeground.documents.limits import ENCRYPTED
from citeground.model.errors import DocumentError

Format = Literal["pdf", "docx", "odt", "rtf", "html", "text", "mail", "zip", "picture"]

PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".bmp", ".webp"})
_BY_SUFFIX: dict[str, Format] = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".docm": "docx",
    ".dotx": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "text",
    ".markdown": "text",
    ".txt": "text",
    ".text": "text",
    ".eml": "mail",
    ".mht": "mail",
    ".mhtml": "mail",
    ".zip": "zip",
    **dict.fromkeys(PICTURE_SUFFIXES, "picture"),
}
# A ".doc" is often RTF or HTML. A true one is refused aloud, which is safer than passing over a brief.
SUFFIXES = frozenset({*_BY_SUFFIX, ".doc"})

SAVE_AS = "save it as PDF, DOCX, RTF, HTML or text"

_HEAD_BYTES = 4096
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,8}\Z")  # The ". Jones" of "Smith v. Jones" is not one.
_PDF = re.compile(rb"%PDF-\d\.\d\s*(?:%|\d+ \d+ obj)")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_HTML_PAGE = re.compile(
    rb"""(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)? \s*
    (?> <\?xml[^>]*>\s* | <!--.*?-->\s* )*      # <!-- saved from url=... -->
    < (?: !doctype\s+html | html | head | body | meta ) [\s>]""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_HTML_FRAGMENT = re.compile(rb"\s*<(?:p|div|table|span|font|h\d)[\s>]", re.IGNORECASE)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)
# A memo may open with "From:" and "To:" too, but only a mail program names a MIME type or version among them.
_MIME = re.compile(
    rb"""(?:\xef\xbb\xbf)?
    (?: (?: [\w-]{1,60} : | [ \t]++ \S ) [^\r\n]*+ (?> \r\n? | \n ) ){0,2000}?
    (?: MIME-Version: [ ]*1 | Content-Type: [ ]*\w+/ | Content-Transfer-Encoding: )""",
    re.VERBOSE | re.IGNORECASE,
)
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument."
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_REFUSED = (
    (OLE, "a Word 97-2003 or other legacy Office file; save it as DOCX or PDF"),
    (b"\xffWPC", "a WordPerfect file; publish it to PDF"),
    ((b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"), "a compressed file; unpack it first"),
)


def tell_format(data: bytes, source: str) -> Format:
    """The format to read this file in. Raises `DocumentError` where there is none."""
    head = data[:_HEAD_BYTES]
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _tell_archive(data, source)
    if _PICTURE.match(head):
        return "picture"
    if head.startswith((b"ftyphei", b"ftypmif", b"ftypavif"), 4):
        raise DocumentError(source, "a HEIC or AVIF picture; export it as JPEG or PDF")
    if _RTF.match(head):
        return "rtf"
    # An encrypted DOCX is not a zip archive: Word wraps it in the container of the old format.
    if head.startswith(OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise DocumentError(source, ENCRYPTED)
    if head.startswith(OLE) and "__substg1.0_".encode("utf-16-le") in data:
        raise DocumentError(source, "an Outlook message; save it as .eml, or save its text and attachments")
    for signature, cause in _REFUSED:
        if head.startswith(signature):
            raise DocumentError(source, cause)
    # Mailers and web servers leave a few lines before a PDF's header, and viewers allow it.
    if head.startswith(b"%PDF-") or (_PDF.search(head, 0, 1024) and b"%%EOF" in data[-1024:]):
        return "pdf"
    if _MIME.match(data):
        return "mail"
    # Without its zero bytes, UTF-16 markup looks like any other.
    if _HTML_PAGE.match(head.replace(b"\0", b"")):
        return "html"
    return _tell_by_name(head, source)


def is_hidden(path: Iterable[str]) -> bool:
    """Whether a path in a folder or a zip is a hidden file, or the lock file that Office keeps beside an open one."""
    return any(part in _SYSTEM_FILES or (part.startswith((".", "~$")) and part not in (".", "..")) for part in path)


def _tell_archive(data: bytes, source: str) -> Format:
    """Word processors' files are zip archives too."""
    from io import BytesIO
    from zipfile import ZipFile

    from citeground.documents.package import DAMAGE, refuse_if_crowded

    if (kind := data[:200].partition(_OPEN_DOCUMENT)[2]) and not kind.startswith(b"text"):
        raise DocumentError(source, f"a spreadsheet, slides or a drawing; {SAVE_AS}")
    refuse_if_crowded(data, source)
    named = _BY_SUFFIX.get(_suffix(source))
    try:
        names = {name.replace("\\", "/").lower() for name in ZipFile(BytesIO(data)).namelist()}
    except DAMAGE:
        return named if named in ("docx", "odt") else "zip"
    if names >= {"content.xml", "meta-inf/manifest.xml"}:
        return "odt"
    return "docx" if names & {"_rels/.rels", "word/document.xml"} else "zip"


def _suffix(source: str) -> str:
    match = _SUFFIX.search(source.lower())
    return match.group() if match else ""


def _tell_by_name(head: bytes, source: str) -> Format:
    if not (suffix := _suffix(source)):
        return "text"
    if suffix == ".doc" and not head.startswith(b"<?xml"):
        return "html" if _HTML_FRAGMENT.match(head) else "text"
    named = _BY_SUFFIX.get(suffix)
    if named is None:
        raise DocumentError(source, f"unknown file type; {SAVE_AS}, or name it .txt if it is plain text")
    if named not in ("html", "text", "mail"):
        cause = f"corrupt, or not a {suffix[1:].upper()} file despite its name; save or download it again"
        raise DocumentError(source, cause)
    return named
