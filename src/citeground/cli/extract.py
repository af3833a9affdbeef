"""`citeground extract`."""

from datetime import date
from enum import StrEnum
from typing import Annotated

import typer

from citeground.checks.readability import check_readability
from citeground.cli.files import BAD_INPUT, complain, read_all, write_result
from citeground.cli.options import AsOf, CorpusFolder, Files
from citeground.corpus.layers import open_corpus
from citeground.jurisdictions.scanner import scan
from citeground.model.errors import DocumentError
from citeground.reports.as_json import render_citations_json
from citeground.reports.terminal import render_citations


class ListFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def extract(
    files: Files,
    as_of: AsOf = None,
    corpus: CorpusFolder = None,
    format: Annotated[ListFormat, typer.Option()] = ListFormat.TEXT,
) -> None:
    """List the citations, without checking them.

    \b
    Example:
      citeground extract brief.pdf --format json
    """
    day, catalog = as_of or date.today(), open_corpus(corpus)
    errors: list[DocumentError] = []
    found = [(document, scan(document, day, catalog)) for document in read_all(files, errors)]
    for document, _ in found:
        for finding in check_readability(document) if not document.is_unreadable else ():
            complain(f"{document.source}: {finding.message}")
    write_result(
        render_citations_json(found, day, errors) if format is ListFormat.JSON else render_citations(found),
        None,
    )
    if errors or any(document.is_unreadable for document, _ in found):
        raise typer.Exit(BAD_INPUT)
