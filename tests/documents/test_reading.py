import gzip
import random
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from citeground.documents import SUFFIXES, limits, read_bytes, read_document
from citeground.model.errors import DocumentError

CITE = "See 347 U.S. 483."
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def make_pdf(**options):
    canvas = Canvas(None, invariant=True, pageCompression=0, **options)
    canvas.drawString(72, 700, CITE)
    return canvas.getpdfdata()


def make_docx(text=CITE):
    document, file = docx.Document(), BytesIO()
    document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def make_zip(name):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(name, "<a/>")
    return file.getvalue()


SAMPLES = {
    "pdf": make_pdf(),
    "docx": make_docx(),
    "rtf": rb"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Arial;}}\uc1\f0 {\i See} 347\u32?U.S. 483.\par}",
    "html": b"<!-- saved -->\n<!DOCTYPE html><p><i>See</i> 347 U.S. 483.",
}


@pytest.mark.parametrize("name", ["-", "brief.doc", "brief.txt", "BRIEF.PDF", "brief.docx", "brief.download"])
@pytest.mark.parametrize("kind", SAMPLES)
def test_content_outranks_the_name(kind, name):
    document = read_bytes(SAMPLES[kind], name)
    assert (document.text.strip(), document.source) == (CITE, name)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.HTM", CITE), ("a.doc", CITE), ("a.md", f"<p>{CITE}"), ("Smith v. Jones", f"<p>{CITE}")],
)
def test_the_name_settles_whether_a_fragment_is_html(name, text):
    assert read_bytes(f"<p>{CITE}".encode(), name).text == text


def test_a_pdf_may_follow_a_few_stray_lines():
    assert read_bytes(b"Content-Type: application/pdf\r\n\r\n" + SAMPLES["pdf"], "a.pdf").text == CITE


BAD = {
    "empty": ("a.pdf", b"", "empty"),
    "blank": ("a.txt", b" \r\n\t", "empty"),
    "only a byte order mark": ("a.txt", " \n".encode("utf-16"), "no text"),
    "only markup": ("a.html", b"<html><script>x()</script></html>", "no text"),
    "blank docx": ("a.docx", make_docx(""), "no text"),
    "text named pdf": ("a.pdf", b"Access denied", "not a PDF"),
    "pdf header alone": ("a.pdf", b"%PDF-1.7\n%%EOF", "corrupt"),
    "cut pdf": ("a.pdf", SAMPLES["pdf"][:-200], "truncated"),
    "cut docx": ("a.docx", SAMPLES["docx"][:2000], "truncated"),
    "cut rtf": ("a.rtf", SAMPLES["rtf"][:-8], "truncated"),
    "encrypted pdf": ("a.pdf", make_pdf(encrypt="secret"), "encrypted"),
    "encrypted docx": ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "legacy doc": ("a.doc", OLE, "Word 97-2003"),
    "other office file": ("a.xlsx", make_zip("_rels/.rels"), "not DOCX"),
    "picture": ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(30), "corrupt or truncated picture"),
    "gzip": ("a.txt", gzip.compress(CITE.encode()), "unpack"),
    "noise": ("a.txt", random.Random(1).randbytes(4000), "binary"),
    "zeros": ("-", bytes(4000), "binary"),
    "unknown suffix": ("a.json", b'{"text": "\\u00a7 5"}', "unknown file type"),
}


@pytest.mark.parametrize(("name", "content", "cause"), BAD.values(), ids=BAD)
def test_bad_input_gets_one_line_with_the_file_the_cause_and_the_cure(name, content, cause):
    with pytest.raises(DocumentError, match=rf"\A{name}: [^\n]*{cause}[^\n]*\Z") as raised:
        read_bytes(content, name)
    assert "; " in raised.value.cause


def test_a_path_is_read_and_named(tmp_path):
    path = tmp_path / "позов.md"
    path.write_bytes(CITE.encode())
    document = read_document(path)
    assert (document.text, document.source) == (CITE, str(path))
    assert path.suffix in SUFFIXES


@pytest.mark.parametrize(("name", "cause"), [("gone.pdf", "no such file"), ("a\0b", "no such"), ("", "a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(DocumentError, match=cause):
        read_document(tmp_path / name)


def test_a_file_that_may_not_be_opened_is_refused(monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", refuse)  # File modes do not bind root, or Windows.
    with pytest.raises(DocumentError, match="permission denied"):
        read_document(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("limit", "content", "unit"),
    [
        ("MAX_FILE_BYTES", CITE.encode(), "bytes"),
        ("MAX_CHARACTERS", CITE.encode(), "characters"),
        ("MAX_TEXT_PAGES", b"a\fb", "pages"),
        ("MAX_PDF_PAGES", SAMPLES["pdf"], "pages"),
        ("MAX_MARKUP_BYTES", SAMPLES["html"], "bytes of HTML"),
        ("MAX_MARKUP_BYTES", SAMPLES["docx"], "bytes of XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_over_a_limit_is_told_the_limit(monkeypatch, tmp_path, limit, content, unit):
    monkeypatch.setattr(limits, limit, 0)
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(DocumentError, match=f"over the limit of 0 {unit}"):
        read_document(tmp_path / "a")


@pytest.mark.parametrize("kind", SAMPLES)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=4)), min_size=1, max_size=4))
def test_damage_gives_a_document_or_a_document_error(kind, edits):
    content = bytearray(SAMPLES[kind])
    for place, patch in edits:
        start = int(place * len(content))
        content[start : start + len(patch)] = patch
    try:
        source = read_bytes(bytes(content), f"a.{kind}").source
    except DocumentError as error:
        source = error.source
    assert source == f"a.{kind}"


def test_reading_text_imports_no_other_formats_library():
    script = "import sys, citeground.documents as d; d.read_bytes(b'a', 'a.md'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()
    assert b"citeground.documents.text" in modules
    assert {b"pypdfium2", b"selectolax", b"striprtf", b"citeground.documents.docx"}.isdisjoint(modules)
