"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from jinja2 import Environment, PackageLoader, StrictUndefined

from citeground.model.finding import Verdict
from citeground.model.language import local, say, stored
from citeground.model.report import CheckedCitation, CheckedQuotation, DocumentReport, Report
from citeground.reports import cards, digest, overview, own_files, table_faults
from citeground.reports.comparisons import comparisons, place_of
from citeground.reports.excerpts import Excerpts
from citeground.reports.places import Places
from citeground.reports.ranking import untied_quotations
from citeground.reports.runs import Run, runs_in, trimmings_in

_WORST_FIRST = list(Verdict)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Piece:
    """A stretch of the document: plain text, a citation, a quotation, or the start of a page."""

    start: int = 0
    end: int = 0
    runs: list[Run] = field(default_factory=list)
    citation: CheckedCitation | None = None
    quotation: CheckedQuotation | None = None
    page: int | None = None
    target: str = ""
    """The card that tells of it."""
    is_first: bool = True
    """False for the rest of one that another piece broke into."""


def render_html(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("citeground.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=local,
    )
    environment.globals.update(say=say, local=local, stored=stored)
    return environment.get_template("report.html").render(
        report=report,
        digest=digest,
        Places=Places,
        cards=cards,
        own_files=own_files,
        overview=overview,
        table_faults=table_faults,
        Excerpts=Excerpts,
        untied_quotations=untied_quotations,
        pieces=_pieces,
        comparisons=comparisons,
        place_of=place_of,
    )


def _pieces(report: DocumentReport, groups: Sequence[cards.Group]) -> list[_Piece]:
    """A citation inside a quotation is shown as a citation, and the quotation goes on after it."""
    document, marks = report.document, _marks(report, groups)[::-1]
    cuts = [edge for mark in marks for edge in (mark.start, mark.end)]
    pieces: list[_Piece] = []
    opened: list[_Piece] = []
    current = None
    for run in runs_in(document, cuts, trimmings_in(document)):
        while marks and marks[-1].start <= run.start:
            pieces.append(current := marks.pop())
            opened.append(current)
        opened = [mark for mark in opened if run.start < mark.end]
        owner = max(reversed(opened), key=lambda mark: bool(mark.citation), default=None)
        if not owner or owner is not current:
            pieces.append(replace(owner, runs=[], is_first=False) if owner else _Piece())
            current = owner
        pieces[-1].runs.append(run)
    return pieces + marks[::-1]


def _marks(report: DocumentReport, groups: Sequence[cards.Group]) -> list[_Piece]:
    """In reading order. The members of a range share their words, which take the colour of the worst."""
    cited: dict[int, _Piece] = {}
    targets: dict[int, str] = {}
    for card in (card for group in groups for card in group.cards):
        target = f"e{card.number}"
        targets |= {quotation.start: target for quotation in card.entry.quotations}
        for each in card.entry.mentions:
            rival = cited[each.start].citation if each.start in cited else None
            if not rival or _WORST_FIRST.index(each.verdict) < _WORST_FIRST.index(rival.verdict):
                cited[each.start] = _Piece(start=each.start, end=each.end, citation=each, target=target)
    pages = (_Piece(start=start, page=page) for page, start in enumerate(report.document.page_starts, 1))
    quoted = (
        _Piece(start=each.start, end=each.end, quotation=each, target=targets.get(each.start, "untied"))
        for each in report.quotations
    )
    return sorted([*pages, *quoted, *cited.values()], key=lambda mark: mark.start)
