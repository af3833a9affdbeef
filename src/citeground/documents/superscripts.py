"""Keeps a raised number apart from the number before it: article 111¹ is not article 1111."""

import re

_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARK = re.compile(r"\s*\d{1,4}(?:[-–,] ?\d{1,4})*")  # "1", "12, 13"
_LONGEST_MARK = 12


def superscript(raised: str) -> str:
    """Write the number that opens a stretch of raised text in Unicode superscripts.

    A long stretch is text that was raised by mistake, and its citations must stay legible.
    """
    mark = _MARK.match(raised)
    if not mark or len(raised.strip()) > _LONGEST_MARK:
        return raised
    return mark.group().translate(_RAISED_DIGITS) + raised[mark.end() :]
