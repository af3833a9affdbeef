"""Put a policy's annotations into an answer, take sentences out of it, and word the reasons for withholding one."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citeground.claims.prose import Prose
from citeground.guard.messages import Messages, label
from citeground.guard.objection import Objection
from citeground.guard.sentences import statement_at


class Cut(NamedTuple):
    start: int
    end: int
    mark: str
    """What stands in the place of those words."""


def marks_for(objections: Iterable[Objection], messages: Messages) -> dict[int, str]:
    """By the offset that each follows."""
    labels: dict[int, dict[str, None]] = {}
    for objection in objections:
        labels.setdefault(objection.end, {})[label(objection.finding, messages)] = None
    return {at: f" [⚠ {'; '.join(own)}]" for at, own in labels.items()}


def cuts_for(objections: Iterable[Objection], prose: Prose, messages: Messages) -> list[Cut]:
    """In order. A quotation goes with its citation, and a citation with the sentence that it supports."""
    groups: list[tuple[int, int, list[Objection]]] = []
    for start, end, objection in sorted(((*_reach(each, prose), each) for each in objections), key=lambda it: it[:2]):
        if groups and start < groups[-1][1]:
            groups[-1] = groups[-1][0], max(end, groups[-1][1]), [*groups[-1][2], objection]
        else:
            groups.append((start, end, [objection]))
    cuts = []
    for start, end, own in groups:
        mark = f"[⚠ {reasons_in_words('removed', own, messages)}]"
        cuts.append(Cut(start, end, f"| {mark} |" if prose.text.startswith("|", start) else mark))
    return cuts


def _reach(objection: Objection, prose: Prose) -> tuple[int, int]:
    quoted = None if objection.quoted_start is None else prose.span_at(objection.quoted_start)
    offsets = (
        objection.start,
        max(objection.start, objection.end - 1),
        *((quoted.start, quoted.end - 1) if quoted else ()),
    )
    spans = [statement_at(prose, offset) for offset in offsets]
    return min(start for start, _ in spans), max(end for _, end in spans)


def marked(
    text: str, marks: Mapping[int, str], start: int = 0, end: int | None = None, cuts: Iterable[Cut] = ()
) -> str:
    """That stretch of the text."""
    pieces, end = [], len(text) if end is None else end
    edits = [Cut(at, at, mark) for at, mark in marks.items() if start < at <= end]
    for edit in sorted([*edits, *(cut for cut in cuts if start < cut.end and cut.start < end)]):
        if edit.end > start:
            pieces += [text[start : edit.start], edit.mark]
            start = edit.end
    return "".join([*pieces, text[start:end]])


def reasons_in_words(opening: str, objections: Iterable[Objection], messages: Messages) -> str:
    return f"{messages[opening]} {'; '.join(dict.fromkeys(label(each.finding, messages) for each in objections))}."
