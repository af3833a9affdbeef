"""E-mail messages and web archives, both of which are MIME. The message is the document, and holds its attachments."""

import re
from base64 import b64encode
from binascii import a2b_qp
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect, MessageError
from email.message import EmailMessage, Message
from email.policy import EmailPolicy, default
from functools import lru_cache, partial
from typing import Any

from citeground.documents import html, limits
from citeground.documents.attachments import Attachment, with_attachments
from citeground.documents.decoding import codec_named, decode
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_BODIES = ("text/plain", "text/html")
# Signatures, and the style of a page.
_NO_DOCUMENTS = (
    *("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature"),
    *("text/css", "font/woff", "font/woff2"),
)
_CORRUPT = "a corrupt or truncated e-mail message; save it again"
_LONGEST_HEADER = 2_000
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]*+(?:\r\n?|\n)")


class _Policy(EmailPolicy):
    """The standard one parses a header each time it is asked for, at a cost that goes with its length squared."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return _header(name, value[:_LONGEST_HEADER].rstrip())


class _TooDeep(Exception):
    pass


class _Part(EmailMessage):
    """The parser compares every line with the boundary of each part around it."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > limits.MAX_MAIL_NESTING:
            raise _TooDeep
        super().attach(payload)


@lru_cache(maxsize=32)
def _header(name: str, value: str) -> Any:
    return default.header_fetch_parse(name, value)


def read(data: bytes, source: str) -> Document:
    limits.enforce(source, max(map(data.count, b"\r\n")), limits.MAX_MAIL_LINES, "lines")
    # Each part opens with such a line, and parsing millions of them would take minutes.
    limits.enforce(source, data.count(b"\n--") + data.count(b"\r--"), limits.MAX_MAIL_PARTS, "parts")
    try:
        return _read(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), _Part, policy=_Policy()), source)
    except _TooDeep:
        cause = f"has parts past the limit of {limits.MAX_MAIL_NESTING} levels deep; save its text and attachments"
        raise DocumentError(source, cause) from None
    # The standard library's parser of headers raises all of these on some malformed one.
    except (MessageError, RecursionError, LookupError, ValueError, AttributeError, TypeError) as error:
        raise DocumentError(source, _CORRUPT) from error


def _read(message: Message, source: str) -> Document:
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise DocumentError(source, _CORRUPT)
    parts = [part for part in _leaves(message) if part.get_content_type() not in _NO_DOCUMENTS]
    limits.enforce(source, len(parts), limits.MAX_ATTACHMENTS, "files")
    pictures = {_address(part): part for part in parts if part.get_content_maintype() == "image" and _address(part)}
    shown: list[Message] = []
    bodies, skipped = [], []
    for part in filter(_is_a_body, parts):
        try:
            bodies.append(_body(part, pictures, shown, source))
        except DocumentError as error:
            skipped.append(error)
    texts = [str(message.get("Subject", "")).encode(errors="replace").decode(), *(body.text for body in bodies)]
    document = Document(
        text="\n\n".join(filter(str.strip, texts)),
        source=source,
        has_own_lines=False,
        unreadable_advice=next((body.unreadable_advice for body in bodies if body.unreadable_advice), ""),
        ocr_pages=max((body.ocr_pages for body in bodies), default=()),
    )
    attached = [
        Attachment(part.get_filename() or _unnamed(part), partial(_content, part), _charset(part))
        for part in parts
        if not _is_a_body(part) and part not in shown
    ]
    return with_attachments(replace(document, skipped=tuple(skipped)), attached)


def _leaves(part: Message) -> Iterator[Message]:
    """A forwarded message is one leaf. Of alternatives, which all say the same, the last is the fullest."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = _children(part)
    if part.get_content_subtype() == "alternative":
        readable = [child for child in children if child.is_multipart() or child.get_content_type() in _BODIES]
        children = readable[-1:] or children
    for child in children:
        yield from _leaves(child)


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _is_a_body(part: Message) -> bool:
    is_attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in _BODIES and not is_attached


def _body(part: Message, pictures: dict[str, Message], shown: list[Message], source: str) -> Document:
    """The pictures that it shows are moved to `shown`: a logo in a signature is no attachment."""
    text = decode(_content(part), source, _charset(part))
    if part.get_content_type() == "text/plain":
        return Document(text=text.replace("\f", "\n"))
    limits.enforce(source, len(text), limits.MAX_MARKUP_BYTES, "bytes of HTML")

    def embedded(address: str) -> str:
        if (picture := pictures.get(address)) is None:
            return address
        if picture in shown:
            return ""
        shown.append(picture)
        return f"data:{picture.get_content_type()};base64,{b64encode(_content(picture)).decode()}"

    return html.read_page(text, source, embedded)


def _address(picture: Message) -> str:
    """What the page calls it."""
    if identifier := str(picture.get("Content-ID", "")).strip("<> "):
        return f"cid:{identifier}"
    return str(picture.get("Content-Location", ""))


def _unnamed(part: Message) -> str:
    kind = part.get_content_type()
    return {"message/rfc822": "message.eml", "text/html": "attachment.html"}.get(kind, "attachment")


def _charset(part: Message) -> str | None:
    return codec_named(part.get_content_charset() or "utf-8")


def _content(part: Message) -> bytes:
    if part.is_multipart():
        return b"".join(child.as_bytes() for child in _children(part))
    is_quoted = str(part.get("Content-Transfer-Encoding")).lower() == "quoted-printable"
    if is_quoted and (written := str(part.get_payload())).isascii():
        # Gateways pad lines, and the standard library then leaves the words that were broken over them apart.
        return a2b_qp(_PADDED_SOFT_BREAK.sub(b"", written.encode()))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
