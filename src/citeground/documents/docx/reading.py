"""Reads a Word document.

The XML is walked here because python-docx and docx2python each lose something that a citation needs:
footnotes, no-break hyphens, or the places where pages broke.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from xml.etree.ElementTree import Element

from citeground.documents.attachments import Attachment, with_attachments
from citeground.documents.docx.numbering import Numbering
from citeground.documents.flow import (
    NARROWEST_PICTURE_OF_TEXT,
    Aside,
    Break,
    Note,
    Opening,
    Picture,
    Piece,
    Raised,
    lay_out,
)
from citeground.documents.formats import SAVE_AS
from citeground.documents.package import DAMAGE, Package
from citeground.model.document import Document
from citeground.model.errors import DocumentError

OUR_NAME = "citeground"
"""The author of the comments that a check leaves, which are no part of the document."""

# Deleted and moved-away text, field codes, and the copy of each text box that is kept for old versions.
_UNSHOWN = frozenset({"del", "moveFrom", "instrText", "Fallback", "pPr", "rPr", "sdtPr", "sectPr", "rt"})
_CHANGES = frozenset({"ins", "del", "moveFrom", "moveTo"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
# WordPerfect's own font, which conversions from it keep for these signs.
_TYPOGRAPHIC_SYMBOLS = {
    "26": "¶",
    "27": "§",
    "3D": "’",
    "3E": "‘",
    "40": "”",
    "41": "“",
    "42": "–",
    "43": "—",
}
_UNITS_IN_AN_INCH = {"emu": 914_400, "in": 1, "pt": 72, "px": 96, "cm": 2.54, "mm": 25.4}
_SHAPE_WIDTH = re.compile(r"(?<![\w-])width:\s*([0-9]+(?:\.[0-9]+)?)(in|pt|px|cm|mm)")
_OFF = frozenset({"0", "false", "off"})
# Word stores its own styles under their English names, whatever its language.
_HEADING_STYLE = re.compile(r"heading ?([1-9])", re.IGNORECASE)


def read(data: bytes, source: str) -> Document:
    try:
        package = WordPackage(data, source)
        reader = Reader(package)
        body = list(reader.read_body())
        document = lay_out(body, source, package.stated_pages(), list(reader.read_asides()))
        document = replace(document, pending_changes=reader.pending_changes)
        return with_attachments(document, package.embedded_files())
    except DAMAGE as error:
        raise DocumentError(source, "a corrupt or truncated DOCX; open it in Word and save a copy") from error


class WordPackage(Package):
    """Its parts are found through its relationships, as their names vary."""

    def __init__(self, data: bytes, source: str) -> None:
        super().__init__(data, source)
        self.main = self.related("", "officeDocument") or "word/document.xml"

    def links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the name of each part that this one refers to."""
        folder, name = posixpath.split(part)
        for link in self.parse(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target

    def related(self, part: str, kind: str) -> str | None:
        return next((target for _, its_kind, target in self.links(part) if its_kind == kind), None)

    def embedded_files(self) -> list[Attachment]:
        names = dict.fromkeys(name for _, kind, name in self.links(self.main) if kind in ("package", "oleObject"))
        present = (name for name in names if name.lower() in self.members)
        return [Attachment(posixpath.basename(name), partial(self.read, name)) for name in present]

    def stated_pages(self) -> int | None:
        pages = self.parse("docProps/app.xml").findtext("Pages", "")
        return int(pages) if pages.isdecimal() else None


class Reader:
    def __init__(self, package: WordPackage) -> None:
        self.package = package
        self.styles = {style.get("styleId"): style for style in self._part("styles").iter("style")}
        self.notes = {
            (kind, note.get("id")): note for kind in ("footnote", "endnote") for note in self._part(f"{kind}s")
        }
        self.images = {
            kind: self._images(package.related(package.main, f"{kind}s")) for kind in ("footnote", "endnote")
        }
        self.images["body"] = self._images(package.main)
        self.numbering = Numbering(self._part("numbering"))
        self.story = "body"
        self.note_counts: Counter[str] = Counter()
        self.fields_in_code: list[bool] = []
        self.page_opening_sections: set[Element] = set()
        self.pending_changes = 0
        self.is_in_a_change = False
        """No unchanged text has come since the last change, so a deletion and what replaces it count as one."""

    def read_body(self) -> Iterator[Piece]:
        body = self.package.parse(self.package.main).find("body")
        if body is None:
            raise DocumentError(
                self.package.source, f"a spreadsheet, slides or another office file that is not DOCX; {SAVE_AS}"
            )
        # A section's properties stand at its end, but say how it starts.
        sections = [*body.iterfind(".//pPr/sectPr"), *body.iterfind("sectPr")]
        for section, following in pairwise(sections):
            if _value(following, "type") not in ("continuous", "nextColumn"):
                self.page_opening_sections.add(section)
        return self._walk(body)

    def read_asides(self) -> Iterator[Aside]:
        """Their pictures, which are letterheads, are not read."""
        self.story, self.images["aside"] = "aside", {}
        parts = {name: kind for _, kind, name in self.package.links(self.package.main)}
        for kind in ("header", "footer"):
            for name in sorted(name for name in parts if parts[name] == kind):
                yield Aside(kind, list(self._walk(self.package.parse(name))))
        for comment in self._part("comments"):
            if comment.get("author") != OUR_NAME:
                yield Aside("comment", list(self._walk(comment)))

    def shown(self, text: str, element: Element, run: Element) -> str:
        """The piece for the text that an element of a run shows."""
        return text

    def _part(self, kind: str) -> Element:
        return self.package.parse(self.package.related(self.package.main, kind))

    def _images(self, part: str | None) -> dict[str, str]:
        """Each part numbers its own links."""
        links = self.package.links(part) if part else ()
        return {link: name for link, _, name in links if name.lower() in self.package.members}

    def _walk(self, parent: Element) -> Iterator[Piece]:
        for element in parent:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "r":
                yield from self._run(element)
            elif element.tag == "tr":
                yield from self._row(element)
            elif element.tag == "txbxContent":
                yield "\n"
                yield from (piece for piece in self._walk(element) if not isinstance(piece, Break))
            elif element.tag == "altChunk":
                cause = "holds content that only Word can unpack; open it in Word and save a copy"
                raise DocumentError(self.package.source, cause)
            elif element.tag in _CHANGES:
                self.pending_changes += not self.is_in_a_change
                yield from () if element.tag in _UNSHOWN else self._walk(element)
                self.is_in_a_change = True
            elif element.tag not in _UNSHOWN:
                yield from self._walk(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Piece]:
        if self._setting(paragraph, "pPr", "pStyle", "pageBreakBefore") not in (None, *_OFF):
            yield Break.BEFORE_PARAGRAPH
        if self.story == "body" and paragraph.find("pPr") is not None:
            level, number = self._heading_level(paragraph), self._number(paragraph)
            if level or number is not None:
                yield Opening(level, number)
        yield from self._walk(paragraph)
        self.fields_in_code.clear()  # Or a field that was never closed would hide the rest of the file.
        self.is_in_a_change = self.is_in_a_change and any(
            each.tag in _CHANGES for each in paragraph.iterfind("pPr/rPr/*")
        )
        if paragraph.find("pPr/rPr/del") is None:
            yield "\n\n"
        if paragraph.find("pPr/sectPr") in self.page_opening_sections:
            yield Break.PAGE

    def _number(self, paragraph: Element) -> int | None:
        list_id = self._setting(paragraph, "pPr", "pStyle", "numPr/numId")
        if list_id is None or any(paragraph.find(f"pPr/rPr/{gone}") is not None for gone in ("del", "moveFrom")):
            return None
        depth = self._setting(paragraph, "pPr", "pStyle", "numPr/ilvl")
        return self.numbering.count(list_id, depth, _value(paragraph, "pPr/pStyle"))

    def _heading_level(self, paragraph: Element) -> int | None:
        outline = self._setting(paragraph, "pPr", "pStyle", "outlineLvl")
        if outline is not None:
            return int(outline) + 1 if len(outline) == 1 and "0" <= outline <= "8" else None
        style_id = _value(paragraph, "pPr/pStyle")
        name = _value(self.styles[style_id], "name") if style_id in self.styles else style_id
        heading = _HEADING_STYLE.fullmatch(name or "")
        return int(heading[1]) if heading else None

    def _row(self, row: Element) -> Iterator[Piece]:
        # Where a row runs over a page, Word records the one break in each of its cells.
        breaks_in_row = 0
        for cell in row:
            breaks_in_cell = 0
            pieces = list(self._walk(cell))
            # A row is one line, so that a name is read with the citation in its own row.
            if pieces[-1:] == ["\n\n"]:
                pieces[-1] = "\t"
            for piece in pieces:
                if piece is Break.RENDERED:
                    breaks_in_cell += 1
                    if breaks_in_cell <= breaks_in_row:
                        continue
                    breaks_in_row = breaks_in_cell
                yield piece
        yield "\n\n"

    def _run(self, run: Element) -> Iterator[Piece]:
        hidden = self._setting(run, "rPr", "rStyle", "vanish") not in (None, *_OFF)
        raised = self._setting(run, "rPr", "rStyle", "vertAlign") == "superscript"
        for element in run:
            tag = element.tag
            if tag == "fldChar":
                self._follow_field(element.get("fldCharType"))
            elif tag == "lastRenderedPageBreak":
                yield Break.RENDERED
            elif hidden or any(self.fields_in_code) or tag in _UNSHOWN:
                continue
            elif tag == "t" or tag in _CHARACTERS:
                text, self.is_in_a_change = _CHARACTERS.get(tag) or element.text or "", False
                yield self.shown(Raised(text) if raised else text, element, run)
            elif tag == "br":
                yield Break.PAGE if element.get("type") == "page" else self.shown("\n", element, run)
            elif tag == "sym":
                yield self.shown(_symbol(element), element, run)
            elif tag in ("footnoteReference", "endnoteReference"):
                yield from self._note(element, run)
            else:
                yield from self._pictures(element)
                yield from self._walk(element)

    def _pictures(self, drawing: Element) -> Iterator[Picture]:
        if _inches_wide(drawing) < NARROWEST_PICTURE_OF_TEXT:
            return
        for image in (*drawing.iter("blip"), *drawing.iter("imagedata")):
            # Taken once, so that a picture which is shown again is not read again.
            if name := self.images[self.story].pop(image.get("embed") or image.get("id", ""), None):
                yield Picture(self.package.read(name))

    def _follow_field(self, mark: str | None) -> None:
        """A field is its code, then the result that is shown; either may hold further fields."""
        if mark == "begin":
            self.fields_in_code.append(True)
        elif self.fields_in_code:
            self.fields_in_code.pop()
            if mark == "separate":
                self.fields_in_code.append(False)

    def _note(self, reference: Element, run: Element) -> Iterator[Note]:
        kind = reference.tag.removesuffix("Reference")
        note = self.notes.pop((kind, reference.get("id")), None)
        if note is None:
            return
        outer, self.story = self.story, kind
        content = list(self._walk(note))
        self.story = outer
        if reference.get("customMarkFollows", "0") not in _OFF:
            yield Note(run.findtext("t") or "*", content, is_marked=False)
        else:
            self.note_counts[kind] += 1
            yield Note(str(self.note_counts[kind]), content)

    def _setting(self, element: Element, group: str, style_tag: str, name: str) -> str | None:
        """A property as set on the element, or else by its style or one that the style is based on."""
        properties = element.find(group)
        if properties is None:
            return None
        value = _value(properties, name)
        style_id = _value(properties, style_tag)
        seen = set()
        while value is None and style_id in self.styles and style_id not in seen:
            seen.add(style_id)
            style = self.styles[style_id]
            value, style_id = _value(style, f"{group}/{name}"), _value(style, "basedOn")
        return value


def _value(parent: Element, path: str) -> str | None:
    element = parent.find(path)
    return None if element is None else element.get("val", "on")


def _inches_wide(drawing: Element) -> float:
    if (extent := drawing.find(".//extent")) is not None:
        return int(extent.get("cx", 0)) / _UNITS_IN_AN_INCH["emu"]
    # A file that began in Word 97-2003 keeps its pictures as shapes.
    shape = drawing.find(".//shape")
    width = None if shape is None else _SHAPE_WIDTH.search(shape.get("style", ""))
    return float(width[1]) / _UNITS_IN_AN_INCH[width[2]] if width else 0


def _symbol(element: Element) -> str:
    code = element.get("char", "").upper()
    if element.get("font") == "WP TypographicSymbols":
        return _TYPOGRAPHIC_SYMBOLS.get(code[-2:], " ")
    # From F000 on, a code is a place in a picture font, not a character.
    return chr(int(code, 16)) if len(code) == 4 and "0020" <= code < "D800" else " "
