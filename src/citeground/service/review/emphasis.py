"""The two kinds of Markdown that models write in prose: headings and emphasis. Only their signs are ever hidden."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeground.model.document import Document

_HEADING = re.compile(r"(?m)^(#{1,6} +)(\S.*)")
# Not "at *4", which is a star page, nor "* * *", which is an omission.
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3})(?=[^\s*\d]|(?<=\*\*)\d)((?:(?!\n\s*\n)[^*]){1,400}?)(?<=\S)\1(?![\w*])")
# Each span is an element of a page, and a run in Word. Past this many, the signs are shown as they are.
_MOST_SIGNS = 30_000
_STYLES = {1: ("italic",), 2: ("bold",), 3: ("italic", "bold")}


class Styled(NamedTuple):
    """The words are from `first` to `last`. The rest, from `start` to `end`, is their signs."""

    start: int
    first: int
    last: int
    end: int
    styles: tuple[str, ...]


def styled_in(document: Document) -> Iterator[Styled]:
    """A PDF has no Markdown."""
    if not document.page_starts and sum(map(document.text.count, "*#")) <= _MOST_SIGNS:
        for found in _HEADING.finditer(document.text):
            yield Styled(found.start(), *found.span(2), found.end(), ("heading",))
        for found in _EMPHASIS.finditer(document.text):
            yield Styled(found.start(), *found.span(2), found.end(), _STYLES[len(found[1])])
