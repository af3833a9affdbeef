"""Changes the XML parts of a Word file by splicing their bytes, so that whatever is not changed stays as it was."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from itertools import count
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from citeground.documents import limits
from citeground.documents.docx.reading import WordPackage
from citeground.documents.package import unzip

_START_TAG = re.compile(rb"""<([^\s/>]+)(?>(?:[^>"']+|"[^"]*"|'[^']*')*)>""")
_DECLARATION = re.compile(r"\A\ufeff?<\?xml[^>]*>")
_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TRANSITIONAL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


def as_content(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))


def as_attribute(text: str) -> str:
    return quoteattr(_NOT_IN_XML.sub(" ", text))


class Part:
    """One XML part: its tree without namespaces, and where in its bytes each element lies."""

    def __init__(self, data: bytes) -> None:
        self.data = _in_utf_8(data)
        self.starts: dict[Element, int] = {}
        self._closes: dict[Element, int] = {}
        self._splices: list[tuple[int, int, str]] = []
        self._added = ""
        builder, parser = TreeBuilder(), expat.ParserCreate()

        def start(name: str, attributes: dict[str, str]) -> None:
            local = {key.rpartition(":")[2]: value for key, value in attributes.items()} if attributes else attributes
            self.starts[builder.start(name.rpartition(":")[2], local)] = parser.CurrentByteIndex

        def end(name: str) -> None:
            self._closes[builder.end(name)] = parser.CurrentByteIndex

        def refuse(*_: object) -> None:
            raise ParseError("word processors write no DTD")

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
        try:
            parser.Parse(self.data, True)
        except expat.ExpatError as error:
            raise ParseError(str(error)) from error
        self.root = builder.close()

    @cached_property
    def parents(self) -> dict[Element, Element]:
        return {child: parent for parent in self.starts for child in parent}

    def ancestors(self, element: Element) -> list[Element]:
        """The nearest first."""
        found = []
        while element in self.parents:
            found.append(element := self.parents[element])
        return found

    @property
    def namespace(self) -> str:
        return self.root.get(self.prefix(self.root).rstrip(":") or "xmlns", "")

    def prefix(self, element: Element) -> str:
        return self._tag(element)[1].decode().removesuffix(element.tag)

    def opening(self, element: Element) -> str:
        return self._tag(element)[0].decode()

    def closing(self, element: Element) -> str:
        return f"</{self._tag(element)[1].decode()}>"

    def end(self, element: Element) -> int:
        tag = self._tag(element)
        return tag.end() if tag[0].endswith(b"/>") else self.data.index(b">", self._closes[element]) + 1

    def markup(self, element: Element) -> str:
        return self.data[self.starts[element] : self.end(element)].decode()

    def splice(self, start: int, end: int, markup: str) -> None:
        self._splices.append((start, end, markup))

    def prepend(self, parent: Element, markup: str) -> None:
        tag = self._tag(parent)
        if tag[0].endswith(b"/>"):
            self.splice(tag.end() - 2, tag.end(), f">{markup}{self.closing(parent)}")
        else:
            self.splice(tag.end(), tag.end(), markup)

    def append(self, markup: str) -> None:
        """Add to the end of the root."""
        self._added += markup

    @property
    def is_changed(self) -> bool:
        return bool(self._splices or self._added)

    def written(self) -> bytes:
        splices, root = list(self._splices), self._tag(self.root)
        if self._added and root[0].endswith(b"/>"):
            splices.append((root.end() - 2, root.end(), f">{self._added}{self.closing(self.root)}"))
        elif self._added:
            splices.append((self._closes[self.root], self._closes[self.root], self._added))
        # New markup uses Word's own prefix, which another program need not have declared.
        if "wordprocessingml" in self.namespace and "w" not in self.root.attrib:
            splices.append((root.end(1), root.end(1), f" xmlns:w={as_attribute(self.namespace)}"))
        pieces: list[bytes] = []
        done = 0
        for start, end, markup in sorted(splices, key=lambda splice: splice[:2]):
            pieces += self.data[done:start], markup.encode()
            done = end
        return b"".join([*pieces, self.data[done:]])

    def _tag(self, element: Element) -> re.Match[bytes]:
        tag = _START_TAG.match(self.data, self.starts[element])
        if tag is None:
            raise ParseError("an element has no tag")
        return tag


def _in_utf_8(data: bytes) -> bytes:
    declared = _ENCODING.match(data)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        encoding = "utf-16"
    elif declared and declared[1].lower() != b"utf-8":
        encoding = declared[1].decode()
    else:
        return data
    return (_PROLOGUE + _DECLARATION.sub("", data.decode(encoding))).encode()


class OpenPackage(WordPackage):
    """A Word file that is being changed."""

    def __init__(self, data: bytes, source: str) -> None:
        self.parts: dict[str, Part] = {}
        super().__init__(data, source)
        self._ids = count(1)
        self._link_ids: dict[str, Iterator[str]] = {}

    def part(self, name: str) -> Part:
        if name.lower() not in self.parts:
            size = self.members[name.lower()].file_size
            limits.enforce(self.source, size, limits.MAX_MARKUP_BYTES, "bytes of XML once unzipped")
            self.parts[name.lower()] = Part(self.read(name))
        return self.parts[name.lower()]

    def parse(self, name: str | None) -> Element:
        return self.part(name).root if name and name.lower() in self.members else Element("absent")

    def part_of(self, element: Element) -> Part:
        return next(part for part in self.parts.values() if element in part.starts)

    @cached_property
    def _taken_ids(self) -> set[str | None]:
        return {element.get("id") for part in self.parts.values() for element in part.starts}

    def new_id(self) -> int:
        """Comments, bookmarks and tracked changes are numbered together."""
        return next(number for number in self._ids if str(number) not in self._taken_ids)

    @cached_property
    def comments(self) -> str:
        """The name of the part that holds the comments, which is made if there is none."""
        name = self.related(self.main, "comments")
        if name is None:
            names = (posixpath.join(posixpath.dirname(self.main), f"comments{number or ''}.xml") for number in count())
            name = next(each for each in names if each.lower() not in self.members)
            self._relate(self.main, "comments", f"Target={as_attribute(posixpath.basename(name))}")
        if "[content_types].xml" in self.members:
            types = self.part("[Content_Types].xml")
            if all(each.get("PartName", "").lower() != f"/{name.lower()}" for each in types.root):
                stated = f'PartName={as_attribute(f"/{name}")} ContentType="{_COMMENTS_TYPE}"'
                types.append(f"<{types.prefix(types.root)}Override {stated}/>")
        self._made(name, "w:comments", self.part(self.main).namespace)
        return name

    def link_from_comments(self, address: str) -> str:
        """The attributes of a hyperlink to the address."""
        link_id = self._relate(self.comments, "hyperlink", f'Target={as_attribute(address)} TargetMode="External"')
        return f'xmlns:r="{self._kinds}" r:id="{link_id}"'

    @cached_property
    def _kinds(self) -> str:
        return _STRICT if "purl.oclc.org" in self.part(self.main).namespace else _TRANSITIONAL

    def _relate(self, part: str, kind: str, target: str) -> str:
        folder, name = posixpath.split(part)
        links = self._made(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationships", _RELATIONSHIPS)
        if part not in self._link_ids:
            taken = {link.get("Id") for link in links.root}
            self._link_ids[part] = (f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        link_id = next(self._link_ids[part])
        links.append(f'<{links.prefix(links.root)}Relationship Id="{link_id}" Type="{self._kinds}/{kind}" {target}/>')
        return link_id

    def _made(self, name: str, root: str, namespace: str) -> Part:
        if name.lower() not in self.members:
            self.members[name.lower()] = ZipInfo(name)
            declared = f"xmlns{':w' * root.startswith('w:')}={as_attribute(namespace)}"
            self.parts[name.lower()] = Part(f"{_PROLOGUE}<{root} {declared}/>".encode())
        return self.part(name)

    def written(self) -> bytes:
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            for name, member in self.members.items():
                part = self.parts.get(name)
                content = part.written() if part and part.is_changed else unzip(self.archive, member, self.source)
                method = ZIP_DEFLATED if part else member.compress_type
                archive.writestr(ZipInfo(member.filename, member.date_time), content, method, compresslevel=1)
        return file.getvalue()
