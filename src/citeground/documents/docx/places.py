"""Leads from an offset in a Word file's text back to the run that shows it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from citeground.documents.docx.parts import OpenPackage
from citeground.documents.docx.reading import Reader
from citeground.documents.flow import UNSEEN, Note, Picture, Piece, join, lay_out
from citeground.documents.superscripts import superscript

_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def _lowered(text: str) -> str:
    return _RAISED.sub(lambda digits: digits[0].translate(_LOWERED), text)


def _seen_in(text: str) -> Sequence[int]:
    return [at for at, each in enumerate(text) if not UNSEEN.match(each)] if UNSEEN.search(text) else range(len(text))


class Place(NamedTuple):
    """One character: its position in the text that an element of a run shows."""

    run: Element
    element: Element
    position: int


class _Stretch(NamedTuple):
    start: int
    text: str
    element: Element
    run: Element


@dataclass(slots=True)
class Story:
    """The body, or one note, header, footer or comment."""

    kind: str
    start: int
    end: int
    stretches: list[_Stretch]
    mark: tuple[Place, Place] | None = None
    """The first and last places of a note's mark in the body."""
    _seen: dict[int, Sequence[int]] = field(default_factory=dict)
    """By stretch, since one run can hold a whole pasted brief."""

    def place_at(self, offset: int) -> Place | None:
        """None for what no run shows: a paragraph's end, a note's mark, or the words in a picture."""
        index = bisect_right(self.stretches, offset, key=lambda stretch: stretch.start) - 1
        if index < 0 or not self.start <= offset < self.end:
            return None
        start, text, element, run = self.stretches[index]
        if (seen := self._seen.get(index)) is None:
            seen = self._seen[index] = _seen_in(text)
        return Place(run, element, seen[offset - start]) if offset - start < len(seen) else None

    def first_place(self, offsets: range) -> Place | None:
        return next(filter(None, map(self.place_at, offsets)), None)


class _Tracer(Reader):
    def __init__(self, package: OpenPackage) -> None:
        super().__init__(package)
        self.origins: dict[int, tuple[str, Element, Element]] = {}
        self.marks: dict[int, tuple[Place, Place]] = {}

    def _note(self, reference: Element, run: Element) -> Iterator[Note]:
        for note in super()._note(reference, run):
            # A mark that the author typed follows the reference in its run, and must stay there.
            last = reference if note.is_marked else run[-1]
            self.marks[id(note)] = Place(run, reference, 0), Place(run, last, max(len(last.text or "") - 1, 0))
            yield note

    def shown(self, text: str, element: Element, run: Element) -> str:
        # Python shares equal short strings, so each piece is made an object of its own.
        piece = _Piece(text) if type(text) is str else text
        self.origins[id(piece)] = piece, element, run
        return piece


class _Piece(str):
    __slots__ = ()


class Places:
    """The text exactly as `read_bytes` gives it, and the stories that it is made of."""

    def __init__(self, package: OpenPackage) -> None:
        tracer = _Tracer(package)
        body, asides = list(tracer.read_body()), list(tracer.read_asides())
        document = lay_out(body, package.source, package.stated_pages(), asides)
        self.text = document.text
        self._origins = tracer.origins
        self._lowered = _lowered(self.text)
        notes = [piece for piece in body if isinstance(piece, Note)]
        self.body = self._story("body", body, 0, document.footnotes[0].start if document.footnotes else len(self.text))
        self.stories = [self.body]
        for note, laid in zip(notes, document.footnotes, strict=False):
            self.stories.append(self._ending_at("note", note.content, laid.end))
            self.stories[-1].mark = tracer.marks[id(note)]
        ends = {(laid.label, self.text[laid.start : laid.end]): laid.end for laid in document.footnotes[len(notes) :]}
        for aside in asides:
            if end := ends.get((aside.label, f"[{aside.label}]\n\n{join(aside.content).strip()}")):
                self.stories.append(self._ending_at(aside.label, aside.content, end))

    def stories_at(self, start: int, end: int) -> list[Story]:
        """There are several where headers have the same text, which is read once."""
        return [story for story in self.stories if story.start <= end and start <= story.end]

    def _ending_at(self, kind: str, pieces: list[Piece], end: int) -> Story:
        text = join(pieces)
        stretches, at = [], end - len(text.rstrip())
        for piece in pieces:
            if origin := self._origins.get(id(piece)):
                stretches.append(_Stretch(at, *origin))
            at += len(UNSEEN.sub("", piece) if isinstance(piece, str) else join([piece]))
        return Story(kind, end - len(text.strip()), end, stretches)

    def _story(self, kind: str, pieces: list[Piece], start: int, end: int) -> Story:
        return Story(kind, start, end, list(self._find(pieces, start)))

    def _find(self, pieces: list[Piece], at: int) -> Iterator[_Stretch]:
        """The layout adds only white space between the pieces, so each is the next thing in the text."""
        for piece in pieces:
            if isinstance(piece, Note):
                text = superscript(piece.label) if piece.is_marked else ""
            elif isinstance(piece, str):
                text = UNSEEN.sub("", piece)
            else:
                text = join([piece]) if isinstance(piece, Picture) else ""
            if text:
                at = self._lowered.index(_lowered(text), at)
                if origin := self._origins.get(id(piece)):
                    yield _Stretch(at, *origin)
                at += len(text)
