"""Parse a publisher's XML, which is not to be trusted."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from citeground.documents.limits import MAX_MARKUP_BYTES


def parse_xml(data: bytes) -> Element:
    """The tree, with its processing instructions and without namespaces. Raises ValueError for anything else."""
    if len(data) > MAX_MARKUP_BYTES:
        raise ValueError("too much XML")
    builder = TreeBuilder(insert_pis=True)
    parser = expat.ParserCreate(namespace_separator="}")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag.rpartition("}")[2], attributes)
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition("}")[2])
    parser.CharacterDataHandler = builder.data
    parser.ProcessingInstructionHandler = builder.pi
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise ValueError(f"not XML ({error})") from error
    return builder.close()


def _refuse(*_: object) -> None:
    raise ValueError("the entities of a DTD can expand without bound, or name a file")


def words_of(element: Element | None) -> str:
    """All the text inside it, on one line."""
    return " ".join(_text(element).split()) if element is not None else ""


def _text(element: Element) -> str:
    if not isinstance(element.tag, str):
        return ""
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
