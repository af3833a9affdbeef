"""Split a merged print into its documents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citeground.corpus.supplied.heads import Head, head_of, is_prose, lone_citations
from citeground.corpus.supplied.layout import body_of
from citeground.model.document import ASIDES, Document, Footnote

_END = re.compile(r"^[ \t\f]*End +of +Document\b.*", re.MULTILINE)
_LINE = re.compile(r"\S[^\n\f]*")
_FRONT = 40_000
# What a service puts above a case: a cover, the flag of later treatment, or the last case's table of it.
_HAS_A_FRONT = re.compile(r"KeyCite|Negative (?:Direct History|Treatment)|Job Number:|Client/Matter:")
_PAST_THE_HEAD = re.compile(r"Synopsis|West Headnotes|Attorneys and Law Firms|Currentness|Core Terms|Opinion by:")
_LAST_LINE_OF_A_COVER = re.compile(r"Narrowed by:|Search Type:|Client/Matter:")
_COURT_WITHIN = 3
_A_CAPTION = re.compile(r"(?:\sv\.\s|\sV\.\s|\bvs\.|\bversus\b|-against-|(?i:\bin re\b))")
_A_COURT = re.compile(r"COURT|^(?:In the )?(?:United States|Supreme|Court of)", re.MULTILINE)
_TOP_OF_A_PAGE = 1500
_SHORTEST = 40


@dataclass(frozen=True, slots=True)
class Piece:
    """One document of a file."""

    text: str
    notes: tuple[tuple[int | None, str], ...] = ()
    """Each footnote that is kept apart from the text, with the place of its mark."""
    is_whole: bool = False
    """It says where it ends."""


def pieces_of(document: Document) -> Iterator[Piece]:
    notes = [note for note in document.footnotes if note.label not in ASIDES]
    text = body_of(document)
    start = 0
    for end, after in [*(found.span() for found in _END.finditer(text)), (len(text), len(text))]:
        is_ended = end < after
        if len(text[start:end].split()) >= _SHORTEST * bool(start and not is_ended):
            top = _past_the_front(text, start, end, is_first=not start)
            tops = [top] if is_ended else [top, *_later_decisions(text, top, end)]
            for first, last in zip(tops, [*tops[1:], end], strict=True):
                own = [note for note in notes if first <= _place(note, text) <= last]
                yield Piece(text[first:last], tuple(_moved(note, first, document) for note in own), is_ended)
        start = after


def _place(note: Footnote, text: str) -> int:
    return len(text.rstrip()) if note.anchor is None else note.anchor


def _moved(note: Footnote, by: int, document: Document) -> tuple[int | None, str]:
    return None if note.anchor is None else note.anchor - by, document.text[note.start : note.end]


def _past_the_front(text: str, start: int, end: int, *, is_first: bool) -> int:
    front = text[start : min(end, start + _FRONT)]
    front = front[: past.start()] if (past := _PAST_THE_HEAD.search(front)) else front
    if is_first and not _HAS_A_FRONT.search(front):
        return start
    lines = [(start + line.start(), line[0].strip()) for line in _LINE.finditer(front)]
    if reporter := next((at for at, (_, line) in enumerate(lines) if line == "Reporter"), None):
        return _top_of_a_lexis_case(lines[:reporter]) or start
    for at in reversed(range(len(lines))):
        below = [line for _, line in lines[at + 1 : at + 1 + _COURT_WITHIN]]
        if any("Court" in line and not is_prose(line) for line in below) and lone_citations(lines[at][1]):
            while at and (above := lone_citations(lines[at - 1][1])) and not above[0].name:
                at -= 1
            return lines[at][0]
    return _top_of_a_provision(lines) or start


def _top_of_a_lexis_case(lines: list[tuple[int, str]]) -> int | None:
    """Its short name stands just above its court."""
    cover = max((at for at, (_, line) in enumerate(lines) if _LAST_LINE_OF_A_COVER.match(line)), default=0)
    court = next((at for at in reversed(range(cover + 1, len(lines))) if "Court" in lines[at][1]), None)
    return lines[court - 1][0] if court else None


def _top_of_a_provision(lines: list[tuple[int, str]]) -> int | None:
    cover = max((at for at, (_, line) in enumerate(lines) if _LAST_LINE_OF_A_COVER.match(line)), default=-1)
    return next((place for place, line in lines[cover + 1 :] if lone_citations(line)), None)


def _later_decisions(text: str, start: int, end: int) -> Iterator[int]:
    """In PDFs that were joined, a page that opens with another decision's caption."""
    current: Head | None = None
    page = start
    while page := text.find("\f", page, end) + 1:
        top = text[page : page + _TOP_OF_A_PAGE].partition("\f")[0]
        lines = [line for line in top.splitlines() if line.strip()]
        if not (_A_COURT.search(top) and _A_CAPTION.search(top)) or sum(map(is_prose, lines[:12])) > 5:
            continue
        current = current or head_of(text[start:page])
        if (head := head_of(top)).is_a_decisions and _is_another(head, current):
            current = head
            yield page


def _is_another(head: Head, current: Head) -> bool:
    """A slip opinion repeats its caption above each separate opinion."""
    if not current.is_a_decisions:
        return True
    pairs = (head.addresses, current.addresses), (head.dockets, current.dockets), (head.days, current.days)
    return any(one and other and set(one).isdisjoint(other) for one, other in pairs)
