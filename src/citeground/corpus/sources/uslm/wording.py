"""The words of a section, one paragraph to a line."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

EDITORIAL = frozenset({"note", "notes", "footnote", "sourceCredit"})
_INLINE = frozenset(
    {"a", "b", "date", "del", "i", "inline", "ins", "quotedContent", "quotedText", "ref", "shortTitle", "span"}
    | {"sub", "sup", "term"}
)
_CELLS = frozenset({"br", "column", "designator", "label", "target", "td", "th"})
# XML cannot hold these characters, so no text does.
_BREAK, _AFTER_LABEL = "\x00", "\x01"


def wording(element: Element) -> str:
    """A label stays with the words that it opens, as in print: "(d)(1) The Secretary"."""
    lines, labels = [], ""
    for piece in "".join(_pieces(element)).split(_BREAK):
        line = " ".join(piece.removesuffix(_AFTER_LABEL).split()).replace(_AFTER_LABEL, "")
        if piece.endswith(_AFTER_LABEL):
            labels += line
        elif line:
            lines.append(f"{labels} {line}".lstrip())
            labels = ""
    return "\n".join([*lines, labels]).strip()


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _INLINE:
            yield from () if "footnoteRef" in child.get("class", "") else _pieces(child)
        elif child.tag not in EDITORIAL:
            edge = " " if child.tag in _CELLS else _BREAK
            yield edge
            yield from _pieces(child)
            yield _AFTER_LABEL + edge if child.tag == "num" else edge
        yield child.tail or ""
