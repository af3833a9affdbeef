"""`citeground check`."""

import os
import sys
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal

import click

from citeground import settings
from citeground.checks.attribution.judges.choosing import JUDGES
from citeground.checks.checker import Checker, given_files
from citeground.cli import options
from citeground.cli.files import content, documents_in, read_all, source_of, work_on_each
from citeground.cli.output import (
    BAD_INPUT,
    FLAGGED,
    FORMAT_OF_SUFFIX,
    MARKED_FORMAT_OF_SUFFIX,
    UNCHECKED,
    check_output,
    complain,
    line_width,
    write_result,
)
from citeground.cli.progress import Watcher, showing_slow_stages
from citeground.jurisdictions.forums import forum_named
from citeground.model.claim import QuotationStatus
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.files import write_files
from citeground.model.finding import Severity, Verdict
from citeground.model.language import ENGLISH, LANGUAGES, say, speaking
from citeground.model.report import DocumentReport, Report
from citeground.reports import FileFormat, ReportFormat, digest, render, render_file
from citeground.reports.files import refuse_another_type
from citeground.reports.recognising import is_as_written, is_marked, is_report

_NEVER_A_REPORT = (".pdf", ".docx", ".doc", ".rtf", ".xlsx")


@click.command()
@options.files
@options.as_of_or_filed
@click.option(
    "--forum", metavar="COURT", help='The court it is for, as in "S.D.N.Y."  [default: read from the caption]'
)
@click.option(
    "--authorities",
    multiple=True,
    metavar="PATH",
    help="Your downloads of what it cites: a folder, a zip or a file. May be repeated.",
)
@click.option(
    "--record", multiple=True, metavar="PATH", help="The complaint, exhibits and transcripts that it quotes, likewise."
)
@options.corpus
@options.online
@click.option(
    "--support",
    type=click.Choice(JUDGES),
    help="Judge whether each authority supports its claim: by models on this machine, or by the configured LLM.",
)
@click.option(
    "--question", metavar="TEXT", help="What the document answers. Notes what decisions on like questions never cite."
)
@options.graph
@click.option("--strict", is_flag=True, help="Exit 1, and not 3, when something was not checked.")
@click.option("--allow-unchecked", is_flag=True, help="Exit 0, and not 3, when something was not checked.")
@click.option(
    "--format",
    type=click.Choice([format.value for format in (*ReportFormat, *FileFormat)]),
    help="docx and pdf are the file itself, marked; exhibit is a table for a court.  "
    "[default: by the suffix of --output, or text]",
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    default=ENGLISH,
    show_default=True,
    help="Of the findings and the report.",
)
@click.option("--output", "-o", type=Path, metavar="PATH", help="Write the report, or the marked copy, to this file.")
def check(
    files: tuple[str, ...],
    as_of: date | Literal["filed"],
    forum: str | None,
    authorities: tuple[str, ...],
    record: tuple[str, ...],
    corpus: Path | None,
    online: bool,
    support: str | None,
    question: str | None,
    graph: str | None,
    strict: bool,
    allow_unchecked: bool,
    format: str | None,
    language: str,
    output: Path | None,
) -> int:
    """Say which citations are wrong, suspect, unchecked or verified.

    FILE is a PDF, DOCX, ODT, RTF, HTML, Markdown or text file, a scan, an e-mail, a zip, a folder, or - for
    standard input.

    Exits 0 when everything found is verified, 1 when something is wrong or suspect, 2 when a file or an attachment
    cannot be read, and 3 when nothing is flagged but a citation, a quotation or a page was not checked.

    \b
    Examples:
      citeground check brief.pdf
      citeground check brief.pdf --online
      citeground check brief.docx --output checked.docx
      citeground check brief.pdf --output checked.pdf
      citeground check brief.pdf --format exhibit --output exhibit.docx
      citeground check brief.docx --format pull-list
      citeground check brief.docx --authorities cases/ --record exhibits/
      citeground check memo.docx --as-of 2024-06-01 --output report.html
      citeground check позов.docx --language uk
    """
    if strict and allow_unchecked:
        raise click.UsageError("--strict fails what was not checked, and --allow-unchecked passes it; give only one")
    format = _format_of(output, format)
    earlier = output if output and is_report(output) else None
    if output:
        _refuse_a_harmful_output(output, [*documents_in([*files, *authorities, *record], earlier)], corpus, graph)
    original = _file_to_mark(files, format) if format in MARKED_FORMAT_OF_SUFFIX.values() else None
    if output and format in tuple(FileFormat):
        _refuse_to_replace_a_document(output, original)
    if forum is not None:
        forum_named(forum)
    checker = Checker(corpus=corpus, online=online, support=support, graph=graph)
    if question is not None:
        _index_the_graph(corpus, graph)
    errors: list[DocumentError] = []
    read = read_all(files, errors, earlier, None if original is None else {files[0]: original})
    with showing_slow_stages():
        given = given_files(authorities, record)
        work = partial(
            checker.engine.report, as_of=as_of, forum=forum, question=question, files=given, language=language
        )
        documents = [each.documents[0] for each in work_on_each(read, work, errors)]
    for undated in (each for each in documents if as_of == "filed" and not each.filed):
        complain(f"{undated.document.source}: no court's stamp gives its date, so it was checked as of today")
    report = Report(documents=tuple(documents), errors=tuple(errors))
    if output and format in tuple(FileFormat):
        if not documents:
            return BAD_INPUT
        write_files({output: render_file(report, format, original)})
    else:
        is_terminal = not output and sys.stdout.isatty()
        colour = is_terminal and settings.wants_colour()
        text = render(report, format, width=line_width(is_terminal), colour=colour)
        write_result(text, output, is_coloured=colour and format == ReportFormat.TEXT)
    if output:
        with speaking(language):
            for checked in documents:
                complain(f"{checked.document.source}: {digest.headline(checked)}")
            for advice in _of_misplaced_files(documents):
                complain(advice)
            complain(say("the report is in {path}", path=output))
    return _exit_status(report, if_unchecked=FLAGGED if strict else 0 if allow_unchecked else UNCHECKED)


