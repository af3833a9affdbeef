import re

import pytest

from citeground.documents import read_bytes
from citeground.model.errors import DocumentError

FONTS = r"{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204{\*\panose 0202}Times Cyr;}}"


def read(body, header=r"\ansicpg1252" + FONTS):
    return read_bytes(rf"{{\rtf1\ansi{header} {body}}}".encode("latin-1"), "a.rtf")


def escaped(text):
    return "".join(rf"\'{byte:02x}" for byte in text.encode("cp1251"))


BODIES = {
    "code page of the file": (r"\'a7 1331 \'93a\'94", " § 1331 “a”"),
    "code page of the font": (r"{\f1 \'f1\'f2. 5} \'e9", " ст. 5 é"),
    "a byte that the code page lacks": (r"{\f1 \'98}a", " \ufffda"),
    "unicode with a stand-in": (r"\u1089\'3f\u1090?. 5", " ст. 5"),
    "unicode with none": (r"\uc0\u1089 \u1090 . 5", " ст. 5"),
    "surrogate pair": (r"\u-10179?\u-8704?", " 😀"),
    "signs": (r"10b\_5\~a\-b\endash\{\}", " 10b-5\xa0ab–{}"),
    "line ends in the source": ("34\r\n7", " 347"),
    "superscript": (r"111{\super 1} 172\super 10\nosupersub  5{\up6 2}", " 111¹ 172¹⁰ 5²"),
    "tracked changes": (r"{\deleted 1 U.S. 1}{\revised 2 U.S. 2}{\v hidden}", " 2 U.S. 2"),
    "link": (r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{Roe}}}', " Roe"),
    "running head": (r"{\header Draft}{\footer - 1 -}{\*\unknown x}a", " a\n\n[header]\n\nDraft\n"),
    "binary picture": (r"{\pict\bin3 }}}}a", " a"),
    "cells": (r"12\cell 34\cell\row", " 12\t34\t\n\n"),
    "signs of quoted-printable": ("a=41=\n\\'3d41_\\'5cu1089?'b \n", " a=41==41_\\u1089?'b "),
    "a broken escape": (r"a\'zb\'4", " azb4"),
    "a stand-in past formatting": (r"\u1089\b\f1 \'f1\'f2{\u1089}a", " стсa"),
    "two stand-ins": (r"\uc2\u1089\'81\'40\u1090??.", " ст."),
    "a font named again": (r"\uc0\f1\u1089\loch\f1 5\hich\f1  \'f2\f0\'e9", " с5 тé"),
    "a surrogate pair in two runs": (r"{\u-10179?}{\u-8704?}", " 😀"),
    "half a pair that is not shown": (r"{\*\x\u-10179?}\u-8704?", " \ufffd"),
    "a long run of numbers": (r"\u1089?" * 2001 + r"\u1090\'3f.", " " + "с" * 2001 + "т."),
    "braces that are not shown": (r"{\*\x \}\\{{{{a}}}\{}\bin2 }}b\binfsxn1}c", " c"),
    "a long group that is not shown": (r"{\*\x{" + r"\b " * 2500 + "}a}b", " b"),
    "text box": (r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Roe}}{\shprslt Roe}}", " \nRoe"),
}


@pytest.mark.parametrize(("body", "text"), BODIES.values(), ids=BODIES)
def test_the_text_is_what_a_word_processor_shows(body, text):
    assert read(body).text == text


@pytest.mark.parametrize("header", [r"\ansicpg1251", r"\deff1" + FONTS, r"\ansicpg0", ""])
def test_ukrainian_is_read_with_or_without_a_declared_code_page(header):
    text = "Згідно зі ст. 625 ЦК України"
    assert read(escaped(text), header).text.strip() == text


def test_a_group_is_hidden_wherever_its_star_falls_in_long_formatting():
    assert {read("a{" + r"\b" * count + "\\*\r\n\\x b}c").text for count in range(140)} == {" ac"}


def test_a_letter_of_two_bytes_is_whole_wherever_it_falls():
    letters = "".join(rf"\'{byte:02x}" for byte in ("a" + "ст" * 600).encode())
    assert read(rf"\uc0\u49{letters}", r"\ansicpg65001").text == "1a" + "ст" * 600


def test_one_escape_is_read_by_each_file_s_own_code_page():
    assert [read(r"\u49?\'e9", rf"\ansicpg{page}").text for page in (1252, 1251)] == ["1é", "1й"]


def test_the_fonts_are_found_however_they_are_grouped():
    fonts = r"{\upr{\fonttbl\f0\fcharset238 A;{\f1{\*\a{\b{\c}}}\fcharset204 B\\f0\\fcharset161;}}}"
    assert read(r"\f0\'e8\f1\'e8", fonts).text == " čи"


