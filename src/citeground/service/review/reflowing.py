"""Join the lines that were only broken to fit a page."""

import re
from bisect import bisect
from itertools import accumulate, pairwise

from citeground.jurisdictions.scanning.page_edges import court_stamps

_NARROWEST, _WIDEST = 45, 135
# "# Head", "- point", "| cell", "2. Next", "(a) Next", "II. Next"
_OPENS_A_LINE = re.compile(r"[#|>•–-]|[*+] |\(?(?:[0-9]{1,2}|[a-zа-я]|[IVX]+|[A-H])[.)]\s|\*\*")
_LINE_NUMBER = re.compile(r"[0-9]{1,2}(?:\s|$)")
_CAPITALS = re.compile("[A-ZА-Я]{4}")
_ENDS_A_SENTENCE = re.compile(r"[.:;?!][\"”’»)*0-9]*$")


def reflowed(text: str) -> str:
    """Every offset is kept. A text whose lines are its paragraphs is left as it is."""
    lines = text.split("\n")
    lengths = sorted(len(line) for line in lines if len(line) >= _NARROWEST)
    if not lengths or (width := lengths[len(lengths) * 4 // 5]) > _WIDEST:
        return text
    characters = list(text)
    stamps = sorted(edge for span in court_stamps(text) for edge in span)
    for end, (line, following) in zip(accumulate(len(each) + 1 for each in lines), pairwise(lines), strict=False):
        has_a_stamp = bisect(stamps, end - len(line) - 1) < bisect(stamps, end + len(following))
        if not has_a_stamp and _runs_on(line.strip(), following.strip(), width):
            characters[end - 1] = " "
    return "".join(characters)


def _runs_on(line: str, following: str, width: int) -> bool:
    if not following or len(line) < 0.6 * width or line.startswith(("#", "|")) or _OPENS_A_LINE.match(following):
        return False
    if _LINE_NUMBER.match(following) and (_LINE_NUMBER.match(line) or following.isdecimal()):
        return False
    is_a_heading = following.isupper() and _CAPITALS.search(following)
    is_full = len(line) + len(following.split()[0]) >= 0.95 * width
    return following[0].islower() or (not is_a_heading and (is_full or not _ENDS_A_SENTENCE.search(line)))
