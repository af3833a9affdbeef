"""The lines at the top of a document, where a caption names the court."""

import re

_LONGEST_HEAD = 5000
_LONGEST_LINE = 400
# A pleading's line numbers, Markdown, and the rules and boxes of a caption
_MARGIN = re.compile(r"^[\s#*_|>=-]*(?:[0-9]{1,2}(?:\s+|$))?[\s#*_|>=-]*")
_PROSE_WORD = re.compile(r"(?<![\w@./-])[a-z]{2,}(?![\w@/-])")
_PROSE_FROM_WORDS = 8


def head_of(text: str) -> str:
    return text[:_LONGEST_HEAD]


def heading_lines(head: str) -> list[str]:
    """Those before the first line of English prose, without their margins."""
    lines = []
    for written in head.splitlines():
        line = _MARGIN.sub("", " ".join(written.split())[:_LONGEST_LINE]).rstrip(" *_|=-")
        if len(_PROSE_WORD.findall(line)) >= _PROSE_FROM_WORDS:
            break
        if line:
            lines.append(line.replace("’", "'"))
    return lines
