import re
from datetime import date
from io import BytesIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import pytest
from PIL import Image, ImageChops
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

import citeground
from benchmarks.marked_pdfs import highlighted
from citeground.documents import ocr, read_bytes
from citeground.documents.pdf import summary
from citeground.documents.pdf.extras import annotations, string_of
from tests.documents.conftest import no_tesseract, tesseract  # noqa: F401
from tests.documents.making import FALSE, SOUND, pdf

pdfmetrics.registerFont(ttfonts.TTFont("Sans", summary._FONT))
PROSE = "The parties agree on the facts, and so the court need not hold a hearing."


def written(*pages, turn=0, draw=None):
    canvas = Canvas(None, invariant=True)
    for lines in pages:
        for number, line in enumerate(lines):
            canvas.setFont("Sans", 12)
            canvas.drawString(72, 700 - 24 * number, line)
        if draw:
            draw(canvas)
        canvas.showPage()
    return turned(canvas.getpdfdata(), turn)


def turned(data, turn):
    document = pdfium.PdfDocument(data)
    document[0].set_rotation(turn)
    return saved(document)


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def mark(data, **options):
    report = citeground.check(read_bytes(data, "brief.pdf"), as_of=date(2026, 1, 15), **options)
    return citeground.render_file(report, "pdf", data)


def highlights(data):
    return [list(highlighted(page)) for page in pdfium.PdfDocument(data)]


def notes(data, index=0):
    return [string_of(each, b"Contents") for each in annotations(pdfium.PdfDocument(data)[index])]


def text_of(data, index):
    return " ".join(pdfium.PdfDocument(data)[index].get_textpage().get_text_range().split())


def picture(data, **options):
    return pdfium.PdfDocument(data)[0].render(**options).to_pil().convert("RGB")


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_only_the_false_citation_is_highlighted_however_the_page_is_turned(turn):
    original = written([SOUND, "Venue lies under 28 U.S.C.", "§ 9391."], turn=turn)
    marked = mark(original)
    assert highlights(marked) == [["28 U.S.C. § 9391"], []]
    [note] = notes(marked)
    assert note.startswith("Wrong\n28 U.S.C. § 9391\nThere is no 28 U.S.C. § 9391")
    assert "Source: United States Code" in note
    assert "https://" in note
    assert picture(marked, draw_annots=False) == picture(original) != picture(marked)
    assert "Wrong (1) 28 U.S.C. § 9391 — p. 1" in text_of(marked, 1)


def test_a_citation_over_a_page_break_is_marked_on_both_pages_without_the_stamp():
    stamp = "Case 1:22-cv-01461 Document 21 Filed 03/01/23 Page {} of 2"
    marked = mark(written([stamp.format(1), "See Quill v. Port Authority, 347"], [stamp.format(2), "U.S. 483 (1954)."]))
    assert highlights(marked)[:2] == [["Quill v. Port Authority, 347"], ["U.S. 483 (1954)"]]


def test_a_footnote_and_the_footer_after_it_are_marked_in_their_own_places():
    def foot(canvas):
        for x, y, size, words in (
            (72, 600, 12, "It is so."),
            (116, 604, 7, "1"),
            (72, 124, 6, "1"),
            (78, 120, 9, "See 28 U.S.C. § 9392."),
            (72, 30, 9, "Filed under 28 U.S.C. § 9393."),
        ):
            canvas.setFont("Sans", size)
            canvas.drawString(x, y, words)
        canvas.line(72, 136, 216, 136)

    original = written([PROSE, FALSE], draw=foot)
    assert read_bytes(original, "a.pdf").footnotes
    assert sorted(highlights(mark(original))[0]) == [f"28 U.S.C. § 939{digit}" for digit in "123"]


def test_a_form_keeps_its_fields_and_what_was_typed_in_them_is_marked():
    marked = mark(written([PROSE], draw=lambda canvas: canvas.acroForm.textfield(FALSE, x=72, y=500, width=300)))
    page = pdfium.PdfDocument(marked)[0]
    kinds = [raw.FPDFAnnot_GetSubtype(each) for each in annotations(page)]
    assert kinds == [raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_HIGHLIGHT]


