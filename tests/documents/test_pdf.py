import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import ImageFont
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from citeground.documents import limits, read_bytes, read_document
from citeground.documents.pdf.text_layer import is_garbled
from citeground.model.errors import DocumentError

STAMP = "Case 1:20-cv-00001 Document 5 Filed 01/02/20 Page 1 of 1"
PROSE = [
    "The motion should be denied for the reasons that follow.",
    "The rule comes from Roe v. Wade, 410 U.S. 113 (1973),",
    "and the court below was bound to apply it to these facts.",
] * 4


def make(*pages, **options):
    """Each page is a list of things to draw."""
    canvas = Canvas(None, pagesize=(612, 792), **options)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    return canvas.getpdfdata()


def read(*pages, **options):
    return read_bytes(make(*pages, **options), "a.pdf")


def lines(*texts, invisible=False):
    def draw(canvas):
        text = canvas.beginText(72, 760)
        text.setTextRenderMode(3 if invisible else 0)
        text.textLines(list(texts))
        canvas.drawText(text)

    return draw


def picture(png, box=(0, 0, 612, 792)):
    return lambda canvas: canvas.drawImage(ImageReader(BytesIO(png)), *box)


def test_pages_are_parted_by_form_feeds():
    document = read([lines("one", "more")], [], [lines("Exhibit A")])
    assert document.text == "one\nmore\f\fExhibit A"
    assert document.page_at(document.text.index("Exhibit")) == 3
    assert (document.unreadable_pages, document.unreadable_advice, document.ocr_pages) == ((), "", ())


def test_a_hyphen_at_the_end_of_a_line_stays_there():
    assert read([lines("Board of Edu-", "cation")]).text == "Board of Edu-\ncation"


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["347 U.S. 483", "12", ""], "347 U.S. 483¹²"),
        (["at 495.", "2", ""], "at 495.²"),
        (["", "1", "28 U.S.C."], "¹ 28 U.S.C."),
        (["(2", "nd", " Cir.)"], "(2nd Cir.)"),
    ],
)
def test_raised_digits_become_superscripts(parts, expected, turn):
    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(turn)
        text = canvas.beginText(0, 0)
        for part, size, rise in zip(parts, (12, 8, 12), (0, 4, 0), strict=True):
            text.setFont("Times-Roman", size)
            text.setRise(rise)
            text.textOut(part)
        canvas.drawText(text)

    assert read([draw]).text.split() == expected.split()


def test_small_digits_on_the_baseline_are_ordinary():
    def draw(canvas):
        canvas.drawString(72, 700, "See")
        canvas.setFontSize(9)
        canvas.drawString(96, 700, "347 U.S. 483")

    assert read([draw]).text == "See 347 U.S. 483"


def test_what_was_typed_into_a_form_is_read():
    def fill(canvas):
        canvas.acroForm.textfield(name="grounds", value="28 U.S.C. 1331", x=72, y=600, width=300)

    assert "28 U.S.C. 1331" in read([lines("Grounds:"), fill]).text


def test_a_file_that_opens_without_a_password_is_read():
    assert read([lines("open")], encrypt=StandardEncryption("", "owner", canModify=0)).text == "open"


def test_threads_may_read_at_once():
    files = [make(*[[lines(f"file {number}", *PROSE)]] * 5) for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda file: read_bytes(file, "a.pdf").text, files))
    assert [text.count(f"file {number}\n") for number, text in enumerate(texts)] == [5] * 24


@pytest.mark.parametrize(
    ("text", "is_unmapped", "garbled"),
    [
        ("7KH\x03FRXUW\x03KHOG\x03WKDW\x03LW\x03ZDV\x03VR", False, True),
        ("7KH FRXUW KHOG WKDW LW ZDV VR", True, True),
        ("\uf054\uf068\uf065 " * 10, False, True),
        ('!"#$ %&\'(! )*#+ !"$! ,- .$/ /& !"#', False, True),
        ("Згідно зі статтею 625 кодексу України".encode("cp1251").decode("cp1252"), False, True),
        ("The court held that it was so in the end.", True, False),
        ("Smith, 347 U.S. 483 ............ 4, 7\nJones, 1 F.3d 2 ............ 9", False, False),
        ("\uf0b7 Société Générale\n\uf0b7 $1,200.00 (5%)", False, False),
    ],
)
def test_glyph_codes_are_told_from_text(text, is_unmapped, garbled):
    assert is_garbled(text, is_unmapped=is_unmapped) is garbled


