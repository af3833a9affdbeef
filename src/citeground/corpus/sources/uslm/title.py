"""Read a title's sections and their words, and tell a whole title from an extract by its tables of contents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from citeground.corpus.sources.federal_lists import code_numbers
from citeground.model.authority import Completeness
from citeground.model.errors import CorpusError

EDITORIAL = frozenset({"note", "notes", "footnote", "sourceCredit"})
_ROOTS = ("{http://xml.house.gov/schemas/uslm/1.0}uscDoc", "{http://schemas.gpo.gov/xml/uslm}uscDoc")
_UNITS = frozenset({"section", "courtRule"})
# A section inside one of these is another law's.
_QUOTING = EDITORIAL | _UNITS | {"quotedContent", "reorganizationPlan", "toc"}
# /us/usc/t16/s1a–1    /us/usc/t16/s27...29
_SECTION_IDENTIFIER = re.compile(r"/us/usc/t[0-9]+/s([^/\s]+)(?!\S)")
# Every other status in the schema is that of a section which is not law.
_NOT_ENDED = frozenset({"operational", "inEffect", "crossReference", "unknown"})
_DEEPEST = 200
_CHUNK = 1 << 16
_INLINE = frozenset(
    {"a", "b", "date", "del", "i", "inline", "ins", "quotedContent", "quotedText", "ref", "shortTitle", "span"}
    | {"sub", "sup", "term"}
)
_CELLS = frozenset({"br", "column", "designator", "label", "target", "td", "th"})
# XML cannot hold these characters, so no text does.
_BREAK, _AFTER_LABEL = "\x00", "\x01"
# Congress sometimes repeals a section and forgets its line in the table.
_SHARE_OF_SLIPS = 0.01
# 112b.    1a–8 to 1a–14.    IV.    Subtitle A.    CHAPTER 3—
_DESIGNATOR = re.compile(r"(?:[A-Za-z]{4,}\.? )?([0-9][\w-]*|[IVXLC]+(?:-[A-Z])?|[A-Z])(?=[.,—]| to |$)")
_GONE = re.compile(r"^\[|\b(?:Repealed|Reserved|Transferred|Omitted|Renumbered|Vacant)\b")


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    """A section or a court rule; or a stub that stands for several."""

    numbers: str
    """As printed: "112b", "10, 10a", "27 to 29"."""
    status: str | None
    heading: str
    body: str
    credit: str
    """The laws that enacted and amended it."""
    under: str
    """The headings of the divisions that it is in."""


@dataclass(slots=True)
class Title:
    outline: Element = field(default_factory=lambda: Element(""))
    """The document without namespaces or notes. A section in it has only a `numbers` attribute."""
    sections: list[Unit] = field(default_factory=list)
    rules: list[Unit] = field(default_factory=list)


def read_title(file: IO[bytes], place: str) -> Title:
    parser = XMLParser(target=(pruner := _Pruner()))
    try:
        while chunk := file.read(_CHUNK):
            parser.feed(chunk)
        pruner.title.outline = parser.close()
    except (ParseError, LookupError, ValueError) as error:
        raise CorpusError(f"{place}: is not a title of the US Code in USLM ({error}); nothing was imported") from error
    return pruner.title


class _Pruner:
    """A parser's target that empties each note and section as it ends."""

    def __init__(self) -> None:
        self.title = Title()
        self._builder = TreeBuilder()
        self._open: list[Element] = []
        self.data, self.close = self._builder.data, self._builder.close

    def doctype(self, *_: object) -> None:
        raise ParseError("it has a DOCTYPE, which could define entities")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag not in _ROOTS:
            raise ParseError(f"its root is {tag}")
        if len(self._open) > _DEEPEST:
            raise ParseError("it is nested too deeply")
        self._open.append(self._builder.start(tag.rpartition("}")[2], attributes))

    def end(self, _: str) -> None:
        element = self._builder.end(self._open.pop().tag)
        if element.tag in EDITORIAL:
            credit = " ".join("".join(element.itertext()).split()) if element.tag == "sourceCredit" else ""
            element.clear()
            element.set("words", credit)
        elif element.tag in _UNITS and not any(outer.tag in _QUOTING for outer in self._open):
            unit = self._unit(element)
            (self.title.sections if element.tag == "section" else self.title.rules).append(unit)
            element.clear()
            element.set("numbers", unit.numbers)

    def _unit(self, element: Element) -> Unit:
        identified = _SECTION_IDENTIFIER.findall(element.get("identifier", ""))
        return Unit(
            numbers=", ".join(identified).replace("...", " to ") or number_of(element),
            status=_status(element),
            heading=_heading(element),
            body=wording(element),
            credit=" ".join(credit.get("words", "") for credit in element.findall("sourceCredit")),
            under=" ".join(map(_heading, self._open)) if element.tag == "courtRule" else "",
        )