def test_a_marked_file_reads_as_the_original_and_is_marked_afresh():
    comment = "Try 28 U.S.C. § 9999."
    original = written([FALSE], draw=lambda canvas: canvas.textAnnotation(comment, Rect=(300, 300, 320, 320)))
    once = mark(original)
    assert read_bytes(once, "a.pdf") == read_bytes(original, "a.pdf")
    twice = mark(once)
    assert len(pdfium.PdfDocument(twice)) == 2
    assert notes(twice) == notes(once)
    assert [note.split("\n")[:2] for note in notes(twice)] == [
        [comment],
        ["Wrong", "28 U.S.C. § 9391"],
        ["Wrong", "28 U.S.C. § 9999"],
    ]


def test_what_someone_adds_after_the_summary_is_still_read():
    document = pdfium.PdfDocument(mark(written([FALSE])))
    document.import_pages(pdfium.PdfDocument(written([SOUND])))
    assert read_bytes(saved(document), "a.pdf").text.split("\f") == [FALSE, SOUND]


def test_the_notes_and_the_summary_can_be_in_ukrainian():
    marked = mark(written(["Позов ґрунтується на ст. 9999 ЦК України."]), language="uk")
    assert highlights(marked)[0] == ["ст. 9999 ЦК України"]
    assert "такої норми немає" in notes(marked)[0]
    assert "ст. 9999 ЦК України" in (said := text_of(marked, 1))
    assert set(re.findall("[a-z]+", said)) <= {"brief", "pdf", "citeground", "online"}


def test_a_long_summary_runs_on_and_loses_nothing():
    lines = [f"See 28 U.S.C. § {number}." for number in range(9301, 9326)]
    marked = mark(written(lines))
    said = " ".join(text_of(marked, index) for index in range(1, len(pdfium.PdfDocument(marked))))
    assert len(pdfium.PdfDocument(marked)) > 2
    assert all(f"There is no {line[4:-1]}" in said for line in lines)
    assert len(read_bytes(marked, "a.pdf").page_starts) == 1


def test_the_summary_tells_of_an_attached_file():
    assert re.search("attached file b.txt is not marked.* 1 wrong", text_of(mark(pdf(files={"b.txt": FALSE})), 1))


def scan_of(data, turn=0):
    image = picture(data, scale=2, crop=(0, 600, 0, 100)).rotate(turn, expand=True)
    canvas = Canvas(None, pagesize=(image.width / 2, image.height / 2))
    canvas.drawImage(ImageReader(image), 0, 0, image.width / 2, image.height / 2)
    return canvas.getpdfdata()


@pytest.mark.usefixtures("tesseract")
@pytest.mark.parametrize("turn", [0, 90])
def test_a_scan_is_highlighted_where_its_text_would_be_with_no_second_ocr(turn, monkeypatch):
    def painted(before, after, **options):
        return ImageChops.difference(picture(before, **options), picture(after, **options)).getbbox()

    typed = written([PROSE, "See Monell v. Department, 436 U.S. 658 (1987)."])
    scan = turned(scan_of(typed, turn), turn)
    report = citeground.check(read_bytes(scan, "scan.pdf"))
    monkeypatch.delattr(ocr, "recognise")
    marked = citeground.render_file(report, "pdf", scan)
    assert painted(scan, marked) == pytest.approx(painted(typed, mark(typed), crop=(0, 600, 0, 100)), abs=5)


@pytest.mark.usefixtures("no_tesseract")
def test_a_page_that_was_not_read_gets_a_note():
    def scanned(canvas):
        if canvas.getPageNumber() == 2:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 500, 500)

    assert notes(mark(written([SOUND], [], draw=scanned)), 1) == [
        "This page was not read in full, so check its citations by eye."
    ]


def test_only_the_file_that_was_checked_can_be_marked():
    report = citeground.check(read_bytes(pdf(FALSE), "a.pdf"))
    with pytest.raises(citeground.CitegroundError, match="changed since"):
        citeground.render_file(report, "pdf", pdf(SOUND))
    with pytest.raises(citeground.CitegroundError, match="give its path"):
        citeground.render_file(report, "pdf")
