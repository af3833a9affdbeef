"""A Word brief with a caption, italics, a header and footnotes. Its second footnote cites an invented case."""

import io
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml

from tests.guard.law import FILLER, INVENTED, REAL, UNCOVERED

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'


def _runs(before, citation):
    """The case's name is in italics."""
    name = next(citation[:at] for at in range(len(citation)) if citation[at + 2].isdigit())
    pieces = ("", before), ("<w:rPr><w:i/></w:rPr>", name), ("", f"{citation[len(name) :]}.")
    return [f'<w:r xmlns:w="{W}">{style}<w:t xml:space="preserve">{text}</w:t></w:r>' for style, text in pieces]


def word_brief(cited=INVENTED, ending="The motion should be granted.", comment=None):
    """Its items are 1 unchecked in the body, and in the footnotes 2 verified and 3 `cited`."""
    document, notes = docx.Document(), ""
    document.sections[0].header.paragraphs[0].text = "Zebulon's motion"
    document.add_table(1, 2).rows[0].cells[0].text = "ZEBULON, Plaintiff"
    document.add_heading("Argument", 1)
    paragraph = document.add_paragraph()
    paragraph._p.extend(map(parse_xml, _runs("A pier must be lit. ", UNCOVERED)))
    for number, citation in enumerate((REAL, cited), 1):
        paragraph = document.add_paragraph(f"{FILLER * 3}So the port is liable.")
        paragraph._p.append(parse_xml(f'<w:r xmlns:w="{W}">{_RAISED}<w:footnoteReference w:id="{number}"/></w:r>'))
        content = f"<w:r>{_RAISED}<w:footnoteRef/></w:r>{''.join(_runs(' See ', citation))}"
        notes += f'<w:footnote w:id="{number}"><w:p>{content}</w:p></w:footnote>'
    last = document.add_paragraph(ending, "List Number")
    if comment:
        document.add_comment(last.runs, comment)
    xml = f'<w:footnotes xmlns:w="{W}">{notes}</w:footnotes>'.encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(file := io.BytesIO())
    return file.getvalue()


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def letters_of(xml):
    """Each character with its formatting, however the runs are divided."""
    return [
        (letter, [each.tag for each in run.iterfind(f"{{{W}}}rPr/*")])
        for run in fromstring(xml).iter(f"{{{W}}}r")
        for letter in "".join(run.itertext()) or "*"
    ]


def assert_differs_only_by(exported, upload, cited):
    """As if its author had cited that in the second footnote."""
    ours, theirs = parts_of(exported), parts_of(upload)
    assert (list(ours), [name for name in ours if ours[name] != theirs[name]]) == (list(theirs), ["word/footnotes.xml"])
    assert letters_of(ours["word/footnotes.xml"]) == letters_of(parts_of(word_brief(cited))["word/footnotes.xml"])
