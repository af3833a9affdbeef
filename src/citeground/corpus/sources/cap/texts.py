"""One case's HTML, which alone has its page numbers, as texts."""

from selectolax.lexbor import LexborHTMLParser

from citeground.corpus.sources.cap.volumes import CAP
from citeground.corpus.sources.opinion_markup import read_node
from citeground.model.authority import Text, TextKind
from citeground.model.facts import Fact

_KINDS = {
    "majority": TextKind.MAJORITY,
    "unanimous": TextKind.MAJORITY,
    "on-the-merits": TextKind.MAJORITY,
    "plurality": TextKind.PLURALITY,
    "concurrence": TextKind.CONCURRENCE,
    "concurring-in-part-and-dissenting-in-part": TextKind.CONCURRENCE_IN_PART,
    "dissent": TextKind.DISSENT,
}


def case_texts(record: str, html: bytes) -> list[Fact]:
    """Raises ValueError if it is not a case."""
    casebody = LexborHTMLParser(html).css_first("section.casebody")
    if not casebody:
        raise ValueError("it is not a case's HTML")
    page = casebody.attributes.get("data-firstpage")
    texts: list[Fact] = []
    for node in casebody.css("section.head-matter, article.opinion"):
        kind = _KINDS.get(node.attributes.get("data-type") or "", TextKind.OPINION)
        author = node.css_first("p.author")
        name = author and " ".join(author.text().split()).rstrip(".,:")
        body, pages = read_node(node, page)
        page = next((label for _, label in reversed(pages) if label), page)
        if body:
            kind = TextKind.HEAD_MATTER if node.tag == "section" else kind
            texts.append(Text(of=record, kind=kind, body=body, source=CAP, author=name or None, pages=pages))
    return texts
