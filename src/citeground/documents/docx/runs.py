"""Rewrites the runs of a Word file that lose text, gain text, or are cut by the edge of a comment."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from citeground.documents.docx.parts import OpenPackage, Part, as_content
from citeground.documents.docx.places import Place

INSERTIONS = ("ins", "moveTo")
_SIGNS = {"\t": "<w:tab/>", "\n": "<w:br/>"}
_ID = re.compile(r"""(?<=:id=)(["'])-?\d+\1""")


class _Addition(NamedTuple):
    rank: int
    """Where several meet, new words come first, then a comment's end, then the next one's start."""
    markup: str
    properties: str | None = None
    """Those of new words; None for a comment's edge, which stands between runs."""


@dataclass(slots=True)
class _Plan:
    deleted: defaultdict[Element, set[int]] = field(default_factory=lambda: defaultdict(set))
    added: defaultdict[Element, dict[int, list[_Addition]]] = field(default_factory=lambda: defaultdict(dict))


def text_markup(text: str, tag: str = "w:t") -> str:
    pieces = filter(None, re.split("([\t\n])", text))
    return "".join(_SIGNS.get(each) or f'<{tag} xml:space="preserve">{as_content(each)}</{tag}>' for each in pieces)


class Runs:
    """Collects what is to happen to each run, and then writes each once."""

    def __init__(self, package: OpenPackage, signature: str | None) -> None:
        """`signature` is the author and date of tracked changes, as attributes. Without it nothing is tracked."""
        self.package = package
        self.signature = signature
        self.plans: defaultdict[Element, _Plan] = defaultdict(_Plan)

    def delete(self, place: Place) -> None:
        self.plans[place.run].deleted[place.element].add(place.position)

    def insert(self, text: str, place: Place, *, after: bool, like: Place) -> None:
        part, properties = self.package.part_of(like.run), like.run.find("rPr")
        markup = "" if properties is None else part.markup(properties)
        # Someone's tracked change of formatting is theirs, and was not made to these words.
        if (change := like.run.find("rPr/rPrChange")) is not None:
            markup = markup.replace(part.markup(change), "")
        self._add(place, after, _Addition(1 if after else 4, text_markup(text), markup))

    def comment(self, number: int, first: Place, last: Place) -> None:
        self._add(first, False, _Addition(3, f'<w:commentRangeStart w:id="{number}"/>'))
        end = f'<w:commentRangeEnd w:id="{number}"/><w:r><w:commentReference w:id="{number}"/></w:r>'
        self._add(last, True, _Addition(2, end))

    def _add(self, place: Place, after: bool, addition: _Addition) -> None:
        self.plans[place.run].added[place.element].setdefault(place.position + after, []).append(addition)

    def write(self) -> None:
        units: dict[Element, Part] = {}
        for run in self.plans:
            part = self.package.part_of(run)
            units[part.parents[run] if part.parents[run].tag in INSERTIONS else run] = part
        for unit, part in units.items():
            pieces = self._rewritten(part, unit) if unit.tag == "r" else self._split_insertion(part, unit)
            part.splice(part.starts[unit], part.end(unit), "".join(markup for markup, _ in pieces))

    def _split_insertion(self, part: Part, insertion: Element) -> list[tuple[str, bool]]:
        """One author's insertion cannot hold another's, so theirs is closed before ours and opened again after it."""
        pieces: list[tuple[str, bool]] = []
        for child in insertion:
            pieces += self._rewritten(part, child) if child in self.plans else [(part.markup(child), False)]
        opening, written = part.opening(insertion), []
        for is_ours, group in groupby(pieces, lambda piece: piece[1]):
            markup = "".join(markup for markup, _ in group)
            if not is_ours:
                markup = f"{opening}{markup}{part.closing(insertion)}"
                opening = _ID.sub(f'"{self.package.new_id()}"', opening)
            written.append((markup, is_ours))
        return written

    def _rewritten(self, part: Part, run: Element) -> list[tuple[str, bool]]:
        """The markup that takes the run's place, with whether each piece is a tracked insertion."""
        own = run.find("rPr")
        properties = "" if own is None else part.markup(own)
        contents: list[tuple[str, str, str]] = []
        for element in run:
            if element is not own:
                contents += self._cut(part, element, self.plans[run], properties)
        written, is_first = [], True
        for (state, its_properties), group in groupby(contents, lambda content: content[:2]):
            markup = "".join(content[2] for content in group)
            if state != "between":
                if not is_first and "rPrChange" in its_properties:
                    its_properties = _ID.sub(f'"{self.package.new_id()}"', its_properties)
                markup, is_first = f"{part.opening(run)}{its_properties}{markup}{part.closing(run)}", False
            if state in ("ins", "del"):
                markup = f'<w:{state} w:id="{self.package.new_id()}" {self.signature}>{markup}</w:{state}>'
            written.append((markup, state == "ins"))
        return written

    def _cut(self, part: Part, element: Element, plan: _Plan, properties: str) -> list[tuple[str, str, str]]:
        """The state, the properties and the markup of each piece of one element of a run."""
        deleted, added = plan.deleted[element], plan.added[element]
        if not deleted and not added:
            return [("kept", properties, part.markup(element))]
        text = (element.text or "") if element.tag == "t" else None
        length = 1 if text is None else len(text)
        edges = {at + step for at in deleted for step, beside in ((0, at - 1), (1, at + 1)) if beside not in deleted}
        contents = []
        for start, end in pairwise([*sorted({0, length, *edges, *added}), None]):
            for _, markup, like in sorted(added.get(start or 0, ()), key=lambda addition: addition.rank):
                state = "between" if like is None else "ins" if self.signature else "kept"
                contents.append((state, like or "", markup))
            if end is not None and (start not in deleted or self.signature):
                tag = "w:delText" if start in deleted else "w:t"
                shown = as_content((text or "")[start:end])
                markup = part.markup(element) if text is None else f'<{tag} xml:space="preserve">{shown}</{tag}>'
                contents.append(("del" if start in deleted else "kept", properties, markup))
        return contents
