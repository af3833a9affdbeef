"""A version's pages, footnotes and headings, which follow its text through each edit."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from rapidfuzz.distance import Levenshtein, Opcode, Postfix, Prefix

from citeground.model.document import Document, Footnote, Heading, NumberedParagraph
from citeground.service.review.records import Version

_WORD = re.compile(r"\S+\s*|\s+")
_MOST_CHANGES_TRACED = 5000
_LONGEST_LINE, _LEAST_LIKENESS = 200, 0.4
_Marked = TypeVar("_Marked", Heading, NumberedParagraph)


def layout_of(document: Document) -> dict[str, Any]:
    left_out = ("text", "source", "attachments", "skipped", "scanned_words", "sha256")
    return {name: value for name, value in asdict(document).items() if name not in left_out}


def document_of(version: Version) -> Document:
    if not (layout := version.layout):
        return Document.from_text(version.text or "")
    return Document(
        text=version.text or "",
        page_starts=tuple(layout["page_starts"]),
        footnotes=tuple(Footnote(**note) for note in layout["footnotes"]),
        headings=tuple(Heading(**each) for each in layout.get("headings", ())),
        numbered_paragraphs=tuple(NumberedParagraph(**each) for each in layout.get("numbered_paragraphs", ())),
        unreadable_pages=tuple(layout["unreadable_pages"]),
        unreadable_advice=layout["unreadable_advice"],
        ocr_pages=tuple(layout["ocr_pages"]),
        has_own_lines=layout.get("has_own_lines", True),
        pending_changes=layout.get("pending_changes", 0),
    )


def document_to_check(version: Version, before: Version | None, moved: Callable[[int], int]) -> Document:
    """Without its pages, an edited brief would lose the citations that cross one, and its unread pages' warning."""
    old, text = before and document_of(before), version.text or ""
    if version.layout or not old or old == Document(text=old.text):
        return document_of(version)
    notes = (
        Footnote(label=n.label, start=moved(n.start), end=moved(n.end), anchor=n.anchor and moved(n.anchor))
        for n in old.footnotes
    )
    pages = tuple(start and moved(start) for start in old.page_starts)
    return replace(
        old,
        text=text,
        page_starts=pages,
        footnotes=tuple(n for n in notes if n.start < n.end),
        headings=_followed(old.headings, old.text, text, moved),
        numbered_paragraphs=_followed(old.numbered_paragraphs, old.text, text, moved),
    )


def line_at(text: str, start: int) -> str:
    """Its first words, if it is long."""
    return text[start : start + _LONGEST_LINE].partition("\n")[0]


def _followed(paragraphs: Sequence[_Marked], old: str, new: str, moved: Callable[[int], int]) -> tuple[_Marked, ...]:
    """A paragraph that was deleted does not pass its style to the next."""
    kept: dict[int, _Marked] = {}
    for each in paragraphs:
        start = new.rfind("\n", 0, moved(each.start)) + 1
        if Levenshtein.normalized_similarity(line_at(old, each.start), line_at(new, start)) >= _LEAST_LIKENESS:
            kept[start] = replace(each, start=start)
    return tuple(kept.values())


def offsets(old: str, new: str) -> Callable[[int], int]:
    """Where each place of the old text is in the new."""
    ours, theirs = _WORD.findall(old), _WORD.findall(new)
    our_starts, their_starts = (list(accumulate(map(len, words), initial=0)) for words in (ours, theirs))
    blocks = _blocks([word.rstrip() for word in ours], [word.rstrip() for word in theirs])

    def moved(offset: int) -> int:
        if (word := bisect_right(our_starts, offset) - 1) >= len(ours):
            return len(new)
        block = blocks[bisect_right(blocks, word, key=lambda block: block.src_end)]
        if (twin := block.dest_start + word - block.src_start) >= block.dest_end:
            return their_starts[block.dest_end]
        return min(their_starts[twin] + offset - our_starts[word], their_starts[twin + 1])

    return moved


def _blocks(ours: list[str], theirs: list[str]) -> list[Opcode]:
    """Tracing a rewrite of a long text would take minutes, so all between its unchanged ends is one change."""
    if (changes := Levenshtein.distance(ours, theirs, score_cutoff=_MOST_CHANGES_TRACED)) <= _MOST_CHANGES_TRACED:
        return list(Levenshtein.opcodes(ours, theirs, score_hint=changes))
    first = Prefix.similarity(ours, theirs)
    last = Postfix.similarity(ours[first:], theirs[first:])
    edges = [(0, 0), (first, first), (len(ours) - last, len(theirs) - last), (len(ours), len(theirs))]
    return [Opcode("replace", a, b, c, d) for (a, c), (b, d) in pairwise(edges)]
