"""Blank out what a page or a markup language puts in the middle of a sentence.

Each piece becomes as many spaces as it had characters, so every offset still points into the original.
"""

import re
import unicodedata
from collections.abc import Iterator

from citeground.jurisdictions.scanning.anchors import matches_at
from citeground.jurisdictions.scanning.escapes import unescape_in_place
from citeground.jurisdictions.scanning.lost_signs import mend_signs
from citeground.jurisdictions.scanning.page_edges import Span, court_stamps, page_edges

# A margin number; or, on a line alone, a page number ("- 7 -") or Word's hidden anchor for a footnote ("4F").
_LINE_OPENING = re.compile(
    r"""\n [ \t]*+ (?= [-0-9] ) (?: (?P<number> [0-9]{1,2} ) (?= \s | \Z )
                     | (?: -[ ]?[0-9]{1,3}[ ]?- | [0-9]{1,3}F ) (?= [ \t]*+ \r?\n ) )""",
    re.VERBOSE,
)
_REPORTER_FOLLOWS = re.compile(r"[ \xa0](?:[A-Z][A-Za-z]{0,4}\.|[A-Z]{2,3}[0-9 ]|[А-ЯІ]{2}|ст)")
_WORDS_FOLLOW = re.compile(r"[ \xa0]+\S")
_LINE_REACH = 700
_SURE_RUN = 8
_WIDEST_STEP = 40

_STARS = re.compile(r"\*\**+([0-9]{1,4}(?![0-9]))?")
_PIN_BEFORE = re.compile(r"(?:\bat|[0-9],|[0-9][-–])\s*\Z")
_VOLUME_BEFORE = re.compile(r"[0-9]\s+\Z")
_REPORTER_AND_PAGE = re.compile(r"\s+[A-Z][\w.'’ ]{0,25}\s[0-9]")
_CLOSING_STAR = re.compile(r"[^\n*]{0,200}(?<=\S)\*(?![*0-9]*[0-9])")
_NUMBER_FOLLOWS = re.compile(r"\s+[0-9]")

# _Iqbal_, but not the blank page of "603 U.S. __" nor ОСОБА_1. The rest of a ruled line is passed over at once.
_UNDERSCORES = re.compile(r"_(?:(?<!\w_)_?(?=[^\W_])|(?<=[^\s_]_)(?<!S\._)(?<!t\._)_?(?!\w)|(?P<ruled>_++))")
_LINK_TARGET = re.compile(r"\]\((?:https?:|/|#)[^\s()]{0,500}(?:\([^\s()]{0,100}\)[^\s()]{0,200})?\)")
# `347 U.S. 483`, but not the apostrophe of "об`єкт".
_BACKTICK = re.compile(r"`(?:(?<!\w`)|(?!\w))")
_INLINE_TAG = re.compile(r"</?(?:i|b|u|em|strong|cite|br ?/?)>")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,24}m")  # A terminal's, in an answer that was piped or logged.
_MARKUP = {"_": _UNDERSCORES, "`": _BACKTICK, "<": _INLINE_TAG, "\x1b": _COLOUR_CODE}
# macOS writes й as и and a breve, and likewise ї, é and ñ.
_ACCENTS = "\u0301\u0303\u0306\u0308"
_DECOMPOSED_WORD = re.compile(rf"(?<!\S)[^\s{_ACCENTS}]{{1,60}}+[{_ACCENTS}]\S{{0,60}}")
_LOOKALIKES = {"\u200b": " ", "\u2060": " ", "\ufeff": " ", "\u2011": "-", "\u2010": "-"}


def blank_furniture(text: str, *, is_unescaped: bool = False) -> str:
    """The text itself where there is nothing to blank."""
    text = mend_signs(text if is_unescaped else unescape_in_place(text))
    for character, plain in _LOOKALIKES.items():
        if character in text:
            text = text.replace(character, plain)
    if any(map(text.__contains__, _ACCENTS)):
        text = _DECOMPOSED_WORD.sub(_composed, text)
    text = _blank(text, list(court_stamps(text)))
    numbers = list(_line_numbers(text))
    # A column of margin numbers may come last on its page, and would then hide the page's foot.
    edges = page_edges(_blank(text, _columns(text, numbers))) if "\f" in text else ()
    return _blank(text, [*edges, *numbers, *_stars(text), *_markup(text)])


def _columns(text: str, numbers: list[Span]) -> list[Span]:
    """The margin numbers that stand in a column of their own, with no words among them."""
    columns: list[list[Span]] = []
    for start, end in numbers:
        last = columns[-1][-1][1] if columns else 0
        if not columns or not 0 < start - last < _WIDEST_STEP or not text[last:start].isspace():
            columns.append([])
        columns[-1].append((start, end))
    return [span for column in columns if len(column) >= _SURE_RUN for span in column]


def _composed(word: re.Match[str]) -> str:
    """Padded in front, since such a word ends a citation far more often than it opens one."""
    composed = unicodedata.normalize("NFC", word[0])
    return composed.rjust(len(word[0])) if len(composed) <= len(word[0]) else word[0]


def _blank(text: str, spans: list[Span]) -> str:
    if not spans:
        return text
    pieces, done = list[str](), 0
    for start, end in sorted(spans):
        if end > done:
            pieces += (text[done:start], " " * (end - start)) if start > done else (" " * (end - done),)
            done = end
    pieces.append(text[done:])
    return "".join(pieces)


def _line_numbers(text: str) -> Iterator[Span]:
    """The margin numbers of pleading paper: lines that open with n, n + 1, n + 2."""
    runs: list[list[Span]] = []
    awaiting: dict[int, list[Span]] = {}
    for match in _LINE_OPENING.finditer("\n" + text.replace("\f", "\n")):
        start, end = match.span(1)
        if start < 0:
            yield match.start(), match.end() - 1
            continue
        number, span = int(match[1]), (start - 1, end - 1)
        run = awaiting.pop(number, None)
        if run is None or span[0] - run[-1][1] > _LINE_REACH or _has_ended(run, text, span):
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


def _has_ended(run: list[Span], text: str, number: Span) -> bool:
    """After margin numbers 1 to 28, the "29" that opens the next page or the page's text is a volume or a page."""
    if len(run) < _SURE_RUN:
        return False
    gap = text[run[-1][1] : number[0]]
    if "\f" in gap:
        return True
    is_a_column = gap.isspace() and text[run[-_SURE_RUN][0] : run[-1][1]].replace("\r", "").replace("\n", "").isdigit()
    return is_a_column and bool(_WORDS_FOLLOW.match(text, number[1]))


def _stars(text: str) -> Iterator[Span]:
    """Emphasis marks and star pages ("367 *212 U.S. 643"), but not the star of a pin ("at *3")."""
    for stars in matches_at("*", _STARS, text):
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
            continue
        else:
            yield start, stars.start(1) if _CLOSING_STAR.match(text, end) else end


def _markup(text: str) -> Iterator[Span]:
    for mark, pattern in _MARKUP.items():
        if mark in text:
            yield from (match.span() for match in matches_at(mark, pattern, text) if not match.lastgroup)
    for target in matches_at("]", _LINK_TARGET, text):
        yield target.span()
        if (bracket := text.rfind("[", max(0, target.start() - 300), target.start())) >= 0:
            yield bracket, bracket + 1
