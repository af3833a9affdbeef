"""Read an act in Formex 4, the Official Journal's XML, from the zip in which Cellar sends it."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from citeground.corpus.sources.cellar.edition import Edition, article_number
from citeground.corpus.sources.xml_tree import parse_xml, words_of
from citeground.documents.limits import MAX_MARKUP_BYTES

_BLOCKS = frozenset({"TI.ART", "STI.ART", "ALINEA", "P", "TXT", "ITEM", "DLIST.ITEM", "ROW"})
_SPACES = frozenset({"NO.PARAG", "NO.P", "PREFIX", "TERM", "CELL"})
_ATTRIBUTE = re.compile(r'\s([A-Z.]{1,20})="([^"]*)"')


def read_formex(data: bytes) -> Edition:
    """Raises ValueError for anything but a zip of XML, of a bearable size."""
    reader = _Reader()
    for member in _members(data):
        root = parse_xml(member)
        reader.read(root, may_enact=root.tag != "ANNEX")
    return reader.edition


def _members(data: bytes) -> Iterator[bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if member.filename.lower().endswith(".xml")]
            # zipfile yields no more than a member's stated size, and for these two methods unpacks no more.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise ValueError("an unbounded method of compression")
            if not 0 < sum(member.file_size for member in members) <= MAX_MARKUP_BYTES:
                raise ValueError("no XML, or too much")
            for member in members:
                with archive.open(member) as file:
                    yield file.read(member.file_size)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"not a zip ({error})") from error


class _Reader:
    """A consolidated text marks each change with a pair of processing instructions, and can keep deleted words."""

    def __init__(self) -> None:
        self.edition = Edition(is_marked_up=True)
        self._changes: dict[str, tuple[str, str]] = {}
        """The action and the amending act of each pair that is open."""

    def read(self, element: Element, may_enact: bool, is_enacted: bool = False) -> None:
        if not isinstance(element.tag, str):
            self._note_change(element.text or "")
        elif element.tag == "NO.CELEX":
            self.edition.includes.add(words_of(element))
        elif element.tag == "ARTICLE" and is_enacted:
            self._article(element)
        else:
            self._note_heading(element)
            may_enact = may_enact and element.tag not in ("CONS.ANNEX", "QUOT.S")
            for child in element:
                self.read(child, may_enact, may_enact and (is_enacted or element.tag == "ENACTING.TERMS"))

    def _article(self, article: Element) -> None:
        heading = article.find("TI.ART")
        inserted, deleted = self._changed_by("INSERTED"), self._changed_by("DELETED")
        lines = "".join(self._pieces(article, heading)).split("\n")
        body = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
        if not (number := article_number(words_of(heading))):
            return
        if body:
            self.edition.articles[number] = body
        else:
            self.edition.deleted[number] = deleted or ""
        if inserted:
            self.edition.inserted[number] = inserted

    def _pieces(self, element: Element, heading: Element | None) -> Iterator[str]:
        if not isinstance(element.tag, str):
            self._note_change(element.text or "")
            return
        if element is not heading:
            self._note_heading(element)
        if element.tag in ("QUOT.START", "QUOT.END"):
            yield self._shown(chr(int(element.get("CODE", "22")[:4], 16)))
        yield self._shown(element.text)
        for child in element:
            # What is left out must still be walked, as a change can end inside it.
            pieces = list(self._pieces(child, heading))
            if child is not heading and child.tag != "NOTE":
                yield from pieces
            yield self._shown(child.tail)
        yield "\n" if element.tag in _BLOCKS else " " * (element.tag in _SPACES)

    def _shown(self, text: str | None) -> str:
        return text.replace("\n", " ") if text and self._changed_by("DELETED") is None else ""

    def _changed_by(self, action: str) -> str | None:
        return next((act for its_action, act in self._changes.values() if its_action == action), None)

    def _note_change(self, instruction: str) -> None:
        attributes = dict(_ATTRIBUTE.findall(instruction))
        if instruction.startswith("CLG.MDFO"):
            self._changes[attributes.get("ID", "")] = attributes.get("ACTION", ""), attributes.get("ACTIVE.DOC", "")
        elif instruction.startswith("CLG.MDFC"):
            self._changes.pop(attributes.get("IDREF", ""), None)

    def _note_heading(self, element: Element) -> None:
        if element.tag in ("TI.ART", "TI") and (number := article_number(words_of(element))):
            self.edition.others.add(number)
