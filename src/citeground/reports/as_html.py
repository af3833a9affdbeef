"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterator
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from citeground.model.report import CheckedCitation, DocumentReport, Report
from citeground.reports import digest
from citeground.reports.comparisons import comparisons, place_of


@dataclass(frozen=True, slots=True)
class _Piece:
    """A stretch of the document: plain text, a citation, or the start of a page."""

    text: str = ""
    citation: CheckedCitation | None = None
    entry: int = 0
    page: int | None = None


def render_html(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("citeground.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        report=report, digest=digest, pieces=_pieces, comparisons=comparisons, place_of=place_of
    )


def _pieces(report: DocumentReport, entries: list[digest.Entry]) -> Iterator[_Piece]:
    text = report.document.text
    # The members of a range share their words, which take the colour of the worst.
    marks: dict[int, _Piece] = {}
    for number, entry in enumerate(entries):
        for mention in entry.mentions:
            marks.setdefault(mention.start, _Piece(mention.text, mention, number))
    stops = [(start, _Piece(page=page)) for page, start in enumerate(report.document.page_starts, 1)]
    done = 0
    for start, piece in sorted([*stops, *marks.items()], key=lambda stop: stop[0]):
        if start > done:
            yield _Piece(text[done:start])
            done = start
        if piece.citation:
            yield _Piece(text[done : piece.citation.end], piece.citation, piece.entry)
            done = max(done, piece.citation.end)
        else:
            yield piece
    yield _Piece(text[done:])
