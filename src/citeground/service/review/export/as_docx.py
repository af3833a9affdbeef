"""A Word file, with the mark at the head of every page."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt, RGBColor

from citeground.service.review.export.paper import Certificate, Paper

_RED, _GREEN, _BLACK = RGBColor(0xA1, 0x1A, 0x12), RGBColor(0x1C, 0x5B, 0x33), RGBColor(0, 0, 0)
_INCHES = {2: (1.7, 4.8), 4: (2.3, 0.7, 0.9, 2.6)}


def as_docx(paper: Paper) -> bytes:
    document = _blank(paper)
    _mark(document, paper)
    for note in paper.notes:
        document.add_paragraph().add_run(note).italic = True
    # To add a paragraph at the end, python-docx searches all the others.
    end, heading = document.add_paragraph(), document.styles["Heading 2"].style_id
    for runs in paper.paragraphs:
        paragraph = end.insert_paragraph_before()
        if "heading" in runs[0].styles:
            paragraph._p.style = heading
        for run in runs:
            added = paragraph.add_run(run.text)
            if run.styles:
                added.italic, added.bold = "italic" in run.styles or None, "bold" in run.styles or None
    if paper.certificate:
        _certificate(document, paper.certificate, follows_text=bool(paper.paragraphs))
    document.save(output := io.BytesIO())
    return output.getvalue()


def _blank(paper: Paper) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = paper.title, "citeground", paper.mark[:255]
    about.created = about.modified = datetime.now(UTC)
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(1)
    for name, points in ("Normal", 12), ("Heading 1", 16), ("Heading 2", 13), ("No Spacing", 9):
        font = document.styles[name].font
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(points), _BLACK
    return document


def _mark(document: Document, paper: Paper) -> None:
    """A draft's is in the body too, since a copy of the text leaves the header behind."""
    header = document.sections[0].header.paragraphs[0]
    for paragraph in [header] if paper.certificate else [header, document.add_paragraph()]:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        font = paragraph.add_run(paper.mark).font
        font.bold, font.size, font.color.rgb = not paper.certificate, Pt(10), _GREEN if paper.certificate else _RED


def _certificate(document: Document, certificate: Certificate, *, follows_text: bool) -> None:
    document.add_heading("Certificate of attorney review", 1).paragraph_format.page_break_before = follows_text
    _table(document, certificate.facts, has_headings=False)
    document.add_heading("Disclosure of the use of AI", 2)
    document.add_paragraph(certificate.disclosure)
    for table in certificate.tables:
        document.add_heading(table.title, 2)
        if table.note:
            document.add_paragraph(table.note)
        if table.rows:
            _table(document, [table.headings, *table.rows], has_headings=True)


def _table(document: Document, rows: Sequence[Sequence[str]], *, has_headings: bool) -> None:
    table, small = document.add_table(0, len(rows[0]), "Table Grid"), document.styles["No Spacing"].style_id
    table.autofit = False
    for column, inches in zip(table.columns, _INCHES[len(rows[0])], strict=True):
        column.width = Inches(inches)
    for number, row in enumerate(rows):
        for place, (cell, text) in enumerate(zip(table.add_row().cells, row, strict=True)):
            paragraph = cell.paragraphs[0]
            # Given a style by name, python-docx searches all the styles for each cell.
            paragraph._p.style = small
            paragraph.add_run(text).bold = (number if has_headings else place) == 0 or None