def _of_misplaced_files(documents: list[DocumentReport]) -> list[str]:
    """One folder may serve several documents, so only what holds for them all is said."""
    each = list(map(digest.misplaced_files, documents))
    return [advice for first in each[:1] for advice in first if all(advice in own for own in each)]


def _index_the_graph(corpus: Path | None, location: str | None) -> None:
    """The checker would do it too, but in silence."""
    from citeground.corpus.folder import CorpusFolder
    from citeground.graph.location import open_graph
    from citeground.retrieval.library import Library

    folder = CorpusFolder(corpus, will_be_written=True)
    if graph := open_graph(location, folder):
        with Watcher() as watcher:
            Library(folder, watcher, use_model=False).of_graph(graph)


def _format_of(output: Path | None, asked: str | None) -> str:
    suffix = output.suffix.lower() if output else ""
    format = asked or (FORMAT_OF_SUFFIX | MARKED_FORMAT_OF_SUFFIX).get(suffix, ReportFormat.TEXT)
    if format in tuple(FileFormat):
        if suffix != (wanted := FileFormat(format).suffix):
            name = "exhibit" if format == FileFormat.EXHIBIT else "checked"
            raise click.UsageError(f"--format {format} writes a {wanted} file; name it with --output {name}{wanted}")
    elif suffix in _NEVER_A_REPORT:
        raise CitegroundError(
            f"{output}: a report is text, JSON, CSV or HTML; name it so, as in report.html. "
            "A marked copy is named .docx or .pdf, and needs no --format"
        )
    return format


def _file_to_mark(files: tuple[str, ...], format: str) -> bytes:
    """It is read once, so that what is marked is what was checked even if it is saved again meanwhile."""
    if len(files) > 1 or os.path.isdir(files[0]):  # noqa: PTH112 - never raises
        raise click.UsageError(
            "a marked copy is of one file; name only one, or use --format exhibit or html for several"
        )
    data = content(files[0])
    refuse_another_type(data, source_of(files[0]), format)
    return data


def _refuse_to_replace_a_document(output: Path, original: bytes | None) -> None:
    """A slip such as `--output *.pdf` would otherwise cost someone a brief, and a second run their edits."""
    if not os.path.isfile(output) or (data := content(str(output))) in (b"", original):  # noqa: PTH113
        return
    if not (is_report(output) or (original and is_marked(output))):
        raise CitegroundError(
            f"{output}: is not an earlier result of this kind, and is not overwritten; name another file"
        )
    if not is_as_written(data):
        raise CitegroundError(f"{output}: may hold your edits, and is not overwritten; name another file, or delete it")


def _refuse_a_harmful_output(output: Path, documents: list[str], corpus: Path | None, graph: str | None) -> None:
    check_output(output, [*filter(os.path.isfile, documents), options.graph_folder(corpus, graph)])


def _exit_status(report: Report, *, if_unchecked: int) -> int:
    if report.errors or any(checked.document.is_unreadable for checked in report.documents):
        return BAD_INPUT
    if report.flagged:
        return FLAGGED
    is_incomplete = (
        any(citation.verdict is Verdict.UNCHECKED for citation in report.citations)
        or any(quotation.status is not QuotationStatus.MATCHED for quotation in report.quotations)
        or any(finding.severity is Severity.UNCHECKED for finding in report.findings)
    )
    return if_unchecked if is_incomplete else 0
