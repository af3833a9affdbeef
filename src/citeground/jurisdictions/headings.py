"""The lines at the top of a document, where a caption names the court."""

import re

_LONGEST_LINE = 400
# A pleading's line numbers, Markdown, and the rules and boxes of a caption
_MARGIN = re.compile(r"^[\s#*_|>=-]*(?:[0-9]{1,2}(?:\s+|$))?[\s#*_|>=-]*")
_PROSE_WORD = re.compile(r"(?<![\w@./-])[a-z]{2,}(?![\w@/-])")
_PROSE_FROM_WORDS = 8


def heading_lines(head: str) -> tuple[list[str], int]:
    """The lines that are not English prose, without their margins; and how many stand above all prose."""
    lines: list[str] = []
    above_prose = None
    for written in head.splitlines():
        line = _MARGIN.sub("", " ".join(written.split())[:_LONGEST_LINE]).rstrip(" *_|=-")
        if len(_PROSE_WORD.findall(line)) >= _PROSE_FROM_WORDS:
            above_prose = len(lines) if above_prose is None else above_prose
        elif line:
            lines.append(line.replace("’", "'"))
    return lines, len(lines) if above_prose is None else above_prose
