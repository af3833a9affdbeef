"""Takes the footnotes out of a page's text, where they cut the sentence that runs on to the next page."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pypdfium2 as pdfium

from citeground.documents.pdf import layout, text_layer
from citeground.documents.pdf.drawing import Rule
from citeground.documents.pdf.text_layer import RaisedNumber
from citeground.documents.superscripts import superscript
from citeground.model.document import Footnote

_MARGIN = 72  # Points from the foot. Unnumbered lines that begin below it are the footer.
_DIGITS = re.compile(r"[0-9]{1,3}(?![0-9])")
# Not the full stop of "U.S." or "Corp.".
_ENDS_A_SENTENCE = re.compile(r"""(?:\b[a-z]{2,}|[0-9)”"]|\bId)[.?!][”")]*\s*\Z""")


class PageNote(NamedTuple):
    """A note, or as much of it as lies on one page."""

    label: str
    text: str


def split(
    layer: pdfium.PdfTextPage, rules: Sequence[Rule], height: float, previous: PageNote | None
) -> tuple[str, list[PageNote]]:
    """A page's text and its notes. `previous` is the last note on the page before, which may run on here."""
    characters = text_layer.read_characters(layer)
    raised = list(text_layer.raised_numbers(layer, characters))
    is_cut_short = previous is not None and not _ENDS_A_SENTENCE.search(previous.text[-40:])
    blocks = list(layout.blocks_at_foot(layer, characters, rules, height)) if raised or is_cut_short else []
    found = [(block, list(_openings(block, characters, raised))) for block in blocks]
    # Only a mark in the text shows that a number opens a note, and not an address or a numbered paragraph.
    numbered = [(block, opens) for block, opens in found if opens and (previous or opens[0].start == block[0].start)]
    carried = [(block, opens) for block, opens in found if is_cut_short and block[0].top > _MARGIN]
    if not numbered and not carried:
        return text_layer.tidy(characters, raised, 0, len(characters)), []
    block, openings = (numbered or carried)[0]
    start, end = block[0].start, block[-1].end
    raised = sorted({*raised, *openings})
    labels = {start: previous.label if previous else ""} | {o.start: characters[o.start : o.end] for o in openings}
    notes = [
        PageNote(label, text_layer.tidy(characters, raised, first, last).rstrip())
        for (first, label), last in zip(labels.items(), [*list(labels)[1:], end], strict=True)
    ]
    after = text_layer.tidy(characters, raised, end, len(characters))
    return text_layer.tidy(characters, raised, 0, start) + after.lstrip("\n"), notes


def _openings(block: list[layout.Line], characters: str, raised: list[RaisedNumber]) -> Iterator[RaisedNumber]:
    """The numbers that open the block's lines and answer to a mark outside it. They need not be raised themselves."""
    outside = (number for number in raised if not block[0].start <= number.start < block[-1].end)
    marks = {characters[number.start : number.end] for number in outside}
    by_start = {number.start: number for number in raised}
    are_raised = any(line.start in by_start and not by_start[line.start].follows_word for line in block)
    for line in block:
        number = by_start.get(line.start)
        if not are_raised and (digits := _DIGITS.match(characters, line.start)):
            number = number or RaisedNumber(*digits.span(), follows_word=False)
        if number and (label := characters[number.start : number.end]) in marks:
            marks.remove(label)
            yield number


def append(pages: Sequence[tuple[str, Sequence[PageNote]]]) -> tuple[str, tuple[Footnote, ...]]:
    """The pages' texts, and then their notes. The rest of a note that ran on is anchored to the top of its page."""
    parts = ["\f".join(text for text, _ in pages)]
    length, page_start = len(parts[0]), 0
    footnotes: list[Footnote] = []
    for text, notes in pages:
        for note in notes:
            mark = superscript(note.label)
            is_new = note.text.startswith(mark)
            gap = "\n\n" if is_new else "\n"
            start = length + len(gap)
            length = start + len(note.text)
            anchor = page_start + (max(text.find(mark), 0) if is_new else 0)
            footnotes.append(Footnote(label=note.label, start=start, end=length, anchor=anchor))
            parts += [gap, note.text]
        page_start += len(text) + 1
    return "".join(parts), tuple(footnotes)