def test_a_code_page_is_guessed_only_once(monkeypatch):
    samples = []
    monkeypatch.setattr("citeground.documents.rtf.tell_encoding", lambda sample: samples.append(sample) or "cp1251")
    assert read(r"\ansicpg0\'f1" * 3, "").text == "ссс"
    assert len(samples) == 1


@pytest.mark.parametrize(
    "body", [r"{\*\x a", r"{\*\x\bin99 }", "{" * 1000 + "}" * 1000, r"{\*\x" + "{" * 2000 + "}" * 2001], ids=len
)
def test_a_group_that_never_ends_or_lies_too_deep_is_refused(body):
    with pytest.raises(DocumentError, match="corrupt or truncated"):
        read(body)


PICTURES = {
    "inline": r"{\pict\pngblip\picwgoal8640 HEX}",
    "with an old-style copy": r"{\*\shppict{\pict{\*\blipuid 0a}\pngblip HEX}}{\nonshppict{\pict\wmetafile8 0100}}",
    "floating": r"{\shp{\*\shpinst{\sp{\sn pib}{\sv {\pict\pngblip HEX}}}}}",
    "binary": r"{\pict\pngblip\binBYTES}",
    "in a note": r"{\footnote{\pict\pngblip HEX}}",
}


@pytest.fixture(scope="module")
def with_picture(photograph):
    png = photograph(["The rule comes from Roe v. Wade, 410 U.S. 113."], size=(1200, 400))
    content = {"HEX": png.hex("\n", 64), "BYTES": f"{len(png)} {png.decode('latin-1')}"}
    return lambda body: read("See." + re.sub("HEX|BYTES", lambda word: content[word[0]], body))


@pytest.mark.usefixtures("tesseract")
@pytest.mark.parametrize("body", PICTURES.values(), ids=PICTURES)
def test_a_picture_of_text_is_recognised_once(with_picture, body):
    document = with_picture(body)
    assert document.text.count("410 U.S. 113") == 1
    assert (document.ocr_pages, document.unreadable_advice) == ((1,), "")


@pytest.mark.usefixtures("no_tesseract")
@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        (PICTURES["inline"], True),
        (r"{\pict\wmetafile8\picwgoal8640 0100}", True),
        (r"{\pict\pngblip\picwgoal2880 HEX}", False),
        (r"{\pict\pngblip\picwgoal8640\picscalex25 HEX}", False),
        (r"{\header{\pict\pngblip HEX}}", False),
        (r"{\deleted{\pict\pngblip HEX}}", False),
    ],
    ids=["a scan", "a metafile", "a signature", "scaled down", "a letterhead", "deleted"],
)
def test_an_unread_picture_is_reported_if_it_could_hold_text(with_picture, body, is_reported):
    assert bool(with_picture(body).unreadable_advice) is is_reported


def test_a_lone_sign_needs_no_declared_code_page():
    assert read(r"{\'a7} 5 \u1089\'f1", header="").text == "§ 5 с"


def test_notes_follow_the_body_and_know_their_anchors():
    document = read(
        r"One.{\super\chftn{\footnote\pard\plain{\super\chftn} 28 U.S.C. \'a7 1331}}\page "
        r"Two.{\super\chftn{\*\footnote\ftnalt\chftn Id.}}"
    )
    footnote, endnote = document.footnotes
    assert document.text[footnote.start : footnote.end] == "¹ 28 U.S.C. § 1331"
    assert document.text[: footnote.anchor].endswith("One.")
    assert (endnote.label, document.page_at(endnote.start)) == ("1", 2)


@pytest.mark.parametrize(
    ("body", "pages"),
    [
        (r"a\page b", 2),
        (r"a\sect\sectd b", 2),
        (r"a\sect\sectd\sbknone b", 1),
        (r"a\sect\sectd{\*\oldsprops\sbknone} b", 2),
        (r"\pagebb a\par\pard\pagebb b", 2),
        ("long " * 900 + r"\page b", 0),
        (r"{\info{\nofpages3}}a\page b", 0),
    ],
    ids=lambda value: str(value)[:24],
)
def test_pages_are_given_only_where_the_breaks_account_for_them(body, pages):
    assert len(read(body).page_starts) == pages


def test_reading_stops_at_the_limit_of_text(monkeypatch):
    monkeypatch.setattr("citeground.documents.limits.MAX_CHARACTERS", 5)
    with pytest.raises(DocumentError, match="5 characters"):
        read_bytes(rb"{\rtf1 more than five, and never closed", "a.rtf")
