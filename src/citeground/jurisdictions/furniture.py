"""Blank out what a page or a markup language puts in the middle of a sentence.

Each piece becomes as many spaces as it had characters, so every offset still points into the original.
"""

import re
from collections.abc import Iterator

from citeground.jurisdictions.anchors import matches_at
from citeground.jurisdictions.page_edges import Span, court_stamps, page_edges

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
    text = _blank(text, list(court_stamps(text)))
    return _blank(text, [*page_edges(text), *_line_numbers(text), *_stars(text), *_markup(text)])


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
    for target in matches_at("]", _LINK_TARGET, text):
        yield target.span()
        if (bracket := text.rfind("[", max(0, target.start() - 300), target.start())) >= 0:
            yield bracket, bracket + 1
