"""HTML, as a browser would show it."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator

from charset_normalizer.utils import any_specified_encoding
from selectolax.lexbor import LexborHTMLParser, LexborNode

from citeground.documents import limits
from citeground.documents.decoding import decode
from citeground.documents.flow import NARROWEST_PICTURE_OF_TEXT, Picture, Piece, Raised, join, recognise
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
# Word's hidden text and the marks of its comments. Other pages hide what a click then shows, so "display: none" is
# not enough.
_UNSHOWN_BY_WORD = re.compile(r"mso-hide:\s*all|\bmsocom(?:anchor|off)\b", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")  # "span.c3"
_NOTE_NUMBER = re.compile(r"^ ?[⁰¹²³⁴-⁹]++(?=\w)", re.MULTILINE)
_SPACED_BREAK = re.compile(r"(?<![ \t\n])[ \t]*\n[ \t\n]*")
_WIDTH = re.compile(r"(?<![\w-])width\s*:\s*([0-9]{1,6}(?:\.[0-9]+)?)\s*(in|pt|cm|%|)", re.IGNORECASE)
_UNITS_IN_AN_INCH = {"in": 1, "pt": 72, "cm": 2.54, "": 96, "%": 100 / 6.5}
_ICON = re.compile(r"\.(?:svg|ico|gif)(?:[?#]|\Z)|\Adata:image/svg|\A(?!data:).*(?:logo|icon|seal)", re.IGNORECASE)
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")
_PRINT = "The page links to a picture that is not in the file, so print it to PDF from a browser and check that."


def read(data: bytes, source: str, charset: str | None = None) -> Document:
    limits.enforce(source, len(data), limits.MAX_MARKUP_BYTES, "bytes of HTML")
    declared = charset or any_specified_encoding(data)
    # A page whose declaration could be read as ASCII is not in UTF-16, whatever it says.
    is_false = not charset and declared and declared.startswith("utf")
    return read_page(decode(data, source, None if is_false else declared), source)


def read_page(markup: str, source: str, embed: Callable[[str], str] | None = None) -> Document:
    """`embed` gives, for a picture's address, the address to read it from."""
    page = LexborHTMLParser(markup)
    if embed:
        for image in page.css("img[src]"):
            image.attrs["src"] = embed(image.attributes["src"] or "")
    # Ukraine's court register keeps the decision, as escaped HTML, in a field that a script then shows.
    if decision := page.css_first("textarea#txtdepository"):
        page = LexborHTMLParser(decision.text())
    pieces = list(_walk(page))
    pictures = [piece for piece in pieces if isinstance(piece, Picture)]
    embedded = [picture for picture in pictures if picture.data]
    advice = recognise(embedded) or (_PRINT if len(embedded) < len(pictures) else "")
    text = _SPACED_BREAK.sub(lambda gap: "\n" * min(gap.group().count("\n"), 2), join(pieces))
    text = _NOTE_NUMBER.sub(r"\g<0> ", text).strip()
    return Document(
        text=text,
        source=source,
        has_own_lines=False,
        unreadable_pages=(1,) if advice and not text else (),
        unreadable_advice=advice,
        ocr_pages=(1,) if any(picture.text for picture in pictures) else (),
    )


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
        elif tag == "img":
            yield from _picture(node)
        elif node.is_element_node and tag not in _UNSHOWN and not _is_unshown_by_word(node):
            if separator := _SEPARATORS.get(tag):
                yield separator
                stack.append((separator, False, False))
            raised = raised or tag in _RAISING_TAGS or _is_styled_raised(node, raising_classes)
            stack.append((node.child, raised, preformatted or tag == "pre"))


def _is_unshown_by_word(node: LexborNode) -> bool:
    attributes = node.attributes
    return bool(attributes and _UNSHOWN_BY_WORD.search(f"{attributes.get('style')} {attributes.get('class')}"))


def _picture(node: LexborNode) -> Iterator[Picture]:
    """Nothing for an icon or a seal. A linked picture has no data, since no link is ever followed."""
    attributes = node.attributes
    address = attributes.get("src") or ""
    width = _WIDTH.search(f"{attributes.get('style')}; width: {attributes.get('width')}")
    inches = float(width[1]) / _UNITS_IN_AN_INCH[width[2].lower()] if width else None
    if not address or (_ICON.search(address) if inches is None else inches < NARROWEST_PICTURE_OF_TEXT):
        return
    digits = _NOT_BASE64.sub("", address.partition(";base64,")[2])
    # One digit left over holds no byte.
    yield Picture(b64decode(digits[: len(digits) - (len(digits) % 4 == 1)] + "=="))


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
