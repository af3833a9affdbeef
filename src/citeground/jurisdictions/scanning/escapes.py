r"""Markdown's backslashes and HTML's entities, as in `347 U\.S\. 483` and `&sect;`, which a reader never sees."""

import html
import re
from bisect import bisect_left
from dataclasses import dataclass

from citeground.jurisdictions.scanning.anchors import matches_at

# Text that was kept in JSON on its way has each backslash twice, and text that was escaped twice has "&amp;sect;".
_BACKSLASH = re.compile(r"\\{1,2}(?P<sign>[!-/:-@\[\]-`{-~§¶\r\n])")
_ENTITY = re.compile(r"&(?:amp;)?(?P<name>[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_ESCAPED_WORD = re.compile(r"(?<!\S)[^\s\\&]{0,200}+[\\&]\S{0,200}")


@dataclass(frozen=True, slots=True)
class Unescaped:
    """A text as it is shown, and the way back to where each character was written."""

    text: str
    places: list[int]
    """Where each character that was escaped now is."""
    shifts: list[int]
    """How many characters were dropped before the first of those, before the second, and so on to the end."""

    def written_at(self, offset: int) -> int:
        return offset + self.shifts[bisect_left(self.places, offset)]


def unescape(written: str) -> Unescaped:
    escapes = [(*match.span(), match["sign"]) for match in matches_at("\\", _BACKSLASH, written)]
    escapes += ((*match.span(), html.unescape(f"&{match['name']};")) for match in matches_at("&", _ENTITY, written))
    pieces, places, shifts, done = [], [], [0], 0
    for start, end, character in sorted(escapes):
        if start >= done and len(character) == 1:
            pieces += [written[done:start], character]
            places.append(start - shifts[-1])
            shifts.append(shifts[-1] + end - start - 1)
            done = end
    return Unescaped("".join([*pieces, written[done:]]) if pieces else written, places, shifts)


def unescape_in_place(written: str) -> str:
    """Each word is padded in front to its old length, so that it ends where it did."""
    if unescape(written).text is written:
        return written
    return _ESCAPED_WORD.sub(lambda word: unescape(word[0]).text.rjust(len(word[0])), written)
