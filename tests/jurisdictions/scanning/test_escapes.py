import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

import citeground
from citeground.jurisdictions.scanning.furniture import blank_furniture

EXAMPLES = Path(__file__).parents[3] / "examples"
DAY = date(2026, 1, 15)
WAYS = {
    "backslashes": lambda text: re.sub(r"[.()\[\]#!+-]", r"\\\g<0>", text),
    "doubled backslashes": lambda text: text.replace(".", "\\\\."),
    "numbered entities": lambda text: re.sub(r"[^\w\s*#]", lambda sign: f"&#{ord(sign[0])};", text),
    "named entities": lambda text: (
        text.replace("§ ", "&amp;sect;&nbsp;").replace('"', "&quot;").replace("«", "&laquo;")
    ),
}


@pytest.mark.parametrize("escape", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("name", ["us_brief.md", "ua_claim.md", "us_quotations.md"])
def test_an_escaped_text_is_checked_as_the_plain_one_and_keeps_its_own_offsets(name, escape):
    plain = (EXAMPLES / name).read_text(encoding="utf-8")
    escaped = escape(plain)
    expected, found = (citeground.check(text, as_of=DAY).citations for text in (plain, escaped))
    assert len(blank_furniture(escaped)) == len(escaped)
    for ours, theirs in zip(found, expected, strict=True):
        assert ours.text == escaped[ours.start : ours.end] == escape(theirs.text)
        assert ours.start == len(escape(plain[: theirs.start]))
        places = {
            field: getattr(theirs, field) for field in ("text", "start", "end", "full_start", "full_end", "antecedent")
        }
        # A correction is a place in the text too.
        ours, theirs = (replace(c, findings=tuple(replace(f, fix=None) for f in c.findings)) for c in (ours, theirs))
        assert replace(ours, **places) == theirs


@pytest.mark.parametrize("escape", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_the_strict_guard_blocks_an_escaped_fabrication_whole_and_streamed(escape, size):
    filler = "The point is settled, and nothing more need be said of it here. " * 5
    answer = escape(f"{filler}See Quillfeather Ferries v. Port Authority, 347 U.S. 483 (1954). {filler}")
    guard = citeground.Guard("strict")
    assert guard.check_output(answer).blocked
    stream = guard.stream(answer[start : start + size] for start in range(0, len(answer), size))
    assert "See Quillfeather" not in "".join(stream)
    assert stream.result.blocked


@pytest.mark.parametrize("text", ["C:\\new\\table", "AT&T; R&D; &nosuch; a && b", "Why? 12 were. Straße 5, 3?"])
def test_other_backslashes_ampersands_and_signs_are_left_alone(text):
    assert blank_furniture(text) == text


@pytest.mark.parametrize("sign", ["¤", "õ", "ß", "Â§", "?", "\ufffd", "\x15"])
@pytest.mark.parametrize(
    "text", ["28 U.S.C. §§ 1331, 1343", "21 C.F.R. § 314.70", "Cal. Civ. Code § 1714", "U.S. Const. art. I, § 8"]
)
def test_a_section_sign_need_not_survive(text, sign):
    expected, found = ([(c.key, c.pin) for c in citeground.extract(t)] for t in (text, text.replace("§", sign)))
    assert found == expected != []


@pytest.mark.parametrize("sign", ["В§", "з", "ยง"])
def test_after_a_federal_code_any_sign_will_do(sign):
    found = citeground.extract(f"28 U.S.C. {sign}{sign} 1331, 41")
    assert [citation.key for citation in found] == ["us:28 U.S.C. § 1331", "us:28 U.S.C. § 41"]


def test_a_lost_paragraph_sign_is_no_section_sign():
    assert [citation.key for citation in citeground.extract("28 U.S.C. ? 1331. Compl. ? 12.")] == [
        "us:28 U.S.C. § 1331"
    ]
