"""Render a report: as text, JSON, CSV, HTML or a list of what to download; or as a marked file or an exhibit."""

from enum import StrEnum

from citeground.model.errors import CitegroundError
from citeground.model.language import speaking
from citeground.model.report import Report
from citeground.reports.as_csv import render_csv
from citeground.reports.as_json import render_json
from citeground.reports.files import FileFormat, render_file
from citeground.reports.pull_list import render_pull_list
from citeground.reports.terminal import render_text

__all__ = ["FileFormat", "ReportFormat", "render", "render_file"]


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    CSV = "csv"
    PULL_LIST = "pull-list"


def render(report: Report, format: str = "text", *, width: int = 110, colour: bool = False) -> str:
    """The report as "text", "json", "html", "csv" or "pull-list". `width` and `colour` apply to text.

    It is in the language of the check.
    """
    if format in tuple(FileFormat):
        raise CitegroundError(f"{format} is a file, and not text; `render_file` makes it")
    with speaking(report.language):
        return _render(report, format, width, colour)


def _render(report: Report, format: str, width: int, colour: bool) -> str:
    match ReportFormat(format):
        case ReportFormat.TEXT:
            return render_text(report, width, colour)
        case ReportFormat.JSON:
            return render_json(report)
        case ReportFormat.CSV:
            return render_csv(report)
        case ReportFormat.PULL_LIST:
            return render_pull_list(report)
        case ReportFormat.HTML:
            from citeground.reports.as_html import render_html

            return render_html(report)
