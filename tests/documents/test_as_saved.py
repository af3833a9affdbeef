"""The two examples as people save them give the same flags, or a message that names the cause."""

import re
from datetime import date
from functools import cache
from pathlib import Path

import pytest

import citeground
from citeground.documents import read_bytes
from citeground.model.errors import DocumentError
from tests.evaluation.graphs import require_the_extra

EXAMPLES = Path(__file__).parents[2] / "examples"
US, UA = ((EXAMPLES / name).read_text(encoding="utf-8") for name in ("us_brief.md", "ua_claim.md"))
DAY = date(2026, 1, 15)


def flags(document):
    return [(c.key, c.verdict, [f.rule for f in c.findings]) for c in citeground.check(document, as_of=DAY).flagged]


@cache
def clean(text):
    found = flags(text)
    assert len(found) >= 3
    return found


def keys(document):
    return [citation.key for citation in citeground.extract(document, DAY)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(US, encoding) for encoding in ("cp1252", "mac-roman", "cp437", "cp850", "iso8859-2", "ascii")]
    + [(UA, encoding) for encoding in ("cp1251", "cp1125", "koi8-u", "iso8859-5", "mac-cyrillic")],
    ids=lambda value: value[:12],
)
def test_an_old_encoding_loses_no_citation(text, encoding):
    document = read_bytes(text.encode(encoding, "replace"), "a.txt")
    assert (keys(document), flags(document)) == (keys(text), clean(text))


REFUSED = {
    "a stray byte": (US.encode() + b"Plaintiff\x92s", "line 21 has a byte of another encoding"),
    "a stray word": (b"\xcf\xee\xe7\xee\xe2\n" + UA.encode(), "line 1 has a byte of another encoding"),
    "a cut letter": (UA.encode()[:-3], "cut in half"),
    "no і": (UA.encode("cp866", "replace"), "question marks"),
    "no Cyrillic": (UA.encode("cp1252", "replace"), "question marks"),
    "Latin i in CP866": (UA.replace("і", "i").encode("cp866", "replace"), "old encoding"),
    "too short to tell": ("Стаття 625 Цивільного кодексу".encode("koi8-u"), "old encoding"),
    "short Mac Roman": ("The Court’s “plain” rule.".encode("mac-roman"), "Mac Roman"),
    "no byte order mark": (US.encode("utf-16-le"), "UTF-16"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_text_that_would_be_misread_is_refused(data, cause):
    with pytest.raises(DocumentError, match=f"{cause}.*UTF-8"):
        read_bytes(data, "a.txt")


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        *(("koi8-u", "koi8-u"), ("ibm866", "cp866"), ("windows-1251", "cp1251")),
        *(("windows-1251", "utf-8"), ("utf-8", "cp1251"), ("utf-16", "utf-8"), ("iso-8859-1", "utf-8")),
    ],
)
def test_a_declared_charset_is_used_unless_the_bytes_belie_it(declared, encoding):
    text = "ст. 625 ЦК України"
    assert read_bytes(f'<meta charset="{declared}"><p>{text}'.encode(encoding), "a.html").text == text
    if declared != "utf-16":
        assert read_bytes(text.encode(encoding), "a.txt", declared).text == text


def test_an_rtf_file_from_a_mac_has_the_mac_s_signs():
    assert read_bytes(rb"{\rtf1\mac 28 U.S.C. \'a4 1331}", "a.rtf").text == "28 U.S.C. § 1331"


def test_a_table_with_a_stray_byte_is_not_scored(run):
    require_the_extra()
    table = "system,response\na,ст. 1625 ЦК України\n".encode() + b"b,it\x92s\n"
    ran = run("eval", "a.csv", files={"a.csv": table})
    assert (ran.status, "line 3 has a byte of another encoding" in ran.err) == (2, True)


REAL_CAUSES = {
    "folder/reply.wpd": "WordPerfect",
    "resp_one_bad_byte.csv": "unknown file type",
    "ua_cp866.txt": "question marks",
    "ua_utf8_cut_mid_letter.txt": "cut in half",
    "ua_utf8_plus_one_cp1251_word.txt": "line 26 has a byte",
    "us_declared_utf8_one_bad_byte.html": "byte of another encoding",
    "us_utf-16-le.txt": "UTF-16",
    "us_utf8_plus_one_cp1252_byte.txt": "line 22 has a byte",
}
PLANTED = {f"us:28 U.S.C. § {number}" for number in range(9392, 9398)} | {"us:12 F.5th 345"}
# These are no copies of an example.
REAL_FLAGS = {
    "folder/brief.odt": PLANTED,
    "folder/cover.txt": set(),
    "places.docx": PLANTED,
    "pleading_ownline.pdf": {"us:355 U.S. 41"},  # Conley, with no word of Twombly's abrogating it.
    "portfolio.pdf": PLANTED - {"us:28 U.S.C. § 9394"},  # Printed without its comment.
    "short_emoji.md": {"ua:435-15/1625", "us:28 U.S.C. § 9391"},
}


def test_every_real_file_gives_its_twin_s_flags_or_its_cause(data, run):
    folder = data / "eval/as_saved"
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    assert set(names) > {*REAL_CAUSES, *REAL_FLAGS}
    for name in names:
        if name in REAL_CAUSES:
            with pytest.raises(DocumentError, match=re.escape(REAL_CAUSES[name])):
                citeground.read_document(folder / name)
            continue
        found = flags(citeground.read_document(folder / name))
        if name in REAL_FLAGS:
            assert {key for key, _, _ in found} == REAL_FLAGS[name], name
        elif name == "pleading.pdf":  # The brief, twenty times over.
            assert found == clean(US) * 20, name
        else:
            assert found == clean(UA if name.startswith("ua_") else US), name
    assert "has a byte of another encoding" in run("eval", folder / "resp_one_bad_byte.csv").err