def number_of(element: Element) -> str:
    number = element.find("num")
    return "" if number is None else " ".join(number.get("value", "").split())


def _status(element: Element) -> str | None:
    """In words: "hadItsEffect" is "had its effect". A section that is repealed in part is still law."""
    status = element.get("status") or ("notInEffect" if element.get("inEffect") in ("false", "0") else None)
    if not status or status in _NOT_ENDED or element.get("partial") in ("true", "1"):
        return None
    return re.sub("(?=[A-Z])", " ", status).lower()


def _heading(element: Element) -> str:
    heading = element.find("heading")
    return "" if heading is None else wording(heading)


def wording(element: Element) -> str:
    """A label stays with the words that it opens, as in print: "(d)(1) The Secretary"."""
    lines, labels = [], ""
    for piece in "".join(_pieces(element)).split(_BREAK):
        line = " ".join(piece.removesuffix(_AFTER_LABEL).split()).replace(_AFTER_LABEL, "")
        if piece.endswith(_AFTER_LABEL):
            labels += line
        elif line:
            lines.append(f"{labels} {line}".lstrip())
            labels = ""
    return "\n".join([*lines, labels]).strip()


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _INLINE:
            yield from () if "footnoteRef" in child.get("class", "") else _pieces(child)
        elif child.tag not in EDITORIAL:
            edge = " " if child.tag in _CELLS else _BREAK
            yield edge
            yield from _pieces(child)
            yield _AFTER_LABEL + edge if child.tag == "num" else edge
        yield child.tail or ""


def completeness(outline: Element) -> Completeness:
    title = outline.find("main/title")
    if title is None or not (listed := set(_listed(title))):
        return Completeness.PARTIAL
    divisions = [*title, *title.iter("chapter")]
    top = {_plain(number_of(division)) for division in divisions if division.find(".//section") is not None}
    if not listed <= (top or _numbers_in(title)):
        return Completeness.PARTIAL
    rows = missing = 0
    for division in title.iter():
        if listed := set(_listed(division)):
            rows += len(listed)
            missing += len(listed - _numbers_in(division))
    if not missing:
        return Completeness.COMPLETE
    return Completeness.NEAR_COMPLETE if missing <= rows * _SHARE_OF_SLIPS else Completeness.PARTIAL


def _listed(division: Element) -> Iterator[str]:
    """The number that opens each line of its table, but for a line that the editors have marked."""
    for row in division.findall("toc//tocItem") + division.findall("toc//referenceItem"):
        is_marked = any("footnoteRef" in ref.get("class", "") for ref in row.iter("ref"))
        words = _plain(wording(row))
        if not is_marked and not _GONE.search(words) and (number := _DESIGNATOR.match(words)):
            yield number[1]


def _numbers_in(division: Element) -> set[str]:
    inner = division.iterfind(".//*")
    return {number for element in inner for number in code_numbers(element.get("numbers") or number_of(element))}


def _plain(written: str) -> str:
    return written.replace("–", "-")
