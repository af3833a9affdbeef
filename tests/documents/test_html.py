from base64 import encodebytes

import pytest

from citeground.documents import read_bytes, read_document

PAGES = {
    "inline tags do not split words": ("ст. 6<b>25</b> <i>ЦК</i>", "ст. 625 ЦК"),
    "paragraphs stay apart": ("<p>at 12</p><p>34 U.S.</p>tail", "at 12\n\n34 U.S.\n\ntail"),
    "cells stay apart": ("<table><tr><td>12<td>34<tr><td>56</table>", "12\t\t34\n\n56"),
    "line break": ("347 U.S.<br>483", "347 U.S.\n483"),
    "line ends in the source are spaces": ("347\r\n\r\n   U.S.&nbsp;483 &sect;", "347 U.S.\xa0483 §"),
    "preformatted lines stay": ("<pre>347\nU.S.</pre>", "347\nU.S."),
    "unshown": (
        "<title>t</title><style>p{}</style>a<script>1</script><!-- c --><del>d</del><ins>b</ins>",
        "ab",
    ),
    "Word's hidden text": ("a<span style='display:none;mso-hide:all'>1 U.S. 1</span>b", "ab"),
    "Word's comments": (
        "347 <a class=msocomanchor>[A1]</a>U.S.<p class=MsoCommentText><a class=msocomoff>[A1]</a>See 1 U.S. 1",
        "347 U.S.\n\nSee 1 U.S. 1",
    ),
    "a note that a click shows": ("<p style='display:none'>1 U.S. 1", "1 U.S. 1"),
    "link": ('<a href="https://example.org/1">Roe</a>', "Roe"),
    "soft hyphen": ("Edu&shy;cation", "Education"),
    "superscript article": ("111<sup>1</sup>, 172<sup><b>1</b>0</sup>", "111¹, 172¹⁰"),
    "raised by a style": ('483<span style="vertical-align: super">2</span>', "483²"),
    "raised by a class": (
        '<style>.c1{top:0}.c3{vertical-align:super}</style>483<b class="c1 c3">2</b>',
        "483²",
    ),
    "ordinal": ("2<sup>nd</sup> Cir.", "2nd Cir."),
    "sentence raised by mistake": ("<sup>347 U.S. 483 (1954)</sup>", "347 U.S. 483 (1954)"),
    "number of a note": ('<p><a class="sdfootnotesym">1</a>28 U.S.C.', "¹ 28 U.S.C."),
    "unclosed tags": ("<font>" * 3000 + "deep", "deep"),
    "court register": ('menu<textarea id="txtdepository">&lt;p&gt;ст. 5&lt;/p&gt;</textarea>', "ст. 5"),
}


@pytest.mark.parametrize(("markup", "text"), PAGES.values(), ids=PAGES)
def test_the_text_is_what_a_browser_shows(markup, text):
    assert read_bytes(markup.encode(), "a.html").text == text


@pytest.mark.parametrize("declared", ["windows-1251", "utf-8"])
@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_ukrainian_is_read_whatever_the_page_declares(encoding, declared):
    script = "<script>" + "window.count = window.count + 1;\n" * 300 + "</script>"
    page = f'<html><meta charset="{declared}">{script}<p>Згідно зі ст. 625 ЦК України</p>{script}'
    assert read_bytes(page.encode(encoding), "-").text == "Згідно зі ст. 625 ЦК України"


@pytest.fixture(scope="module")
def embedded_scan(photograph):
    png = photograph(["The rule comes from Roe v. Wade, 410 U.S. 113."], size=(1200, 400))
    return b'<img src="data:image/png;base64,%b">' % encodebytes(png)


@pytest.mark.usefixtures("tesseract")
def test_an_embedded_picture_of_text_is_recognised(embedded_scan):
    document = read_bytes(b"<p>See" + embedded_scan, "a.html")
    assert "410 U.S. 113" in document.text
    assert (document.ocr_pages, document.unreadable_advice) == ((1,), "")


@pytest.mark.usefixtures("no_tesseract")
def test_without_tesseract_an_embedded_picture_is_not_passed_over(embedded_scan):
    assert read_bytes(embedded_scan, "a.html").is_unreadable
    document = read_bytes(b"<p>See" + embedded_scan, "a.html")
    assert not document.is_unreadable
    assert "Install Tesseract" in document.unreadable_advice


PICTURES = {
    "no stated width": ('src="page1.png"', True),
    "wide in pixels": ('src="logo-dispute.png" width="600"', True),
    "wide by its style": ('src="a.png" width="20" style="max-width:1in; width:6.5in"', True),
    "as wide as the page": ('src="a.png" width="100%"', True),
    "cut off in its data": ('src="data:image/png;base64,QUJDR"', True),
    "a signature": ('src="a.png" style="width:144pt"', False),
    "a seal": ('src="court-seal.png"', False),
    "an icon": ('src="a.svg"', False),
    "no address": ("src", False),
}


@pytest.mark.parametrize(("attributes", "is_reported"), PICTURES.values(), ids=PICTURES)
def test_an_unread_picture_is_reported_if_it_could_hold_text(attributes, is_reported):
    assert bool(read_bytes(f"<p>See<img {attributes}>".encode(), "a.html").unreadable_advice) is is_reported


def test_saved_register_pages_yield_their_decisions(data):
    pages = sorted((data / "ua" / "register_pages").glob("*.html"))
    assert pages
    for page in pages:
        text = read_document(page).text
        assert "ОСОБА_1" in text
        assert "<" not in text
