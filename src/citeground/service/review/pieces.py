"""A text in the pieces that the review's page shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from citeground.model.document import Document
from citeground.reports.runs import Run, runs_in
from citeground.service.review.records import Item, Section


@dataclass(frozen=True, slots=True)
class Piece:
    """Plain runs, an item's runs, or the start of a page."""

    runs: list[Run] = field(default_factory=list)
    item: Item | None = None
    page: int | None = None


def pieces_by_section(document: Document, sections: Sequence[Section], items: Sequence[Item]) -> list[list[Piece]]:
    """Items that share their words, as the articles of a range do, each get a piece. The first has the words."""
    stops = [(section.start, 0, section) for section in sections]
    marks: list[tuple[int, int, Section | Piece]] = [
        *stops,
        *((start, 1, Piece(page=page)) for page, start in enumerate(document.page_starts, 1)),
        *((item.start, 2, Piece(item=item)) for item in items),
    ]
    marks = sorted(marks, key=lambda mark: mark[:2])[::-1]
    cuts = [*(mark[0] for mark in marks), *(item.end for item in items)]
    found: list[list[Piece]] = []
    open_item: Piece | None = None
    for run in [*runs_in(document, cuts), Run(len(document.text) + 1, "", frozenset())]:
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
