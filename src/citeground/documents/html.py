"""HTML, as a browser would show it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from citeground.documents import limits
from citeground.documents.decoding import decode
from citeground.documents.flow import Piece, Raised, join
from citeground.model.document import Document

_UNSHOWN = frozenset(
    {"head", "script", "style", "template", "noscript", "noframes", "iframe", "select", "textarea", "del"}
)
_PARAGRAPHS = (
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul"
)
_SEPARATORS = {**dict.fromkeys(_PARAGRAPHS.split(), "\n\n"), "td": "\t", "th": "\t", "button": " "}
_RAISING_TAGS = frozenset({"sup", "footnotemark"})
# LibreOffice and CourtListener write a note's number as a bare link, hard against the note's first word.
_NOTE_LINK = re.compile("(?:foot|end)note", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")  # "span.c3"
_NOTE_NUMBER = re.compile(r"^ ?[⁰¹²³⁴-⁹]++(?=\w)", re.MULTILINE)
_SPACED_BREAK = re.compile(r"(?<![ \t\n])[ \t]*\n[ \t\n]*")


def read(data: bytes, source: str) -> Document:
    limits.enforce(source, len(data), limits.MAX_MARKUP_BYTES, "bytes of HTML")
    page = LexborHTMLParser(decode(data, source))
    # Ukraine's court register keeps the decision, as escaped HTML, in a field that a script then shows.
    if decision := page.css_first("textarea#txtdepository"):
        page = LexborHTMLParser(decision.text())
    text = _SPACED_BREAK.sub(lambda gap: "\n" * min(gap.group().count("\n"), 2), join(list(_walk(page))))
    return Document(text=_NOTE_NUMBER.sub(r"\g<0> ", text).strip(), source=source)


def _walk(page: LexborHTMLParser) -> Iterator[Piece]:
    raising_classes = _raising_classes(page)
    # A stack, since unclosed tags nest deeper than Python may recurse.
    stack: list[tuple[LexborNode | str | None, bool, bool]] = [(page.root, False, False)]
    while stack:
        node, raised, preformatted = stack.pop()
        if node is None:
            continue
        if isinstance(node, str):
            yield node
            continue
        stack.append((node.next, raised, preformatted))
        tag = node.tag or ""
        if node.is_text_node:
            text = node.text_content or ""
            text = text.replace("\f", "\n") if preformatted else _SPACES.sub(" ", text)
            yield Raised(text) if raised else text
        elif tag == "br":
            yield "\n"
        elif node.is_element_node and tag not in _UNSHOWN:
            if separator := _SEPARATORS.get(tag):
                yield separator
                stack.append((separator, False, False))
            raised = raised or tag in _RAISING_TAGS or _is_styled_raised(node, raising_classes)
            stack.append((node.child, raised, preformatted or tag == "pre"))


def _raising_classes(page: LexborHTMLParser) -> set[str]:
    """Google Docs and Word raise text through a class in the style sheet, not with <sup>."""
    classes: set[str] = set()
    for sheet in page.css("style"):
        for rule in sheet.text().split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if _RAISING_STYLE.search(declarations):
                matches = map(_CLASS_SELECTOR.fullmatch, selectors.split(","))
                classes.update(match.group(1) for match in matches if match)
    return classes


def _is_styled_raised(node: LexborNode, raising_classes: set[str]) -> bool:
    attributes = node.attributes
    classes = (attributes.get("class") or "").split()
    if node.tag == "a" and any(map(_NOTE_LINK.search, classes)):
        return True
    return bool(_RAISING_STYLE.search(attributes.get("style") or "") or raising_classes.intersection(classes))
