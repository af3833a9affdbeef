"""OpenDocument text, as LibreOffice and Google Docs save it.

The XML is walked here for the reason that it is for DOCX: a library's plain text would lose the notes' places,
and run a raised digit into the number before it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from citeground.documents.attachments import Attachment, with_attachments
from citeground.documents.flow import NARROWEST_PICTURE_OF_TEXT, Aside, Break, Note, Picture, Piece, Raised, lay_out
from citeground.documents.limits import ENCRYPTED
from citeground.documents.package import DAMAGE, Package
from citeground.model.document import Document
from citeground.model.errors import DocumentError

# Deleted text, who made a comment and when, a picture's description, and a list's automatic numbers.
_UNSHOWN = frozenset(
    {"tracked-changes", "creator", "creator-initials", "date", "date-string", "desc", "number", "binary-data"}
)
_CHARACTERS = {"tab": "\t", "line-break": "\n", "s": " "}
_SPACES = re.compile(r"[ \t\r\n]+")
_RAISED = re.compile(r"super|[1-9]")  # "super 58%", "33% 58%"
_WIDTH = re.compile(r"([0-9]+(?:\.[0-9]+)?)(in|pt|cm|mm)")
_UNITS_IN_AN_INCH = {"in": 1, "pt": 72, "cm": 2.54, "mm": 25.4}


def read(data: bytes, source: str) -> Document:
    try:
        package = Package(data, source)
        if package.parse("META-INF/manifest.xml").find(".//encryption-data") is not None:
            raise DocumentError(source, ENCRYPTED)
        reader = _Reader(package)
        body = list(reader.read_body())
        statistics = package.parse("meta.xml").find(".//document-statistic")
        pages = "" if statistics is None else statistics.get("page-count", "")
        document = lay_out(body, source, int(pages) if pages.isdecimal() else None, reader.asides)
        document = replace(document, pending_changes=len(reader.content.findall("body/text/tracked-changes/*")))
        return with_attachments(document, reader.objects)
    except DAMAGE as error:
        raise DocumentError(source, "a corrupt or truncated ODT; open it in LibreOffice and save a copy") from error


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.content, self.master = package.parse("content.xml"), package.parse("styles.xml")
        self.styles = {style.get("name"): style for part in (self.master, self.content) for style in part.iter("style")}
        self.asides: list[Aside] = []
        self.objects: list[Attachment] = []
        self.note_counts: Counter[str] = Counter()
        self.parts_taken: set[str] = set()

    def read_body(self) -> Iterator[Piece]:
        body = self.content.find("body/text")
        if body is None:
            raise LookupError("there is no text body")
        for margin in self.master.iterfind("master-styles/master-page/*"):
            kind = margin.tag.partition("-")[0]  # "header-left", "footer-first"
            if kind in ("header", "footer") and margin.get("display") != "false":
                self.asides.append(Aside(kind, list(self._children(margin))))
        return self._children(body)

    def _children(self, parent: Element) -> Iterator[Piece]:
        for element in parent:
            yield from self._element(element, raised=False)

    def _inline(self, parent: Element, raised: bool) -> Iterator[Piece]:
        """A paragraph or a part of one, in which text lies between the elements."""
        if self._setting(parent, "display") == "none":
            return
        if position := self._setting(parent, "text-position"):
            raised = bool(_RAISED.match(position))
        kind = Raised if raised else str
        yield kind(_SPACES.sub(" ", parent.text or ""))
        for element in parent:
            yield from self._element(element, raised)
            yield kind(_SPACES.sub(" ", element.tail or ""))

    def _element(self, element: Element, raised: bool) -> Iterator[Piece]:
        match element.tag:
            case "p" | "h":
                yield from self._inline(element, raised=False)
                yield "\n\n"
            case "soft-page-break":
                yield Break.RENDERED
            case "table-row":
                yield from self._row(element)
            case "note":
                self.note_counts[kind := element.get("note-class", "")] += 1
                label = str(self.note_counts[kind])
                yield Note(label, [piece for body in element.iterfind("note-body") for piece in self._children(body)])
            case "annotation":
                self.asides.append(Aside("comment", list(self._children(element))))
            case "frame":
                yield from self._frame(element)
            case tag if tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            case tag if tag not in _UNSHOWN:
                is_a_block = not (element.text or "").strip() and element.find("p") is not None
                yield from self._children(element) if is_a_block else self._inline(element, raised)

    def _row(self, row: Element) -> Iterator[Piece]:
        """A row is one line, so that a name is read with the citation in its own row."""
        for cell in row:
            pieces = list(self._children(cell))
            yield from [*pieces[:-1], "\t"] if pieces[-1:] == ["\n\n"] else pieces
        yield "\n\n"

    def _frame(self, frame: Element) -> Iterator[Piece]:
        width = _WIDTH.match(frame.get("width", ""))
        is_wide = not width or float(width[1]) / _UNITS_IN_AN_INCH[width[2]] >= NARROWEST_PICTURE_OF_TEXT
        held = next(iter(frame), Element("absent"))  # Any others are stand-ins for it.
        name = held.get("href", "").removeprefix("./")
        if held.tag == "text-box":
            yield "\n"
            yield from self._children(held)
        elif name in self.parts_taken:
            return
        elif held.tag == "image" and is_wide:
            yield Picture(self.package.read(name) if name.lower() in self.package.members else b"")
        elif held.tag in ("object", "object-ole"):
            self.objects.append(Attachment(name, partial(self._object, name)))
        self.parts_taken.add(name)

    def _object(self, name: str) -> bytes:
        if name.lower() not in self.package.members:
            raise DocumentError(self.package.source, "an embedded sheet, chart or formula; export the document to PDF")
        return self.package.read(name)

    def _setting(self, element: Element, name: str) -> str | None:
        """A property of the element's style, or of one that the style is based on."""
        style_name, seen = element.get("style-name"), set()
        while style_name in self.styles and style_name not in seen:
            seen.add(style_name)
            style = self.styles[style_name]
            properties = style.find("text-properties")
            if properties is not None and name in properties.attrib:
                return properties.get(name)
            style_name = style.get("parent-style-name")
        return None
