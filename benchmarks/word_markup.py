"""Reads a marked Word file without the product's own code, to tell what was changed in it."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
AUTHOR = "citeground"
NOTES_MARK = "a note's mark"
_MARKS = {f"{W}commentRangeStart", f"{W}commentRangeEnd", f"{W}commentReference"}
_REVISIONS = {f"{W}ins", f"{W}moveTo", f"{W}rPrChange"}


def parts_of(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def our_comments(data: bytes) -> dict[str | None, str]:
    root = ElementTree.fromstring(parts_of(data).get("word/comments.xml", "<none/>"))
    ours = (each for each in root if each.get(f"{W}author") == AUTHOR)
    return {each.get(f"{W}id"): "\n".join("".join(line.itertext()) for line in each) for each in ours}


def changed_parts(original: bytes, marked: bytes) -> list[str]:
    """Those that differ from the original's once our changes are rejected and our comments deleted."""
    before, after, ours = parts_of(original), parts_of(marked), set(our_comments(marked))

    links = ElementTree.fromstring(after.get("word/comments.xml", "<none/>")).iterfind(f"*[@{W}author='{AUTHOR}']")
    our_links = {value for each in links for link in each.iter(f"{W}hyperlink") for value in link.attrib.values()}

    def is_same(name: str) -> bool:
        removed = ours | our_links if name.endswith("/comments.xml.rels") else ours
        if before[name] == after.get(name) or name not in after:
            return name in after
        old, new = (list(_atoms(ElementTree.fromstring(parts[name]), removed, ())) for parts in (before, after))
        return old == new

    added = [name for name in after if name not in before and "/comments.xml" not in name]
    return [name for name in before if not is_same(name)] + added


def _atoms(element: Element, ours: set[str | None], around: tuple[object, ...]) -> Iterator[object]:
    """Each character and element, with its run's formatting and the insertion that it lies in."""
    tag, is_ours = element.tag, element.get(f"{W}author") == AUTHOR
    names_the_comments = (element.get("PartName") or element.get("Target") or "").endswith("comments.xml")
    is_their_link = element.get("Id") in ours
    if (
        is_their_link
        or (is_ours and tag != f"{W}del")
        or (tag in _MARKS and element.get(f"{W}id") in ours)
        or names_the_comments
    ):
        return
    attributes = sorted(item for item in element.items() if tag not in _REVISIONS or item[0] != f"{W}id")
    if tag in (f"{W}t", f"{W}delText"):
        yield from ((character, around) for character in element.text or "")
    elif is_ours or tag == f"{W}r" or (tag in (f"{W}ins", f"{W}moveTo") and len(element)):
        properties = [list(_atoms(each, ours, ())) for each in element.iterfind(f"{W}rPr")]
        inside = around if is_ours else (*around, tag, attributes, properties)
        yield from (atom for child in element if child.tag != f"{W}rPr" for atom in _atoms(child, ours, inside))
    else:
        yield tag, attributes, (element.text or "").strip(), around
        yield from (atom for child in element for atom in _atoms(child, ours, around))
        yield "end"


def spanned(data: bytes) -> dict[str | None, str]:
    """The letters and digits that each of our comments spans, as they were before our changes."""
    spans = dict.fromkeys(our_comments(data), "")
    for name, content in parts_of(data).items():
        if not name.endswith(".xml") or b"commentRangeStart" not in content:
            continue
        root, opened = ElementTree.fromstring(content), set()
        changes = [each for each in root.iter() if each.tag in (f"{W}ins", f"{W}del", f"{W}moveFrom")]
        unshown = (each for each in changes if (each.tag == f"{W}ins") == (each.get(f"{W}author") == AUTHOR))
        skipped = {inner for each in unshown for inner in each.iter()}
        for element in root.iter():
            if element.tag in (f"{W}commentRangeStart", f"{W}commentRangeEnd"):
                opened ^= {element.get(f"{W}id")} & spans.keys()
            elif element.tag in (f"{W}t", f"{W}delText") and element not in skipped:
                for number in opened:
                    spans[number] += letters(element.text or "")
            elif element.tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
                spans |= {number: NOTES_MARK for number in opened if not spans[number]}
    return spans


def letters(text: str) -> str:
    """Without a note's raised mark, which is no text of the file's."""
    return "".join(each for each in text if each.isalpha() or each.isdecimal())
