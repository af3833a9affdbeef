"""The United States Code, the Code of Federal Regulations and public laws."""

import re
from collections.abc import Iterator
from functools import lru_cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import Anchors, matches_at
from citeground.jurisdictions.us.framing import frame
from citeground.jurisdictions.us.mention import AS_WRITTEN, Mention
from citeground.jurisdictions.us.sections import (
    CFR_NUMBER,
    MORE_SUBSECTIONS,
    SIGN,
    SUBSECTION,
    USC_NUMBER,
    SectionList,
    range_ends,
)
from citeground.jurisdictions.us.source_titles import KINDS
from citeground.jurisdictions.us.tables import states
from citeground.model.citation import Kind
from citeground.model.protocols import ActCatalog

USC_SECTIONS = SectionList(USC_NUMBER)
CFR_SECTIONS = SectionList(CFR_NUMBER)

# Between a code's name and a number, any strange sign is what some encoding has made of "§".
_SIGN = rf"(?: {SIGN} | [^\x00-\x7f\s¶–—]{{1,6}} (?= \s*+ [0-9] ) )"
_STOP = r"\s?+[.,]?+\s*+"
# U.S.C. §    USCA    U.S. Code Section    U.S.C. app. §    U.S.C. ch. 9 §
_USC = re.compile(
    rf"""U (?: {_STOP} S {_STOP} C (?: ode\b | (?: {_STOP} [AS]\b )? (?! [A-Za-z] ) ) | nited \s+ States \s+ Code\b )
         \s?\.? \]? (?: \s*+ Ann\. )? [\s,]*+
         (?P<appendix> [Aa]pp(?:endix|x)?\b \.? \s*+ (?: [0-9I]{{1,3}} [\s,]*+ (?= § ) )? )?
         (?: (?P<chapter> [Cc]h(?:apter|\.)? \s*+ (?P<chapter_number> [0-9]{{1,4}}[A-Z]? ) ) [\s,]*+ )?
         (?: at \s++ )? (?P<sign> {_SIGN} )? \s*+""",
    re.VERBOSE,
)
# C.F.R. §    CFR Part    C.F.R. pt.
_CFR = re.compile(
    rf"""C (?: {_STOP} F {_STOP} R (?! [A-Za-z] ) | ode \s+ of \s+ Federal \s+ Regulations ) \s?\.? \]? [\s,]*+
         (?P<sign> {_SIGN} | (?: [Pp]arts? | [Pp]ts?\.? ) )? \s*+""",
    re.VERBOSE,
)
_LOWER_CASE_SHAPE = re.compile(rb"0 a(?:aa|\.a\.a)[., ]++(?:[0\xa7]|aaa\.|[Aa]aaaaaa)")  # In the outline: 18 usc 1512
_IN_LOWER_CASE = re.compile(rf"(?: u\.?s\.?c | c\.?f\.?r ) \b \.? [\s,]*+ (?P<sign> {_SIGN} )? \s*+", re.VERBOSE)
_TITLE_BEFORE = re.compile(r"(?<![0-9.§])(?:[Tt]itle\s+)?([0-9]{1,3})(?:\s*,|\s+of\s+the)?\s*+\[?\Z")
# section 1981 of title 42
_TITLE_AFTER = re.compile(
    r"itle(?<=\b[Tt]itle)\s++([0-9]{1,2})\b(?P<code>,?\s+(?:of\s+the\s+)?(?:United\s+States|U\.S\.)\s+Code)?"
)
_SECTIONS_BEFORE = re.compile(
    rf"""(?P<sign> {SIGN} ) \s*+
         (?= (?: {USC_NUMBER} (?: {SUBSECTION} {MORE_SUBSECTIONS} )? (?: [\s,]++ (?: (?: and | or ) \s++ )? ) ){{1,6}}
         of \s+ [Tt] \Z )""",
    re.VERBOSE,
)
_SECTIONS_AFTER = re.compile(
    rf"[\s,]*+ (?P<sign> §\s?§? | [Ss]ec(?:tion)?s?\b\.? ) \s*+ (?= {USC_NUMBER} (?! \.[0-9] ) )", re.VERBOSE
)
_OF_THE_CODE = re.compile(r",?\s+(?:of\s+the\s+)?(?:United\s+States\s+Code|U\.\s?S\.\s?C(?:ode|\.))")
_OTHER_CODE = re.compile(r",?\s+of\s+the\s+(?!United|U\.S)")
# Pub. L. No. 104-134    Public Law 117–58    P.L. 93-406
_PUBLIC_LAW = re.compile(
    rf"""P (?<! [A-Za-z.]P ) (?: ub (?: \. | lic )? \s*+ L (?: \. | aw )? | \.\s?L\. ) \s*+ (?: No\.? \s*+ )?
         (?P<congress> [0-9]{{2,3}} ) \s? [-–—] \s*+ (?P<number> [0-9]{{1,4}}+ ) (?! [a-z] )
         (?: [\s,]*+ (?: (?: [Tt]it(?:le|\.) | [Dd]iv\. ) \s*+ [A-Z]+ [\s,]*+ ){{0,2}}
             §§? \s*+ (?P<pin> [0-9]{{1,6}}[A-Za-z]? (?: {SUBSECTION} )? ) )?""",
    re.VERBOSE,
)


