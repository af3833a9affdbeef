"""`citeground extract`."""

from datetime import date
from pathlib import Path

import click

from citeground.checks.notes.unread_pages import check_readability
from citeground.cli import options
from citeground.cli.files import read_all, work_on_each
from citeground.cli.output import BAD_INPUT, complain, write_result
from citeground.cli.progress import showing_slow_stages
from citeground.corpus.folder import CorpusFolder
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.errors import DocumentError
from citeground.reports.as_json import render_citations_json
from citeground.reports.terminal import render_citations


@click.command()
@options.files
@options.as_of
@options.corpus
@options.text_or_json
def extract(files: tuple[str, ...], as_of: date, corpus: Path | None, format: str) -> int:
    """List the citations, without checking them.

    FILE is a PDF, DOCX, ODT, RTF, HTML, Markdown or text file, a scan, an e-mail, a zip, a folder, or - for
    standard input.

    \b
    Example:
      citeground extract brief.pdf --format json
    """
    errors: list[DocumentError] = []
    with CorpusFolder(corpus).snapshot() as catalog, showing_slow_stages():
        found = list(work_on_each(read_all(files, errors), lambda each: (each, scan(each, as_of, catalog)), errors))
    for document, _ in found:
        for finding in () if document.is_unreadable else check_readability(document):
            complain(f"{document.source}: {finding.message}")
    write_result(render_citations_json(found, as_of, errors) if format == "json" else render_citations(found), None)
    return BAD_INPUT if errors or any(document.is_unreadable for document, _ in found) else 0
