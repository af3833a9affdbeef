"""Blank out what a page or a markup language puts in the middle of a sentence.

Each piece becomes as many spaces as it had characters, so every offset still points into the original.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

Span = tuple[int, int]

# Case 1:25-cv-01020-TJK   Document 57   Filed 03/31/26   Page 8 of 31
_COURT_STAMP = re.compile(
    r"""Case (?: [ ]No\.? | : )? [ \t]{1,9} \#? [0-9] [^\n\f]{0,70}? (?: Doc | ECF | ID: | Dkt )
        [^\n\f]{0,120}? (?: Filed | Page | Entered ) [^\n\f]{0,120}""",
    re.VERBOSE,
)
# - 7 -    iv    PageID #: 86    Cite as: 597 U. S. ____ (2022)
_PAGE_LABEL = re.compile(
    r"""[-–—\[(]? \s* (?: [0-9]{1,4} | [ivx]{1,6} ) \s* [-–—\])]?
      | (?: Page | Сторінка | Стор\. ) \s+ [0-9]+ (?: \s+ з \s+ [0-9]+ )?
      | (?: Page \s? )? (?: ID )? \s? \#: \s? [0-9]+
      | (?: [0-9]+ \s+ )? Cite \s as :? \s+ [0-9] .{5,60}
      | (?: FILED: \s .{5,40} \s CLERK | NYSCEF \s DOC\. ) .*""",
    re.VERBOSE,
)
_PAGE_OF_PAGES = re.compile(r"Page\s+[0-9]+\s+of\s+[0-9]+(?:\s*Page\s?ID.{0,20})?\Z")
_EDGE_LINES = 4
_LINE = re.compile(r"\S[^\n]*")
_OUTER_NUMBERS = " \t\r-–0123456789"

# A margin number; or, on a line alone, a page number ("- 7 -") or Word's hidden anchor for a footnote ("4F").
_LINE_OPENING = re.compile(
    r"""\n [ \t]*+ (?: (?P<number> [0-9]{1,2} ) (?= \s | \Z )
                     | (?: -[ ]?[0-9]{1,3}[ ]?- | [0-9]{1,3}F ) (?= [ \t]*+ \r?\n ) )""",
    re.VERBOSE,
)
_REPORTER_FOLLOWS = re.compile(r"[ \xa0](?:[A-Z][A-Za-z]{0,4}\.|[A-Z]{2,3}[0-9 ]|[А-ЯІ]{2}|ст)")
_LINE_REACH = 700
_SURE_RUN = 8

_STARS = re.compile(r"\*\**+([0-9]{1,4}(?![0-9]))?")
_PIN_BEFORE = re.compile(r"(?:\bat|[0-9],|[0-9][-–])\s*\\?\Z")
_VOLUME_BEFORE = re.compile(r"[0-9]\s+\Z")
_REPORTER_AND_PAGE = re.compile(r"\s+[A-Z][\w.'’ ]{0,25}\s[0-9]")
_CLOSING_STAR = re.compile(r"[^\n*]{0,200}(?<=\S)\*(?![*0-9]*[0-9])")
_NUMBER_FOLLOWS = re.compile(r"\s+[0-9]")

# _Iqbal_, but not the blank page of "603 U.S. __" nor ОСОБА_1.
_UNDERSCORES = re.compile(r"_(?:(?<!\w_)_?(?=[^\W_])|(?<=[^\s_]_)(?<!S\._)(?<!t\._)_?(?!\w))")
_LINK_TARGET = re.compile(r"\]\((?:https?:|/|#)[^\s()]{0,500}(?:\([^\s()]{0,100}\)[^\s()]{0,200})?\)")
_INLINE_TAG = re.compile(r"</?(?:i|b|u|em|strong|cite|br ?/?)>")
_SPACE_ENTITY = re.compile(r"&nbsp;")
_LOOKALIKES = {"\u200b": " ", "\u2060": " ", "\ufeff": " ", "\u2011": "-", "\u2010": "-"}


def blank_furniture(text: str) -> str:
    """The text itself where there is nothing to blank."""
    for character, plain in _LOOKALIKES.items():
        text = text.replace(character, plain)
    text = _blank(text, [stamp.span() for stamp in _COURT_STAMP.finditer(text) if _opens_line(text, stamp)])
    return _blank(text, [*_page_edges(text), *_line_numbers(text), *_stars(text), *_markup(text)])


def _blank(text: str, spans: list[Span]) -> str:
    if not spans:
        return text
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], " " * (end - start)]
            done = end
    pieces.append(text[done:])
    return "".join(pieces)


def _opens_line(text: str, stamp: re.Match[str]) -> bool:
    lead = text[max(0, stamp.start() - 40) : stamp.start()].replace("\f", "\n").rpartition("\n")[2].strip()
    return lead in ("", "Appellate") or lead.startswith("USCA")


def _page_edges(text: str) -> Iterator[Span]:
    """Page numbers, and the heads and feet that repeat from page to page."""
    if "\f" not in text:
        return
    repeats: defaultdict[str, list[Span]] = defaultdict(list)
    start = 0
    pages = text.split("\f")
    for number, page in enumerate(pages):
        end = start + len(page)
        head = list(islice(_LINE.finditer(text, start, end), _EDGE_LINES))
        foot = _last_lines(text, start, end)
        for edge in (head if number else [], foot if end < len(text) else []):
            has_number = False
            for line in edge:
                words = line[0].rstrip()
                # Of two bare numbers, the inner one may be a citation's page.
                is_label = _PAGE_LABEL.fullmatch(words) or (
                    _PAGE_OF_PAGES.search(words) and not _may_cite(words)
                )
                if not is_label or (has_number and words.isdigit()):
                    break
                has_number |= words.isdigit()
                yield line.span()
        for span, words in {line.span(): line[0] for line in head + foot}.items():
            repeats[" ".join(words.strip(_OUTER_NUMBERS).split())].append(span)
        start = end + 1
    for words, spans in repeats.items():
        # A repeated line with a number inside may be a citation, and is left to be read.
        if len(spans) >= min(3, max(2, len(pages))) and len(words) > 7 and not _may_cite(words):
            yield from spans


def _last_lines(text: str, start: int, end: int) -> list[re.Match[str]]:
    lines: list[re.Match[str]] = []
    page = text[start:end]
    while len(lines) < _EDGE_LINES and (page := page.rstrip()):
        cut = page.rfind("\n") + 1
        if line := _LINE.search(text, start + cut, end):
            lines.append(line)
        page = page[:cut]
    return lines


def _may_cite(line: str) -> bool:
    return bool(re.search(r"§|[0-9] [A-ZА-Я]\S*(?:[. ]|$)|^[A-Z]\.\S*$|[а-я]\.? [0-9]|\bat\b", line))


def _line_numbers(text: str) -> Iterator[Span]:
    """The margin numbers of pleading paper: lines that open with n, n + 1, n + 2."""
    runs: list[list[Span]] = []
    awaiting: dict[int, list[Span]] = {}
    for match in _LINE_OPENING.finditer("\n" + text.replace("\f", "\n")):
        if not match["number"]:
            yield match.start(), match.end() - 1
            continue
        number, span = int(match[1]), (match.start(1) - 1, match.end(1) - 1)
        run = awaiting.pop(number, None)
        if run is None or span[0] - run[-1][1] > _LINE_REACH:
            runs.append(run := [])
        run.append(span)
        awaiting[number + 1] = run
    for run in runs:
        if len(run) < 2:
            continue
        # "5 U.S.C." may open a line just after the lines that open with footnotes 3 and 4.
        volumes = [bool(_REPORTER_FOLLOWS.match(text, end)) for _, end in run]
        if 2 * sum(volumes) > len(run):
            continue
        for place, (start, end) in enumerate(run):
            is_sure = len(run) >= _SURE_RUN or 0 < place < len(run) - 1
            is_set_apart = text[end : end + 2].isspace()
            if is_sure or (not volumes[place] and (len(run) > 2 or is_set_apart)):
                yield start, end


def _stars(text: str) -> Iterator[Span]:
    """Emphasis marks and star pages ("367 *212 U.S. 643"), but not the star of a pin ("at *3")."""
    if "*" not in text:
        return
    for stars in _STARS.finditer(text):
        start, end = stars.span()
        if not stars[1]:
            yield start, end
            continue
        before = text[max(0, start - 12) : start]
        is_volume = _REPORTER_AND_PAGE.match(text, end) and not _VOLUME_BEFORE.search(before)
        if before.endswith("{{") and text.startswith("}}", end):
            yield start - 2, end + 2
        elif before.endswith("[") and text.startswith("]", end):
            yield start - 1, end + 1
        elif is_volume:
            yield start, stars.start(1)
        elif _PIN_BEFORE.search(before) and not _NUMBER_FOLLOWS.match(text, end):
            if before.endswith("\\"):
                yield start - 1, start
        else:
            yield start, stars.start(1) if _CLOSING_STAR.match(text, end) else end


def _markup(text: str) -> Iterator[Span]:
    for mark, pattern in (("_", _UNDERSCORES), ("<", _INLINE_TAG), ("&nbsp", _SPACE_ENTITY)):
        if mark in text:
            yield from (match.span() for match in pattern.finditer(text))
    if "]" in text:
        for target in _LINK_TARGET.finditer(text):
            yield target.span()
            if (bracket := text.rfind("[", max(0, target.start() - 300), target.start())) >= 0:
                yield bracket, bracket + 1
