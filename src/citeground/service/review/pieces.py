"""A text in the pieces that the review's page shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from citeground.model.document import Document
from citeground.reports.runs import Run, Styled, runs_in, trimmings_in
from citeground.service.review.layout import line_at
from citeground.service.review.records import Item, Section

# "| Case | Held |", "|---|:--|" under it, and the rows that follow
_TABLE = re.compile(r"(?m)^[^\n|]*\|.*\n(?P<rule>(?=.*\|)(?=[|: ]{0,4}-)[-|: ]++\r?$)(?:\n[^\n|]*\|.*)*")
_BAR = re.compile(r"(?<!\\)\|")
_QUOTATION = re.compile(r"(?m)^>.*(?:\n>.*)*")
# The "](https://example.org/page)" that ends a link
_ADDRESS = re.compile(r"\]\((https?://[^\s()]*(?:\([^\s()]*\)[^\s()]*)?)\)")
_LONGEST_LINK = 1200
# Each is an element of the page. Past this many, the signs are shown as they are.
_MOST_BLOCK_SIGNS = 30_000


@dataclass(frozen=True, slots=True)
class Piece:
    """Plain runs, an item's runs, the start of a page, or the edge of a table's cell or of a quotation."""

    runs: list[Run] = field(default_factory=list)
    item: Item | None = None
    page: int | None = None
    edge: str | None = None


def pieces_by_section(document: Document, sections: Sequence[Section], items: Sequence[Item]) -> list[list[Piece]]:
    """Items that share their words, as the articles of a range do, each get a piece. The first has the words."""
    stops = [(section.start, 0, section) for section in sections]
    # A PDF has no Markdown.
    trimmings = [] if document.page_starts else list(trimmings_in(document))
    has_blocks = not document.page_starts and sum(map(document.text.count, "|>")) <= _MOST_BLOCK_SIGNS
    edges = list(_edges(document.text, sections)) if has_blocks else []
    trimmings += [Styled(start, start, start, end, ()) for start, end, _ in edges]
    for start in (heading.start for heading in document.headings):
        end = start + len(line_at(document.text, start))
        trimmings.append(Styled(start, start, end, end, ("heading",)))
    marks: list[tuple[int, int, Section | Piece]] = [
        *stops,
        *((start, -1 if edge.endswith("end") else 1, Piece(edge=edge)) for start, _, edge in edges if edge),
        *((start, 1, Piece(page=page)) for page, start in enumerate(document.page_starts, 1)),
        *((item.start, 2, Piece(item=item)) for item in items),
    ]
    marks = sorted(marks, key=lambda mark: mark[:2])[::-1]
    cuts = [*(mark[0] for mark in marks), *(item.end for item in items)]
    found: list[list[Piece]] = []
    open_item: Piece | None = None
    for run in [*runs_in(document, cuts, trimmings), Run(len(document.text) + 1, "", frozenset())]:
        if open_item and open_item.item and run.start >= open_item.item.end:
            open_item = None
        while marks and marks[-1][0] <= run.start:
            if isinstance(mark := marks.pop()[2], Section):
                found.append([])
                continue
            found[-1].append(mark)
            if not open_item and mark.item and run.start < mark.item.end:
                open_item = mark
        if open_item:
            open_item.runs.append(run)
        elif run.text:
            found[-1].append(Piece([run]))
    return found


def address_after(text: str, offset: int) -> str:
    """Where the link leads whose words are at this offset."""
    found = _ADDRESS.search(text, offset, offset + _LONGEST_LINK)
    return found[1] if found else ""


def _edges(text: str, sections: Sequence[Section]) -> Iterator[tuple[int, int, str]]:
    """Each edge, with the span of the signs that it stands for. Every block ends in the section in which it begins."""
    tables = [table for table in _TABLE.finditer(text) if not table[0].startswith(">")]
    for section in sections:
        for found in _QUOTATION.finditer(text, section.start, section.end):
            yield found.start(), found.start(), "quotation"
            yield found.end(), found.end() + text.startswith("\n", found.end()), "quotation's end"
        for table in tables:
            if (start := max(table.start(), section.start)) < (end := min(table.end(), section.end)):
                yield start, start, "table"
                yield from _cells(table, start, end)
                yield end, end + text.startswith("\n", end), "table's end"


def _cells(table: re.Match[str], start: int, end: int) -> Iterator[tuple[int, int, str]]:
    for line in table.string[start:end].split("\n"):
        stop, bars = start + len(line), [start + bar.start() for bar in _BAR.finditer(line)]
        if start == table.start("rule"):
            yield start, stop, ""
        elif line:
            first = bars.pop(0) + 1 if line.lstrip().startswith("|") else start
            yield start, first, "head" if start == table.start() else "row"
            yield from ((bar, bar + 1, "cell" if bar + 1 < start + len(line.rstrip()) else "") for bar in bars)
        yield stop, min(stop + 1, end), ""
        start = stop + 1
