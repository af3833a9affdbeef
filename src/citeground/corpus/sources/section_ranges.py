"""Count through a range of section numbers."""

import re

_WIDEST = 400
# 78    5.09    1701g-3
_ENDS_IN_DIGITS = re.compile(r"(.*?)([0-9]{1,9})")
# 197d    19gg
_ENDS_IN_LETTERS = re.compile(r"(.*[0-9])(([a-z])\3*)")


def between(first: str, last: str) -> list[str]:
    """Both ends, and what must lie between: "71" to "78", "5.1" to "5.9", "197" to "197d", "19aa" to "19gg"."""
    return list(dict.fromkeys([first, *_leading_up_to(first, last), last]))


def _leading_up_to(first: str, last: str) -> list[str]:
    if first == last:
        return []
    if high := _ENDS_IN_DIGITS.fullmatch(last):
        stem, end = high[1], int(high[2])
        if low := re.fullmatch(rf"{re.escape(stem)}([0-9]{{1,9}})([a-z].*)?", first):
            start, width = int(low[1]) + 1, len(low[1]) if low[1].startswith("0") else 0
            return [f"{stem}{number:0{width}}" for number in range(start, end)] if end - start < _WIDEST - 1 else []
        if stem == f"{first}-" and end < _WIDEST:
            return [f"{stem}{number}" for number in range(1, end)]
    elif high := _ENDS_IN_LETTERS.fullmatch(last):
        stem, repeats = high[1], len(high[2])
        low = _ENDS_IN_LETTERS.fullmatch(first)
        if low and low[1] == stem and len(low[2]) == repeats:
            return [stem + chr(letter) * repeats for letter in range(ord(low[3]) + 1, ord(high[3]))]
        if repeats == 1 and not (low and low[1] == stem):
            return [*between(first, stem), *(stem + chr(letter) for letter in range(ord("a"), ord(high[3])))]
    return []