def read_federal_codes(text: str, outline: bytes, anchors: Anchors, catalog: ActCatalog) -> Iterator[Mention]:
    for code, pattern in (("U.S.C.", _USC), ("C.F.R.", _CFR)):
        for match in pattern.finditer(text):
            if title := _title_before(text, match.start()):
                yield from _titled(text, title, code, match, catalog)
    for match in _lower_case_codes(text, outline):
        if title := _title_before(text, match.start()):
            yield from _titled(text, title, "U.S.C." if match[0][0] == "u" else "C.F.R.", match, catalog)
    for match in matches_at("itle", _TITLE_AFTER, text):
        if not match["code"] and (after := _SECTIONS_AFTER.match(text, match.end())):
            yield from _title_and_section(text, match, after, catalog)
            continue
        sign = _SECTIONS_BEFORE.search(text, match.start() - 120, match.start())
        if sign and (match["code"] or not _OTHER_CODE.match(text, match.end())):
            found = read_sections(text, sign.start(), sign.end(), f"{int(match[1])} U.S.C.", True, catalog)
            if found:
                found[-1].end = found[-1].closes = match.end()
            yield from found
    for match in anchors.matches(_PUBLIC_LAW, "Pub", "P."):
        key = f"us:Pub. L. {match['congress']}-{match['number']}"
        law = Mention(match.start(), match.end("number"), Kind.STATUTE, key, pin=match["pin"])
        law.closes = match.end()
        yield law


def _lower_case_codes(text: str, outline: bytes) -> Iterator[re.Match[str]]:
    shapes = _LOWER_CASE_SHAPE.finditer(outline)
    return filter(None, (_IN_LOWER_CASE.match(text, shape.start() + 2) for shape in shapes))


def _title_and_section(text: str, title: re.Match[str], sign: re.Match[str], catalog: ActCatalog) -> list[Mention]:
    """ "Title 18, Section 506" is of the United States Code, unless it may be of a state's that is named near it."""
    opens = title.start() - 1
    found = read_sections(text, opens, sign.end(), f"{int(title[1])} U.S.C.", is_plural(sign["sign"]), catalog)
    if not found:
        return []
    last = found[-1]
    if code := _OF_THE_CODE.match(text, last.end):
        last.end = last.closes = code.end()
        return found
    before = text[max(0, opens - 30) : opens].split()[-2:]
    if squash("".join(before)) in ("statescode", "uscode") or squash("".join(before[-1:])) == "usc":
        return found
    is_named = squash("".join(before[-1:])) in KINDS or _OTHER_CODE.match(text, last.end)
    near = set(re.findall(r"[A-Z][a-z]{3,}", text[max(0, opens - 400) : last.end + 200]))
    if is_named or any(word.lower() in states() for word in near):
        for mention in found:
            mention.key = (mention.key or "").replace("us:", f"{AS_WRITTEN}Title ").replace(" U.S.C.", "")
            mention.is_general = True
    return found


def _title_before(text: str, end: int) -> re.Match[str] | None:
    start = max(0, end - 700)
    last = start + len(text[start:end].rstrip())
    return _TITLE_BEFORE.search(text, last - 20, end)


def _titled(text: str, title: re.Match[str], code: str, match: re.Match[str], catalog: ActCatalog) -> list[Mention]:
    parts = match.groupdict()
    name = f"{int(title[1])} {code}" + (" app." if parts.get("appendix") else "")
    sign = parts["sign"] or ""
    if parts.get("chapter") and not sign:
        return [Mention(title.start(), match.end("chapter"), Kind.STATUTE, f"us:{name} ch. {parts['chapter_number']}")]
    return read_sections(text, title.start(), match.end(), name, is_plural(sign), catalog)


def is_a_session_law(key: str) -> bool:
    return key.startswith("us:Pub. L. ") or key.split(" ")[1:-1] == ["Stat."]


@lru_cache(maxsize=256)
def is_plural(sign: str) -> bool:
    is_doubled = len(sign) > 1 and sign[: len(sign) // 2] * 2 == sign
    return is_doubled or sign.count("§") > 1 or sign.rstrip(".").endswith(("s", "S"))


def read_sections(text: str, opens: int, start: int, title: str, plural: bool, catalog: ActCatalog) -> list[Mention]:
    """A mention for each section of `title` ("28 U.S.C.") that is listed at `start`."""
    is_regulation = title.endswith("C.F.R.")
    kind, sections = (Kind.REGULATION, CFR_SECTIONS) if is_regulation else (Kind.STATUTE, USC_SECTIONS)
    mentions: list[Mention] = []
    for section in sections.read(text, start, plural):
        collection = f"us:{title} pt." if is_regulation and "." not in section.number else f"us:{title} §"
        ends = range_ends(section.number, lambda collection=collection: catalog.numbers(collection))  # type: ignore[misc]
        for number in ends:
            pin = section.subsection if number is ends[-1] else None
            mentions.append(Mention(section.start, section.end, kind, f"{collection} {number}", pin=pin))
    if mentions:
        frame(text, mentions, opens)
    return mentions
