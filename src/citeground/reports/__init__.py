"""Render a report: for a terminal, as JSON, as CSV, as one HTML file, or as a list of what to download."""

from enum import StrEnum

from citeground.model.language import speaking
from citeground.model.report import Report
from citeground.reports.as_csv import render_csv
from citeground.reports.as_json import render_json
from citeground.reports.pull_list import render_pull_list
from citeground.reports.terminal import render_text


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
