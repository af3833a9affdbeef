"""Read the margins of a court reporter's transcript: its page numbers, its clock and the dots that pad its lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from citeground.corpus.supplied.layout import Span, overwritten

_TIME = r"[0-9]{1,2} : [0-9]{2} (?: : [0-9]{2} )? (?: [ ]? [AaPp] [Mm] )?"
_LINE_START = r"(?<! [^\n\f] ) [ \t]*+"
_NUMBERED_LINE = re.compile(
    rf"""{_LINE_START} (?: (?P<before> {_TIME} ) [ \t]++ )?
         (?: (?P<page> 0[0-9]{{3,4}} ) : )?                      # 00012:01
         (?P<line> [0-9]{{1,2}} ) (?! \S ) (?P<words> [^\n\f]*+ )""",
    re.VERBOSE,
)
_LAST_WORD_IS_A_TIME = re.compile(rf"(?<= \s ) {_TIME} (?= \s*+ \Z )", re.VERBOSE)
_A_SPEAKER = re.compile(r"\s*+(?:Q[.:\s]|THE (?:COURT|WITNESS):)")
_LONGEST_TIME = 40
# Some reporters stamp only every fifth line.
_FEWEST_TIMES, _MOST_LINES_TO_A_TIME = 5, 6
_LABELLED_PAGE = re.compile(rf"{_LINE_START} (?i: page ) [ \t]++ ([0-9]{{1,5}}) [ \t]*+ (?! [^\n\f] )", re.VERBOSE)
# "0012" at the left, or "12" at the right
_BARE_PAGE = re.compile(
    r"(?<! [^\n\f] ) (?: [ \t]*+ (?= 0[0-9]{3} ) | [ ]{20,}+ ) ([0-9]{1,5}) [ \t]*+ (?! [^\n\f] )", re.VERBOSE
)
_FIRST_LINE = re.compile(r"\s*+0?1(?!\S)")


class PageMark(NamedTuple):
    start: int
    end: int
    number: int


def read_margins(text: str) -> tuple[str, list[PageMark]]:
    """The text without its clock and its padding, with every offset kept; and the page numbers that stand in it."""
    text = text.replace("·", " ")
    lines = list(_NUMBERED_LINE.finditer(text))
    joined = [PageMark(line.start("page"), line.start("line"), int(line["page"])) for line in lines if line["page"]]
    text = overwritten(text, [*_clock(text, lines), *((start, end) for start, end, _ in joined)], " ")
    return text, joined or _marks(_LABELLED_PAGE, text) or _heading_numbers(text)


def _clock(text: str, lines: Sequence[re.Match[str]]) -> list[Span]:
    """A witness too may end a line with the time of day, and so may every line of a log."""
    if not any(_A_SPEAKER.match(line["words"]) for line in lines):
        return []
    left = [line.span("before") for line in lines if line["before"]]
    ends = ((max(line.start("words"), line.end() - _LONGEST_TIME), line.end()) for line in lines)
    right = [time.span() for end in ends if (time := _LAST_WORD_IS_A_TIME.search(text, *end))]
    fewest = max(_FEWEST_TIMES, len(lines) / _MOST_LINES_TO_A_TIME)
    return next((times for times in (left, right) if len(times) >= fewest), [])


def _marks(pattern: re.Pattern[str], text: str) -> list[PageMark]:
    return [PageMark(*found.span(), int(found[1])) for found in pattern.finditer(text)]


def _heading_numbers(text: str) -> list[PageMark]:
    """None if they may stand at the feet of their pages, where no first line follows the last."""
    marks = _marks(_BARE_PAGE, text)
    heading = [mark for mark in marks if _FIRST_LINE.match(text, mark.end)]
    if not heading:
        return []
    opens_the_file = not _NUMBERED_LINE.search(text, 0, heading[0].start)
    return heading if opens_the_file or heading[-1] == marks[-1] else []
