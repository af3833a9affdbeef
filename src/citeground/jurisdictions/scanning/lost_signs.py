"""Put back the signs that an encoding has lost or changed, without moving any other character."""

import re

from citeground.jurisdictions.scanning.anchors import matches_at

# What § becomes when Mac Roman, DOS, Windows and UTF-8 text are each read as another.
_MISREAD_SECTION_SIGNS = {
    sign: re.compile(rf"(?:{sign}){{1,2}}(?=\s{{0,3}}[0-9])") for sign in ("Â§", "¬ß", "¤", "õ", "ß", "ı", "\x15")
}
# An encoding that lacks a sign has one of these in its place. Each pattern finds it where no question can end.
_LOST = {
    mark: re.compile(
        rf"""[{mark}] (?: (?<= [0-9] . ) (?= [0-9] ) (?P<dash>)                                     # 1048?1050
        | (?<= [a-z] . ) (?= (?: [nrst] | ll | rs ) \b ) (?P<apostrophe>)                           # Dep?t
        | (?<= \s . ) [{mark}]{{0,3}} (?= \s{{0,3}} [0-9] ) (?P<sign>)                              # U.S.C. ? 1983
        | (?<= [\s(] . ) (?P<title> [А-ЯІЇЄҐ] (?>(?: [^{mark}\n] | \b [{mark}] \b ){{1,300}}) ) [{mark}] )""",
        re.VERBOSE,
    )
    for mark in "?\ufffd"
}
# Elsewhere it may as well have been a ¶ or a dash.
_CODE_BEFORE = re.compile(
    r"""(?: \b (?: Code | Laws? | Act | Stat\. | Ann\. | Regs?\. | (?: art | amend ) \.\s [IVXL]{1,6} )
          | U\.?S\.?C\.? (?: A\.? )? | C\.?F\.?R\.? ) ,? \s{1,3} \Z""",
    re.VERBOSE,
)
_CYRILLIC_BEFORE = re.compile(r"[а-яіїє]\.?\s{1,3}\Z")
_REACH = 16


def mend_signs(text: str) -> str:
    """The text itself where there is nothing to mend."""
    for sign, pattern in (*_MISREAD_SECTION_SIGNS.items(), *_LOST.items()):
        # One character is sought many times faster than two.
        if sign[0] not in text:
            continue
        pieces, done = [], 0
        for match in matches_at(sign[0], pattern, text):
            if mended := _lost(match) if sign in _LOST else _misread(match, sign):
                pieces += [text[done : match.start()], mended.rjust(len(match[0]))]
                done = match.end()
        text = "".join([*pieces, text[done:]]) if pieces else text
    return text


def _misread(match: re.Match[str], sign: str) -> str | None:
    ends_a_word = match.string[match.start() - 1 : match.start()].isalnum()
    return None if ends_a_word else "§" * match[0].count(sign)


def _lost(match: re.Match[str]) -> str | None:
    if match.lastgroup == "title":
        return f"«{match['title']}»"
    if match.lastgroup != "sign":
        return "–" if match.lastgroup == "dash" else "’"
    before = match.string[max(0, match.start() - _REACH) : match.start()]
    if _CODE_BEFORE.search(before):
        return "§" * min(len(match[0]), 2)
    return "№" if _CYRILLIC_BEFORE.search(before) else None
