"""Puts a line at the head of every page of a Word file, and takes it off again."""

from collections.abc import Container

from citeground.documents.docx.editing import BANNER, opened, refusing_damage, with_banner
from citeground.documents.docx.parts import OpenPackage, Part
from citeground.documents.docx.runs import text_markup


def on_every_page(data: bytes, text: str) -> bytes:
    """It is in the body too, since a copy of the text leaves the headers behind."""
    with refusing_damage():
        package = opened(with_banner(data, text))
        main, banner = package.part(package.main), BANNER.format(text=text_markup(text))
        for header in _headers(package):
            header.prepend(header.root, banner)
        # A later section that names no header has that of the section before, so only the first needs new ones.
        sections = [*main.root.iterfind("body//pPr/sectPr"), *main.root.iterfind("body/sectPr")]
        named = {each.get("type") for section in sections[:1] for each in section.findall("headerReference")}
        references = ""
        for kind in (each for each in ("default", "first", "even") if each not in named):
            link, header = package.new_header()
            header.append(banner)
            references += f'<w:headerReference w:type="{kind}" {link}/>'
        if sections:
            main.prepend(sections[0], references)
        else:
            end = main.end(main.root.findall("body")[0][-1])
            main.splice(end, end, f"<w:sectPr>{references}</w:sectPr>")
        return package.written()


def without_banner(data: bytes, texts: Container[str]) -> bytes:
    """Leave out each paragraph of the body or of a header that is one of the texts. With none, nothing changes."""
    with refusing_damage():
        package = opened(data)
        main = package.part(package.main)
        holders = [*((main, body) for body in main.root.findall("body")), *((h, h.root) for h in _headers(package))]
        for part, holder in holders:
            paragraphs = holder.findall("p")
            for paragraph in paragraphs:
                words = "".join(each.text or "" for each in paragraph.iter("t")).strip()
                if words in texts and paragraph.find("pPr/sectPr") is None:
                    # A header must have a paragraph.
                    part.splice(part.starts[paragraph], part.end(paragraph), "<w:p/>" * (len(paragraphs) == 1))
        return package.written() if any(part.is_changed for part, _ in holders) else data


def _headers(package: OpenPackage) -> list[Part]:
    names = {name.lower() for _, kind, name in package.links(package.main) if kind == "header"}
    return [package.part(name) for name in sorted(names) if name in package.members]
