import pytest

from citeground.documents import read_bytes
from citeground.model.errors import DocumentError

ENGLISH = [
    "28 U.S.C. § 1331",
    "“Id.” § 3 ¶¶ 4–5",
    "See Peña v. Société Générale, 1 F.3d 2 (2d Cir. 1993).\r\nThe Court’s rule—§§ 1, 2—applies.\r\n",
    "The rule is settled. " * 900 + "See Peña v. Ortiz, § 2.",
]
UKRAINIAN = [
    "ст. 5",
    "ст. 40 КЗпП",
    "ч. 2 ст. 111-1 КК",
    "Об’єкт — «ґанок» № 3;\r\nїхній позов за ст. 625 ЦК.",
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text in ENGLISH for encoding in [*UNICODE, "cp1252"]]
    + [(text, encoding) for text in UKRAINIAN for encoding in [*UNICODE, "cp1251"]],
    ids=lambda value: value[:12],
)
def test_the_text_is_exactly_the_decoded_file(text, encoding):
    assert read_bytes(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize("text", ["✅ ст. 625 ЦК ⚖️", "✅❌⚖️🔥 347 U.S. 483 ✅✅", "⚖️⚖️⚖️ ✅✅✅✅ § 5"])
def test_emoji_do_not_make_utf_8_pass_for_another_encoding(text):
    assert read_bytes(text.encode(), "a.txt").text == text


def test_big_endian_utf_16_is_read():
    assert read_bytes("\ufeffст. 5 § 2".encode("utf-16-be"), "a.txt").text == "ст. 5 § 2"


def test_markdown_keeps_its_markup():
    text = "# Answer ✅\n\n| *Roe* | [410 U.S. 113](#roe) |\n|---|---|\nст. 111<sup>1</sup> &amp;\n"
    assert read_bytes(text.encode(), "a.md").text == text


def test_a_stray_control_character_does_not_make_a_file_binary():
    assert read_bytes(b"See 347 U.S. 483.\0", "a.txt").text == "See 347 U.S. 483.\0"


@pytest.mark.parametrize(
    ("text", "starts"), [("one", ()), ("one\ftwo", (0, 4)), ("one\f\fthree\f\n", (0, 4, 5)), ("one\f", (0,))]
)
def test_form_feeds_give_pages(text, starts):
    document = read_bytes(text.encode(), "a.txt")
    assert (document.text, document.page_starts) == (text, starts)


def test_twenty_megabytes_are_within_the_limits():
    text = "See 28 U.S.C. § 1331 and the cases under it.\n" * 500_000
    assert len(read_bytes(text.encode(), "a.txt").text) == len(text) > 20_000_000


def test_words_codes_for_hyphens_are_hyphens():
    assert read_bytes(b"Edu\x1fcation, 42 U.S.C. 2000e\x1e2", "a.txt").text == "Edu\xadcation, 42 U.S.C. 2000e\u20112"


def test_the_limit_counts_pages_and_not_form_feeds(monkeypatch):
    monkeypatch.setattr("citeground.documents.limits.MAX_TEXT_PAGES", 2)
    assert len(read_bytes(b"a\fb\f", "a.txt").page_starts) == 2
    with pytest.raises(DocumentError, match="2 pages"):
        read_bytes(b"a\fb\fc", "a.txt")


@pytest.mark.parametrize("name", ["claim.txt", "claim.html"])
def test_the_charset_that_a_request_declares_is_used(name):
    assert read_bytes("ст. 625 ЦК".encode("koi8-u"), name, "KOI8-U").text == "ст. 625 ЦК"


def test_an_unknown_charset_is_named():
    with pytest.raises(DocumentError, match="unknown charset 'klingon'"):
        read_bytes(b"28 U.S.C. \xa7 1331", "brief.txt", "klingon")
