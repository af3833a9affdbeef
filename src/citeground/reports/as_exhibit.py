"""The exhibit: numbered tables in a Word file, fit to attach to a motion or to hand to a judge."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from itertools import count
from pathlib import PurePath

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Row

from citeground.checks.notes.unread_pages import page_list
from citeground.model.language import local, phrase, say, speaking
from citeground.model.report import DocumentReport, Report
from citeground.reports import digest
from citeground.reports.exhibit_rows import Pages, Part, Row, rows_of
from citeground.reports.recognising import EXHIBIT_IDENTIFIER

_PARTS = {
    Part.DIFFERING: (
        phrase("Citations and quotations that a source lacks, gives differently or qualifies"),
        phrase("Each entry reports what the sources named in it contain. It draws no conclusion about the cause."),
    ),
    Part.CONFIRMED: (
        phrase("Citations that were located"),
        phrase(
            "The authority was located, and the name, year, court, subsection and quoted words given for it agree with"
            " the source. That does not show that it supports the statement, or that it is still good law."
        ),
    ),
    Part.UNCHECKED: (
        phrase("What was not checked, or not in full"),
        phrase(
            "The sources consulted could not settle these. Their place here does not suggest that they are in error."
        ),
    ),
}
_WIDTHS = 0.45, 1.35, 2.6, 2.6, 2.0  # Inches.
_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_CELL, _FACE = "Exhibit Cell", "Times New Roman"


def exhibit(report: Report, day: date) -> bytes:
    """`day` is that on which the sources were consulted."""
    file, output, numbers = _blank(report.language), BytesIO(), count(1)
    with speaking(report.language):
        file.core_properties.title = say("Table of citations checked")
        file.add_heading(file.core_properties.title, 1)
        for document in report.documents:
            _add_document(file, document, day, numbers)
        if report.errors:
            file.add_heading(say("Files that could not be read, and were not checked"), 2)
            _add_lines(file, (PurePath(error.source).name for error in report.errors))
        _add_lines(file, [say("Prepared with citeground, version {version}.", version=version("citeground"))])
    file.save(output)
    return output.getvalue()


def _add_document(file: WordFile, report: DocumentReport, day: date, numbers: Iterator[int]) -> None:
    document, pages = report.document, Pages(report.document)
    name, rows = PurePath(document.source).name, rows_of(report, pages)
    is_first = len(file.paragraphs) == 1
    file.add_heading(_plain(say("Document: {name}", name=name)), 2).paragraph_format.page_break_before = not is_first
    _add_lines(file, [" ".join(_method(report, pages, day))])
    for part, (heading, explanation) in _PARTS.items():
        own = [row for row in rows if row.part is part]
        unread = document.unreadable_pages if part is Part.UNCHECKED else ()
        title = file.add_heading(local(heading), 3)
        title.paragraph_format.page_break_before = part is Part.UNCHECKED and 0 < len(own) < len(rows)
        if unread:
            _add_lines(file, [say("Not read in full, in the file's own numbering: {pages}.", pages=page_list(unread))])
        if own:
            file.add_paragraph(local(explanation)).paragraph_format.keep_with_next = True
            _add_table(file, own, pages, day, numbers)
        elif not unread:
            _add_lines(
                file, [say("None among those that could be checked.") if part is Part.DIFFERING else say("None.")]
            )
    if document.sha256:
        said = say("SHA-256 of the file {name}: {digest}", name=name, digest=document.sha256)
    else:
        of_the_text = sha256(document.text.encode(errors="replace")).hexdigest()
        said = say("SHA-256 of the text, in UTF-8: {digest}", digest=of_the_text)
    file.add_paragraph(_plain(said)).paragraph_format.space_before = Pt(14)


def _method(report: DocumentReport, pages: Pages, day: date) -> Iterator[str]:
    yield say(
        "On {day}, a program compared the citations that it recognised in this document with the sources named below,"
        " for the law as of {as_of}.",
        day=day,
        as_of=report.as_of,
    )
    if report.asked:
        yield say("It used stored copies, and publishers' online services for what those lacked.")
    else:
        yield say("It used stored copies and indexes only, and no online service.")
    if pages.are_stamped:
        yield say("Pages are those of the court's stamp.")
    elif report.document.page_starts:
        yield say("Pages are counted from the first page of the file.")
    elif not report.document.has_own_lines:
        yield say("The file records no pages, so each place is given by its paragraph.")
    if report.document.pending_changes:
        yield digest.pending_changes(report)
    if scanned := report.document.ocr_pages:
        yield say(
            "Scans were read by machine, so the words given as written may be misread ({pages} of the file).",
            pages=page_list(scanned),
        )
    if not report.citations:
        yield say("No citations were found, so nothing was checked.")


def _add_table(file: WordFile, rows: Sequence[Row], pages: Pages, day: date, numbers: Iterator[int]) -> None:
    table = file.add_table(0, len(_WIDTHS), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _WIDTHS, strict=True):
        column.width = Inches(width)
    headings = (
        say("No."),
        say("Page as stamped") if pages.are_stamped else say("Place"),
        say("Citation and quotation as written"),
        say("What the source says"),
        say("Where and when sought"),
    )
    style = file.styles[_CELL].style_id
    _fill(table.add_row(), [[heading] for heading in headings], style, is_heading=True)
    for row in rows:
        sought = [*row.sources, say("Sought on {day}", day=day)] if row.sources else ["—"]
        cells = [[str(next(numbers))], ["; ".join(dict.fromkeys(row.pages))], row.written, row.found, sought]
        _fill(table.add_row(), cells, style)


def _fill(row: _Row, cells: Sequence[Sequence[str]], style: str, *, is_heading: bool = False) -> None:
    for name in ("w:cantSplit", "w:tblHeader")[: 1 + is_heading]:
        row._tr.get_or_add_trPr().append(OxmlElement(name))
    for cell, lines in zip(row.cells, cells, strict=True):
        for number, line in enumerate(lines):
            paragraph = cell.add_paragraph() if number else cell.paragraphs[0]
            paragraph._p.style = style  # By name, python-docx would search all the styles for each paragraph.
            run = paragraph.add_run(_plain(line))
            if is_heading:
                run.bold = paragraph.paragraph_format.keep_with_next = True


def _add_lines(file: WordFile, lines: Iterable[str]) -> None:
    for line in lines:
        file.add_paragraph(_plain(line))


def _plain(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _blank(language: str) -> WordFile:
    """Letter paper on its side, in black Times, with numbered pages."""
    file = docx.Document()
    about = file.core_properties
    about.author = about.last_modified_by = "citeground"
    about.identifier, about.comments = EXHIBIT_IDENTIFIER, ""
    about.created = about.modified = datetime.now(UTC)
    section = file.sections[0]
    section.orientation, section.page_width, section.page_height = WD_ORIENT.LANDSCAPE, Inches(11), Inches(8.5)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Inches(1)
    file.styles.add_style(_CELL, file.styles["Normal"].type).base_style = file.styles["Normal"]
    for name, size in ("Normal", 11), (_CELL, 10), ("Heading 1", 14), ("Heading 2", 12), ("Heading 3", 11):
        style = file.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # The theme's face would win over a named one.
        style.font.name, style.font.size, style.font.color.rgb = _FACE, Pt(size), RGBColor(0, 0, 0)
        style.paragraph_format.line_spacing, style.paragraph_format.space_after = 1, Pt(3 if name == _CELL else 6)
    file.styles["Heading 1"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    file.styles["Heading 1"].paragraph_format.space_before = Pt(0)
    for each in file.styles.element.xpath("w:docDefaults//w:lang"):
        each.set(qn("w:val"), language)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return file
