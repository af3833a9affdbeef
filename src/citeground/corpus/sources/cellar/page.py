"""Read an act from its web page. Those from before 2004 have no Formex."""

import re

from selectolax.lexbor import LexborHTMLParser

from citeground.corpus.sources.cellar.edition import Edition, article_number
from citeground.documents.limits import MAX_MARKUP_BYTES
from citeground.model.keys import leading_number

_LINE_BREAK = "\u2029"
_MARK_OF_A_CHANGE = re.compile(r"[▼►][A-Z][0-9]*|◄|—{3,}")  # ▼M1
_END = re.compile(r"Done at |ANNEX\b|This (?:Regulation|Decision) shall be binding in its entirety")
_DIVISION = re.compile(r"(?:PART|TITLE|CHAPTER|SECTION|Section) [0-9IVX]+\b")
_MOST_DELETED_IN_A_ROW = 10


def read_page(data: bytes) -> Edition:
    """Raises ValueError for a page that is no act, such as a notice of an outage."""
    if len(data) > MAX_MARKUP_BYTES:
        raise ValueError("too much HTML")
    page = LexborHTMLParser(data.decode(errors="replace"))
    lines = _lines(page)
    edition = Edition(is_marked_up=False)
    articles: dict[str, list[str]] = {}
    current: list[str] = []
    last, has_ended = 0, False
    for line in lines:
        number = article_number(line)
        # One that is out of turn, or opens a quotation, is being inserted into another act.
        is_in_turn = 0 <= (leading_number(number or "") or 0) - last <= _MOST_DELETED_IN_A_ROW
        if number and is_in_turn and line[0].isalpha() and number not in articles and not has_ended:
            current, last = articles.setdefault(number, []), leading_number(number) or 0
        elif articles and _END.match(line):
            current, has_ended = [], True
        elif _DIVISION.match(line):
            current = []
        else:
            current.append(line)
            edition.others.update([number] if number else [])
    if not (articles or page.css_first("#TexteOnly") or any(map(_END.match, lines))):
        raise ValueError("not an act")
    edition.articles = {number: "\n".join(words) for number, words in articles.items() if words}
    return edition


def _lines(page: LexborHTMLParser) -> list[str]:
    page.strip_tags(["head", "script", "style"])
    for block in page.css("p, div, br"):
        block.insert_before(_LINE_BREAK)
        block.insert_after(_LINE_BREAK)
    text = _MARK_OF_A_CHANGE.sub("", page.text() or "")
    return list(filter(None, (" ".join(line.split()) for line in text.split(_LINE_BREAK))))
