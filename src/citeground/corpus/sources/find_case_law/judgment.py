"""Read a judgment in Akoma Ntoso, as Find Case Law writes it."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from xml.etree.ElementTree import Element

from citeground.corpus.sources.xml_tree import parse_xml, words_of

_BLOCKS = frozenset({"p", "block", "heading", "subheading", "crossHeading", "tocItem"})
_SPACES = frozenset({"br", "marker", "num"})
_QUOTED = frozenset({"embeddedStructure", "quotedStructure"})
_PARAGRAPH_NUMBER = re.compile(r"\[?([0-9]{1,4})[.\]]?")
_MOST_PARTIES = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgment:
    title: str
    citation: str
    """The neutral citation that it bears; "" if none."""
    decided: date | None
    opponents: tuple[tuple[str, str], ...]
    """Each pair of parties in different roles. The title names only the first, even of joined appeals."""
    head: str
    body: str
    paragraphs: tuple[tuple[int, str], ...]
    """Where each starts in `body`, with its number; "" for what precedes them, annexes and footnotes."""


def read_judgment(data: bytes) -> Judgment:
    """Raises ValueError for anything but a judgment."""
    judgment = parse_xml(data).find("judgment")
    work = None if judgment is None else judgment.find("meta/identification/FRBRWork")
    if judgment is None or work is None:
        raise ValueError("not a judgment")
    head, body = _Flow(), _Flow()
    head.read(judgment.findall("coverPage") + judgment.findall("header"))
    body.read(judgment.findall("judgmentBody"), is_numbered=True)
    body.read(judgment.findall("conclusions") + judgment.findall("attachments"))
    for flow in (head, body):
        flow.read_notes()
    name = work.find("FRBRname")
    return Judgment(
        title="" if name is None else name.get("value", "").strip(),
        citation=words_of(judgment.find("meta/proprietary/cite")),
        decided=_decided(work),
        opponents=_opponents(judgment),
        head="\n".join(head.lines),
        body="\n".join(body.lines),
        paragraphs=tuple(body.paragraphs),
    )


def _decided(work: Element) -> date | None:
    """A work can also bear the day it was converted, or a placeholder."""
    days = [day.get("date", "") for day in work.findall("FRBRdate") if day.get("name") in ("judgment", "decision")]
    try:
        return date.fromisoformat(days[0][:10]) if days else None
    except ValueError:
        return None


def _opponents(judgment: Element) -> tuple[tuple[str, str], ...]:
    roles = {words_of(party): party.get("as") for party in judgment.iterfind("header//party")}
    parties = [name for name, role in roles.items() if name and role][:_MOST_PARTIES]
    return tuple((one, other) for one, other in combinations(parties, 2) if roles[one] != roles[other])


class _Flow:
    """Text as lines, each with its number before it, and with the footnotes at the end."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.paragraphs: list[tuple[int, str]] = []
        self._pieces: list[str] = []
        self._notes: list[Element] = []
        self._length = 0
        self._number = ""

    def read(self, elements: list[Element], is_numbered: bool = False) -> None:
        for element in elements:
            self._number = ""
            self._walk(element, is_numbered)
            self._end_line()

    def read_notes(self) -> None:
        self.read([block for note in self._notes for block in note])

    def _walk(self, element: Element, is_numbered: bool) -> None:
        if element.tag == "authorialNote":
            self._notes.append(element)
        if not isinstance(element.tag, str) or element.tag in ("authorialNote", "meta"):
            return
        # The numbers inside a paragraph or a quotation are another text's.
        if is_numbered and element.tag == "paragraph":
            self._end_line()
            if number := _PARAGRAPH_NUMBER.fullmatch(words_of(element.find("num"))):
                self._number, is_numbered = number[1], False
        self._pieces.append(element.text or "")
        for child in element:
            self._walk(child, is_numbered and child.tag not in _QUOTED)
            self._pieces.append(child.tail or "")
        if element.tag in _BLOCKS:
            self._end_line()
        elif element.tag in _SPACES:
            self._pieces.append(" ")

    def _end_line(self) -> None:
        if line := " ".join("".join(self._pieces).split()):
            if not self.paragraphs or self.paragraphs[-1][1] != self._number:
                self.paragraphs.append((self._length, self._number))
            self.lines.append(line)
            self._length += len(line) + 1
        self._pieces.clear()
