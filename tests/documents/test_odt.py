import pytest

from citeground.documents import read_bytes
from citeground.model.errors import DocumentError
from tests.documents.making import odt, zipped

STYLES = """<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="mark" style:parent-style-name="up"/>
<style:style style:name="hidden"><style:text-properties text:display="none"/></style:style>"""
CELL = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
BODIES = {
    "spans": ("<text:p>347 <text:span>U.</text:span>S.<text:s/>483<text:tab/>x</text:p>", "347 U.S. 483\tx"),
    "a raised digit": ('<text:p>ст. 111<text:span text:style-name="mark">1</text:span></text:p>', "ст. 111¹"),
    "hidden text": ('<text:p>a<text:span text:style-name="hidden">b</text:span>c</text:p>', "ac"),
    "a deletion": ("<text:tracked-changes><text:p>a</text:p></text:tracked-changes><text:p>b</text:p>", "b"),
    "a list": (
        "<text:list><text:list-item><text:p>a</text:p><text:p>b</text:p></text:list-item></text:list>",
        "a\n\nb",
    ),
    "a row": (
        f"<table:table><table:table-row>{CELL.format('a')}{CELL.format('b')}</table:table-row></table:table>",
        "a\tb",
    ),
    "a box": ("<text:p>a<draw:frame><draw:text-box><text:p>b</text:p></draw:text-box></draw:frame></text:p>", "a\nb"),
    "a note": (
        "<text:p>a<text:note><text:note-citation>i</text:note-citation><text:note-body><text:p>b</text:p>"
        "</text:note-body></text:note></text:p>",
        "a¹\n\n\n¹ b",
    ),
}


@pytest.mark.parametrize(("body", "text"), BODIES.values(), ids=BODIES)
def test_the_text_is_what_a_word_processor_shows(body, text):
    assert read_bytes(odt(body, STYLES), "a.odt").text.strip() == text


def test_a_picture_that_was_not_read_and_an_embedded_sheet_are_named(no_tesseract, photograph):
    frames = '<draw:frame width="6in"><draw:image href="a.png"/></draw:frame><draw:frame><draw:object href="./Sheet"/>'
    data = odt(f"<text:p>a{frames}</draw:frame></text:p>", files={"a.png": photograph([], size=(9, 9))})
    document = read_bytes(data, "a.odt")
    assert "Install Tesseract" in document.unreadable_advice
    assert [error.source for error in document.skipped] == ["a.odt/Sheet"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (odt("<text:p>a"), "corrupt"),
        (odt("<text:p>a</text:p>")[:-60], "truncated ODT"),
        (zipped({"content.xml": "x", "META-INF/manifest.xml": "<m><encryption-data/></m>"}), "encrypted"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, 0), "a spreadsheet"),
    ],
    ids=["malformed", "cut", "encrypted", "sheet"],
)
def test_what_cannot_be_read_is_told_why(data, cause):
    with pytest.raises(DocumentError, match=cause):
        read_bytes(data, "a.odt")
