from io import BytesIO

import pytest
from PIL import Image

from citeground.documents import limits, read_bytes
from citeground.model.errors import DocumentError

LINE = "The rule is in Hanna v. Plumer, 380 U.S. 460 (1965)."


@pytest.fixture(scope="module")
def page(photograph):
    return Image.open(BytesIO(photograph([LINE], size=(1200, 400))))


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def test_each_frame_of_a_tiff_is_a_page_and_a_blank_one_is_not_missed(tesseract, page):
    data = saved(page, "TIFF", save_all=True, append_images=[Image.new("L", page.size, 255), page])
    document = read_bytes(data, "scan.tif")
    assert (document.text, document.ocr_pages, document.unreadable_pages) == (f"{LINE}\f\f{LINE}", (1, 3), ())
    assert document.page_at(document.text.rindex("380")) == 3


def test_a_photograph_is_turned_as_its_camera_says(tesseract, page):
    orientation = Image.Exif()
    orientation[0x0112] = 6
    assert read_bytes(saved(page.rotate(90, expand=True), "JPEG", exif=orientation), "a.jpg").text == LINE


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"])
def test_without_tesseract_a_picture_is_unreadable_and_says_why(no_tesseract, page, format):
    document = read_bytes(saved(page, format), "scan")
    assert document.is_unreadable
    assert "Install Tesseract" in document.why_unreadable


def test_a_picture_that_is_cut_short_or_too_large_is_refused(monkeypatch, page):
    with pytest.raises(DocumentError, match="truncated picture"):
        read_bytes(saved(page, "PNG")[:-900], "a.png")
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    with pytest.raises(DocumentError, match="1,000 pixels"):
        read_bytes(saved(page, "PNG"), "a.png")
