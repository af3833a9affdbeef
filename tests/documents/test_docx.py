from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.shared import Inches

from citeground.documents import limits, read_bytes, read_document
from citeground.model.errors import DocumentError

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:styleId="Mark"><w:basedOn w:val="Up"/></w:style>'
)
RENDERED = "<w:r><w:lastRenderedPageBreak/></w:r>"
BREAK = '<w:r><w:br w:type="page"/></w:r>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def row(*cells):
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"


def field(mark):
    return f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>'


def package(body, *, pages=None, prologue="", **parts):
    parts["styles"] = STYLES
    links = "".join(f'<Relationship Type="{RELATION}/{name}" Target="{name}.xml"/>' for name in parts)
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        main = f'<Relationship Type="{RELATION}/officeDocument" Target="/word/document2.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        archive.writestr("word/_rels/document2.xml.rels", f"<Relationships>{links}</Relationships>")
        archive.writestr("word/document2.xml", f"{prologue}<w:document {W}><w:body>{body}</w:body></w:document>")
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {W}>{content}</w:{name}>")
        if pages:
            archive.writestr("docProps/app.xml", f"<Properties><Pages>{pages}</Pages></Properties>")
    return file.getvalue()


def read(body, **options):
    return read_bytes(package(body, **options), "a.docx")


def save(document):
    file = BytesIO()
    document.save(file)
    return read_bytes(file.getvalue(), "a.docx")


