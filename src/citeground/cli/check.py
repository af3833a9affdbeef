"""`citeground check`."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from citeground.checks.checker import Checker
from citeground.cli.files import BAD_INPUT, FLAGGED, complain, read_all, write_result
from citeground.cli.options import AsOf, CorpusFolder, Files
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.finding import Verdict
from citeground.model.report import Report
from citeground.reports import ReportFormat, digest, render

_WIDEST = 110


def check(
    files: Files,
    as_of: AsOf = None,
    corpus: CorpusFolder = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also exit 1 when a citation or a page could not be checked.")
    ] = False,
    format: Annotated[
        ReportFormat | None, typer.Option(help="[default: by the suffix of --output, or text]")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PATH", help="Write the report to this file.")
    ] = None,
) -> None:
    """Say which citations are wrong, suspect, unchecked or verified.

    Exits 0 when nothing is flagged, 1 when something is, and 2 when a file cannot be read.

    \b
    Examples:
      citeground check brief.pdf
      citeground check memo.docx --as-of 2024-06-01 --output report.html
    """
    checker = Checker(corpus=corpus)
    errors: list[DocumentError] = []
    documents = [checker.check(document, as_of=as_of).documents[0] for document in read_all(files, errors)]
    report = Report(documents=tuple(documents), errors=tuple(errors))
    if output:
        _refuse_to_overwrite_an_input(output, [*files, *(checked.document.source for checked in documents)])
    is_terminal = not output and sys.stdout.isatty()
    width = min(shutil.get_terminal_size().columns, _WIDEST) if is_terminal else _WIDEST
    colour = is_terminal and not os.environ.get("NO_COLOR")
    write_result(render(report, format or _format_of(output), width=width, colour=colour), output)
    if output:
        for checked in documents:
            complain(f"{checked.document.source}: {digest.headline(checked)}")
        complain(f"the report is in {output}")
    raise typer.Exit(_exit_status(report, strict))


def _format_of(output: Path | None) -> ReportFormat:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    return {
        "json": ReportFormat.JSON,
        "csv": ReportFormat.CSV,
        "html": ReportFormat.HTML,
        "htm": ReportFormat.HTML,
    }.get(suffix, ReportFormat.TEXT)


def _refuse_to_overwrite_an_input(output: Path, inputs: list[str]) -> None:
    if output.is_file() and any(Path(name).is_file() and output.samefile(name) for name in inputs):
        raise CitegroundError(
            f"{output}: is one of the documents being checked; write the report somewhere else"
        )


def _exit_status(report: Report, strict: bool) -> int:
    if report.errors or any(checked.document.is_unreadable for checked in report.documents):
        return BAD_INPUT
    is_incomplete = report.findings or any(
        citation.verdict is Verdict.UNCHECKED for citation in report.citations
    )
    return FLAGGED if report.flagged or (strict and is_incomplete) else 0
