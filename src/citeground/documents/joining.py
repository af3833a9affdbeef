"""Makes one text of a file and those inside it, for whatever can keep only one."""

from dataclasses import replace

from citeground.model.document import Document, Footnote


def as_one_text(whole: Document) -> Document:
    """Each file follows its name. Whatever was not read is named in `unreadable_advice`, which becomes a finding."""
    parts = whole.parts
    if all(part.is_unreadable for part in parts):
        return parts[0]
    missing = [f"{_name(error.source, whole)} was not read: {error.cause}." for error in whole.skipped]
    if len(parts) == 1:
        advice = " ".join(filter(None, [parts[0].unreadable_advice, *missing]))
        return replace(parts[0], unreadable_advice=advice, attachments=(), skipped=())
    text = ""
    starts: list[int] = []
    notes: list[Footnote] = []
    unreadable: list[int] = []
    recognised: list[int] = []
    for part in parts:
        # Each file opens a page, so that the pages which were not read, or read by OCR, stay its own.
        text += "\f" * bool(starts)
        pages_before, top = len(starts), len(text)
        text += f"# {_name(part.source, whole)}\n\n"
        starts += [top, *(len(text) + start for start in part.page_starts[1:])]
        notes += (_moved(note, len(text)) for note in part.footnotes)
        unreadable += (pages_before + page for page in part.unreadable_pages)
        recognised += (pages_before + page for page in part.ocr_pages)
        if part.unreadable_advice:
            missing.append(f"{_name(part.source, whole)}: {part.unreadable_advice}")
        text += f"{part.text}\n\n"
    return Document(
        text=text,
        source=whole.source,
        page_starts=tuple(starts),
        footnotes=tuple(notes),
        unreadable_pages=tuple(unreadable),
        unreadable_advice=" ".join(missing),
        ocr_pages=tuple(recognised),
    )


def _name(source: str, whole: Document) -> str:
    return source.removeprefix(f"{whole.source}/")


def _moved(note: Footnote, by: int) -> Footnote:
    anchor = None if note.anchor is None else note.anchor + by
    return replace(note, start=note.start + by, end=note.end + by, anchor=anchor)
