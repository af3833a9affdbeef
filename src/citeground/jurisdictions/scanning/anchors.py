"""Run a pattern only where a literal occurs. `str.find` is several times faster than a pattern's own search."""

import re
from collections.abc import Iterator


def matches_at(literal: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The same as `pattern.finditer(text)`, for a pattern that starts with `literal`."""
    position = text.find(literal)
    while position >= 0:
        if match := pattern.match(text, position):
            yield match
        position = text.find(literal, match.end() if match else position + 1)