BOX = f"<w:txbxContent>{p(run('Roe'))}</w:txbxContent>"
CODE = '<w:r><w:instrText>TA \\l "1 U.S. 1"</w:instrText><w:noBreakHyphen/></w:r>'
BODIES = {
    "runs join": (p(run("3"), run("47", "<w:b/>")), "347"),
    "paragraphs and cells stay apart": (p(run("1")) + row(p(run("2")), p(run("3"))), "1\n\n2\t3"),
    "rows stay apart": (row(p(run("1")), p(run("2"))) + row(p(run("3"))), "1\t2\t\n\n3"),
    "no-break hyphen": (p(run("10b"), "<w:r><w:noBreakHyphen/><w:softHyphen/></w:r>", run("5")), "10b-5"),
    "tab stops are not tabs": (p(run("a"), "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>", run("b")), "ab"),
    "tracked changes": (p(f"<w:del>{run('1')}</w:del><w:ins>{run('2')}</w:ins>"), "2"),
    "moved text": (p(f"<w:moveFrom>{run('1')}</w:moveFrom><w:moveTo>{run('1')}</w:moveTo>"), "1"),
    "deleted paragraph mark": (p("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("3")) + p(run("47")), "347"),
    "hidden text": (p(run("1", "<w:vanish/>"), run("2", '<w:vanish w:val="0"/>')), "2"),
    "link": (p(f'<w:hyperlink w:anchor="x">{run("Roe")}</w:hyperlink>'), "Roe"),
    "field": (p(field("begin"), CODE, field("separate"), run("Roe"), field("end"), run(".")), "Roe."),
    "field left open": (p(field("begin"), CODE) + p(run("Roe")), "Roe"),
    "content control": (f"<w:sdt><w:sdtContent>{p(run('Roe'))}</w:sdtContent></w:sdt>", "Roe"),
    "text box, once": (
        p(f"<w:r><mc:Both><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:Both></w:r>"),
        "Roe",
    ),
    "superscript": (p(run("111"), run("1", '<w:vertAlign w:val="superscript"/>')), "111¹"),
    "superscript by style": (p(run("483"), run("12", '<w:rStyle w:val="Mark"/>')), "483¹²"),
    "sign from WordPerfect": (p('<w:r><w:sym w:font="WP TypographicSymbols" w:char="0027"/></w:r>'), "§"),
}


@pytest.mark.parametrize(("body", "text"), BODIES.values(), ids=BODIES)
def test_the_text_is_what_word_shows_with_changes_accepted(body, text):
    assert read(body).text.strip() == text


def note(kind, number, text):
    return f'<w:{kind} w:id="{number}">{p(f"<w:r><w:{kind}Ref/></w:r>", run(text))}</w:{kind}>'


def reference(kind, number):
    return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'


def test_notes_are_numbered_as_shown_and_lie_on_the_page_of_their_anchor():
    document = read(
        p(run("One."), reference("footnote", 7), f"<w:del>{reference('footnote', 8)}</w:del>", BREAK)
        + p(run("Two."), reference("footnote", 3), run(" End."), reference("endnote", 3)),
        footnotes=note("footnote", 3, "Id.") + note("footnote", 7, "28 U.S.C.") + note("footnote", 8, "gone"),
        endnotes=note("endnote", 3, "Last"),
    )
    text = document.text
    found = [
        (
            each.label,
            text[each.start : each.end],
            text[each.anchor - 4 : each.anchor],
            document.page_at(each.start),
        )
        for each in document.footnotes
    ]
    assert found == [("1", "¹ 28 U.S.C.", "One.", 1), ("2", "² Id.", "Two.", 2), ("1", "¹ Last", "End.", 2)]
    assert "gone" not in text


def test_a_footnote_mark_is_no_part_of_an_article_number():
    document = read(p(run("ст. 625"), reference("footnote", 1)), footnotes=note("footnote", 1, "Див."))
    assert document.text.startswith("ст. 625 ¹")


def test_a_mark_that_the_author_typed_takes_no_number():
    star = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>'
    notes = note("footnote", 1, "* Counsel") + note("footnote", 2, "Id.")
    document = read(p(run("A"), star, run(" B"), reference("footnote", 2)), footnotes=notes)
    assert [each.label for each in document.footnotes] == ["*", "1"]
    assert document.text.startswith("A* B¹")


LONG = run("word " * 500)
LAST = run("last")
SECTION = "<w:pPr><w:sectPr/></w:pPr>"
PAGINATIONS = {
    "rendered breaks": (p(LONG, RENDERED, LONG, RENDERED, LAST), 3, 3),
    "rendered breaks under a template's count": (p(LONG, RENDERED, LAST), 1, 2),
    "an explicit break that Word also rendered": (p(LONG, BREAK) + p(RENDERED, LAST), 2, 2),
    "a row that runs over a page": (row(p(LONG, RENDERED, LONG), p(LONG, RENDERED, LAST)), 2, 2),
    "short pages with explicit breaks": (p(run("a"), BREAK, BREAK, LAST), None, 3),
    "page break before": (p(run("a")) + p("<w:pPr><w:pageBreakBefore/></w:pPr>", LAST), None, 2),
    "new section": (p(SECTION, run("a")) + p(LAST) + "<w:sectPr/>", None, 2),
    "continuous section": (p(SECTION, LAST) + '<w:sectPr><w:type w:val="continuous"/></w:sectPr>', None, 1),
    "text that may have run over unrecorded": (p(LONG, BREAK, LAST), None, None),
    "a template's count of one": (p(LONG, LAST), 1, None),
    "fewer breaks than the stated pages": (p(LONG, RENDERED, LAST), 5, None),
    "text added since Word saved it": (p(LONG, RENDERED, LONG * 5, LAST), 2, None),
}


@pytest.mark.parametrize(("body", "stated", "page"), PAGINATIONS.values(), ids=PAGINATIONS)
def test_page_numbers_are_right_or_absent(body, stated, page):
    document = read(body, pages=stated)
    assert document.page_at(document.text.index("last")) == page
    assert document.text.count("\f") == (page or 1) - 1


def test_a_file_that_unzips_past_the_limit_is_refused():
    file = BytesIO(package(p(LAST)))
    with ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("big", "w") as member:
        for _ in range(limits.MAX_UNZIPPED_BYTES // limits.MEGABYTE + 1):
            member.write(bytes(limits.MEGABYTE))
    with pytest.raises(DocumentError, match="once unzipped"):
        read_bytes(file.getvalue(), "a.docx")


@pytest.mark.parametrize(
    ("body", "prologue", "cause"),
    [
        (p(run("&a;")), '<!DOCTYPE d [<!ENTITY a "x">]>', "corrupt"),
        ("<w:sdt>" * 5000 + p(LAST) + "</w:sdt>" * 5000, "", "corrupt"),
        (p(LAST) + "<w:altChunk/>", "", "only Word can unpack"),
    ],
    ids=["entities", "endless nesting", "embedded file"],
)
def test_what_cannot_be_read_whole_is_refused(body, prologue, cause):
    with pytest.raises(DocumentError, match=cause):
        read(body, prologue=prologue)


@pytest.fixture
def pasted_scan(photograph):
    document = docx.Document()
    picture = photograph(["The rule comes from Roe v. Wade, 410 U.S. 113."], size=(1200, 400))
    document.add_picture(BytesIO(picture), width=Inches(6))
    return document


@pytest.mark.usefixtures("tesseract")
def test_a_picture_of_text_is_recognised(pasted_scan):
    document = save(pasted_scan)
    assert "410 U.S. 113" in document.text
    assert (document.ocr_pages, document.unreadable_advice) == ((1,), "")


@pytest.mark.usefixtures("no_tesseract")
def test_without_tesseract_a_picture_is_not_passed_over(pasted_scan):
    assert save(pasted_scan).is_unreadable
    pasted_scan.add_paragraph("See above.")
    document = save(pasted_scan)
    assert not document.is_unreadable
    assert "Install Tesseract" in document.unreadable_advice


def shape(width):
    return f'<w:r><w:pict><w:shape style="height:9in;width:{width}"><w:imagedata w:id="scan"/></w:shape></w:pict></w:r>'


@pytest.mark.usefixtures("tesseract")
@pytest.mark.parametrize(("width", "count"), [("468pt", 1), ("2in", 0)])
def test_an_old_style_picture_in_a_note_is_recognised_if_wide(photograph, width, count):
    notes = f'<w:footnote w:id="1">{p(shape(width))}</w:footnote>'
    file = BytesIO(package(p(run("See"), reference("footnote", 1)), footnotes=notes))
    with ZipFile(file, "a") as archive:
        link = f'<Relationship Id="scan" Type="{RELATION}/image" Target="scan.png"/>'
        archive.writestr("word/_rels/footnotes.xml.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/scan.png", photograph(["The rule comes from 410 U.S. 113."], size=(1200, 400)))
    document = read_bytes(file.getvalue(), "a.docx")
    assert document.text.count("410 U.S. 113") == len(document.ocr_pages) == count


@pytest.mark.usefixtures("no_tesseract")
def test_a_signature_is_not_taken_for_a_scan(photograph):
    document = docx.Document()
    document.add_paragraph("Respectfully submitted,")
    document.add_picture(BytesIO(photograph(["Counsel"], size=(400, 300))), width=Inches(2))
    assert save(document).unreadable_advice == ""


def test_a_file_saved_by_word_has_its_pages_and_no_field_codes(data):
    document = read_document(data / "eval" / "llm_answers" / "make_whole_ny.docx")
    assert len(document.page_starts) == 5
    assert "HYPERLINK" not in document.text


def test_headings_follow_the_styles():
    document = docx.Document()
    for words, style in (("Argument", "Heading 1"), ("Prose.", None), ("", "Heading 1"), ("Standing", "Heading 2")):
        document.add_paragraph(words, style)
    read = save(document)
    assert [(read.text[each.start :][:8], each.level) for each in read.headings] == [("Argument", 1), ("Standing", 2)]


def level(depth, shown, form="decimal", more=""):
    stated = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/>{more}<w:lvlText w:val="{shown}"/>'
    return f'<w:lvl w:ilvl="{depth}">{stated}</w:lvl>'


def numbered(words, of=1, depth=0, more=""):
    return p(f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{of}"/></w:numPr>{more}</w:pPr>', run(words))


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="1">{level(0, "%1.")}{level(1, "(%2)")}</w:abstractNum>'
    f'<w:abstractNum w:abstractNumId="2">{level(0, "%1.", "upperRoman")}'
    + level(1, "%2.", more='<w:lvlRestart w:val="0"/>')
    + "</w:abstractNum>"
    '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
    '<w:num w:numId="3"><w:abstractNumId w:val="1"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="40"/></w:lvlOverride></w:num>'
    '<w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>'
)


@pytest.mark.parametrize(
    ("paragraphs", "numbers"),
    [
        ([(1, 0), (1, 1), (0, 0), (2, 0)], [1, 2]),
        ([(1, 0), (3, 0), (3, 0)], [1, 40, 41]),
        ([(4, 0), (4, 1), (4, 0), (4, 1)], [1, 2]),
        ([(1, 0), (1, 0, "<w:rPr><w:del/></w:rPr>"), (1, 0)], [1, 2]),
    ],
)
def test_automatic_numbers_are_counted_and_stay_out_of_the_text(paragraphs, numbers):
    document = read("".join(numbered("U.S. 483", *each) for each in paragraphs), numbering=NUMBERING)
    assert [each.number for each in document.numbered_paragraphs] == numbers
    assert document.text.replace("U.S. 483", "").isspace()


def test_pending_changes_are_counted_with_a_replacement_as_one():
    gone, new = f"<w:del>{run('old')}</w:del>", f"<w:ins>{run('new')}</w:ins>"
    body = p(run("One "), gone, new, run(" two "), new) + p(gone, run("three"))
    assert read_bytes(package(body), "a.docx").pending_changes == 3
