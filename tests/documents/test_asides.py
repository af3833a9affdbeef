from io import BytesIO

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

import citeground
from citeground.documents import read_bytes
from tests.documents.making import FALSE, SOUND, odt, zipped

HEADER, FOOTER, COMMENT = (f"28 U.S.C. § {number}" for number in (9001, 9002, 9003))


def word_file():
    document, file = docx.Document(), BytesIO()
    document.add_comment(document.add_paragraph(SOUND).runs, COMMENT)
    section = document.sections[0]
    section.header.paragraphs[0].text = section.first_page_header.paragraphs[0].text = HEADER
    section.footer.paragraphs[0].text, section.first_page_footer.paragraphs[0].text = FOOTER, "Page 1 of 2"
    document.save(file)
    return file.getvalue()


FILES = {
    "a.docx": word_file(),
    "a.rtf": (
        rf"{{\rtf1\ansi{{\headerf {HEADER}}}{{\header {HEADER}}}{{\footerr {FOOTER}}}{SOUND}"
        rf"{{\*\atnauthor Clerk}}\chatn{{\*\annotation{{\*\atnref 1}}{COMMENT}}}}}"
    ).encode("cp1252"),
    "a.odt": odt(
        f"<text:p>{SOUND}<office:annotation><dc:creator>Clerk</dc:creator><text:p>{COMMENT}</text:p>"
        "</office:annotation></text:p>",
        master=f"<style:header><text:p>{HEADER}</text:p></style:header>"
        f"<style:footer-left><text:p>{FOOTER}</text:p></style:footer-left>",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_headers_footers_and_comments_are_checked_once_and_placed(name):
    report = citeground.check(document := read_bytes(FILES[name], name))
    assert [(citation.text, citation.page) for citation in report.flagged] == [
        (HEADER, None),
        (FOOTER, None),
        (COMMENT, None),
    ]
    assert [note.label for note in document.footnotes] == ["header", "footer", "comment"]
    assert "Clerk" not in document.text
    assert f"{FOOTER}  [footer]" in citeground.render(report)


def test_a_pdf_s_sticky_note_is_checked_on_its_page():
    canvas = Canvas(None, invariant=True)
    for page in range(3):
        canvas.drawString(72, 700, SOUND)
        if page == 1:
            canvas.textAnnotation(FALSE, Rect=(72, 72, 90, 90))
        canvas.showPage()
    assert "9391  [p. 2 comment]" in citeground.render(citeground.check(read_bytes(canvas.getpdfdata(), "a.pdf")))


def test_a_file_embedded_in_a_word_file_is_read_or_named():
    links = "".join(
        f'<r Type="x/{kind}" Target="{name}"/>' for kind, name in (("package", "b.docx"), ("oleObject", "c.bin"))
    )
    parts = {
        "word/document.xml": "<document><body><p><r><t>Exhibits</t></r></p></body></document>",
        "word/_rels/document.xml.rels": f"<links>{links}</links>",
        "word/b.docx": FILES["a.docx"],
        "word/c.bin": bytes(9),
    }
    document = read_bytes(zipped(parts), "a.docx")
    assert [each.source for each in (*document.attachments, *document.skipped)] == ["a.docx/b.docx", "a.docx/c.bin"]
    [skipped] = read_bytes(rb"{\rtf1 a{\object\objemb{\*\objdata 00}}}", "a.rtf").skipped
    assert "embedded file" in skipped.cause