@pytest.mark.usefixtures("no_tesseract")
class TestWithoutTesseract:
    def test_a_scan_with_only_a_stamp_is_unreadable(self, photograph):
        document = read([lines(*PROSE)], [picture(photograph(PROSE[1:2])), lines(STAMP)])
        assert document.unreadable_pages == (2,)
        assert "Install Tesseract" in document.unreadable_advice
        assert not document.is_unreadable

    def test_a_scan_with_blank_backs_is_wholly_unreadable(self, photograph):
        assert read([picture(photograph(PROSE))], [picture(photograph([]))]).is_unreadable

    def test_a_scanned_blank_page_is_not_unreadable(self, photograph):
        assert read([picture(photograph([])), lines(STAMP)]).unreadable_pages == ()

    def test_a_signature_page_is_not_unreadable(self, photograph):
        signature = picture(photograph(["Counsel"], size=(400, 300)), (72, 500, 140, 50))
        assert read([lines("Respectfully submitted,"), signature]).unreadable_advice == ""

    def test_letters_drawn_as_outlines_are_unreadable(self):
        def outlines(canvas):
            for index in range(200):
                canvas.circle(72 + index % 50 * 8, 700 - index // 50 * 14, 3, fill=1)

        assert read([outlines]).is_unreadable

    def test_glyph_codes_are_unreadable(self):
        assert read([lines(*['!"#$ %&\'(! )*#+ !"$! ,- .$/'] * 9)]).is_unreadable

    def test_an_earlier_ocr_layer_is_used_and_marked(self, photograph):
        document = read([picture(photograph(PROSE)), lines(*PROSE, invisible=True)])
        assert "410 U.S. 113" in document.text
        assert (document.ocr_pages, document.unreadable_pages) == ((1,), ())

    def test_a_large_picture_beside_text_is_reported(self, photograph):
        page = [lines(*PROSE), picture(photograph(PROSE, size=(1700, 1100)), (0, 0, 612, 396))]
        assert read([lines("Cover")], page).unreadable_pages == (2,)
        alone = read(page)
        assert alone.unreadable_advice
        assert not alone.is_unreadable

    def test_the_scanned_mata_filing_is_unreadable(self, data):
        assert read_document(data / "eval" / "mata" / "mata_ecf21_affirmation.pdf").is_unreadable

    def test_real_filings_with_text_are_read_whole(self, data):
        filings = [*(data / "eval").glob("sanctioned/*.pdf"), *(data / "eval").glob("rosario/*.pdf")]
        assert filings
        for document in map(read_document, filings):
            assert (document.unreadable_advice, document.ocr_pages) == ("", ())


@pytest.mark.usefixtures("tesseract")
class TestWithTesseract:
    @pytest.mark.parametrize("turn", [0, 90, 180])
    def test_a_scan_is_recognised_whichever_way_up(self, photograph, turn):
        scan = picture(photograph(PROSE, size=(1700, 1700), turn=turn), (0, 0, 612, 612))
        document = read([lines("Cover")], [scan, lines(STAMP)])
        assert document.page_at(document.text.index("Roe v. Wade, 410 U.S. 113")) == 2
        assert document.text.count("Document 5") == 1
        assert (document.ocr_pages, document.unreadable_pages, document.unreadable_advice) == ((2,), (), "")

    def test_a_ukrainian_scan_is_recognised(self, photograph, tesseract):
        if "ukr" not in tesseract:
            pytest.skip("install Tesseract's Ukrainian data")
        try:
            font = ImageFont.truetype("DejaVuSerif.ttf", 36)
        except OSError:
            pytest.skip("install the DejaVu fonts")
        text = [
            "Відповідно до ст. 625 ЦК України боржник сплачує борг,",
            "а суд застосовує ст. 185 КК України.",
        ]
        document = read([picture(photograph(text * 3, font=font))])
        assert document.text.split("\n") == text * 3

    def test_a_picture_beside_text_adds_its_words(self, photograph):
        excerpt = photograph(["The letter relies on 347 U.S. 483 alone."], size=(1700, 1100))
        text = read([lines(*PROSE), picture(excerpt, (0, 0, 612, 396))]).text
        assert (text.count("410 U.S. 113"), text.count("347 U.S. 483")) == (4, 1)

    def test_a_page_with_nothing_legible_stays_unreadable(self):
        def scribble(canvas):
            for index in range(40):
                canvas.circle(300, 400, 5 * index)

        document = read([scribble])
        assert document.is_unreadable
        assert "no legible" in document.unreadable_advice

    @pytest.mark.parametrize("limit", ["OCR_SECONDS_A_PAGE", "OCR_SECONDS_A_FILE"])
    def test_a_page_that_runs_out_of_time_stays_unreadable(self, photograph, monkeypatch, limit):
        monkeypatch.setattr(limits, limit, 0)
        document = read([picture(photograph(PROSE))])
        assert document.is_unreadable
        assert "out of time" in document.unreadable_advice


@pytest.mark.parametrize("layers", [1, 2])
def test_a_stream_that_inflates_past_the_limit_is_refused(monkeypatch, layers):
    def with_spaces(count):
        stream = b" " * count
        for _ in range(layers):
            stream = zlib.compress(stream)
        return make([lines(*PROSE)]) + b"99 0 obj <<>> stream\n" + stream + b"\nendstream endobj\n%%EOF"

    monkeypatch.setattr(limits, "MAX_UNZIPPED_BYTES", 3_000_000)
    assert PROSE[0] in read_bytes(with_spaces(3_000_000), "a.pdf").text
    with pytest.raises(DocumentError, match="past the limit of 3,000,000 bytes once inflated"):
        read_bytes(with_spaces(3_000_001), "a.pdf")
