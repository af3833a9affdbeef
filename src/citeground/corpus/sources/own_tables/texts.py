"""Read the texts of a row, and the page starts marked in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeground.corpus.sources.own_tables.vocabulary import meaning
from citeground.documents.tables.row import BadRow, Row, as_words
from citeground.model.authority import TextKind

Pages = tuple[tuple[int, str], ...]

# {{*444}}    {{*Page 444}}    {{*444A}}
_MARK = re.compile(r"\{\{\*(?:Page )?([0-9][0-9A-Za-z-]{0,9})\}\}")
_MARK_THAT_BREAKS_A_SENTENCE = re.compile(r"\n(\{\{\*[^{}\n]{1,20}\}\})\n(?=[a-z])")
_NOTES = re.compile(r"^(?:foot)?notes:?$", re.IGNORECASE | re.MULTILINE)


class Wording(NamedTuple):
    kind: TextKind
    author: str | None
    body: str
    pages: Pages


def wordings(row: Row) -> Iterator[Wording]:
    for text in row.values("text"):
        yield Wording(TextKind.OPINION, None, *paginated(text))
    for opinion in row.raw("opinions"):
        if not isinstance(opinion, dict) or "text" not in opinion:
            raise BadRow('"opinions" must be a list of objects, each with a "text"')
        text, kind, author = (as_words(opinion.get(name) or "", name) for name in ("text", "type", "author"))
        if text:
            known = meaning("opinions", kind.lstrip("0123456789")) or TextKind.OPINION
            yield Wording(TextKind(known), author or None, *paginated(text))


def without_page_marks(marked: str) -> str:
    return _MARK.sub("", marked)


def paginated(marked: str) -> tuple[str, Pages]:
    """The text without its marks, and where each page starts in it."""
    lines = "\n".join(filter(None, (" ".join(line.split()) for line in marked.splitlines())))
    pieces = _MARK.split(_MARK_THAT_BREAKS_A_SENTENCE.sub(r" \1 ", lines))
    kept, length, starts = pieces[:1], len(pieces[0]), {}
    for page, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        starts[length] = page
        before = kept[-1][-1:] or "\n"
        if words := piece.lstrip({"\n": " \n", " ": " "}.get(before, "")):
            kept.append(words)
            length += len(words)
    body = "".join(kept).rstrip()
    if starts:
        starts |= dict.fromkeys(footnote_starts(body, max(starts)), "")
    return body, tuple(sorted(start for start in starts.items() if start[0] < len(body)))


def footnote_starts(body: str, last_mark: int) -> list[int]:
    """Footnotes follow the body. With no heading over them, any paragraph after the last mark may be one."""
    headings = [heading.start() for heading in _NOTES.finditer(body)]
    next_paragraph = body.find("\n", last_mark) + 1
    return headings if max(headings, default=-1) >= last_mark or not next_paragraph else [*headings, next_paragraph]
