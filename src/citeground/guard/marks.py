"""Put a policy's annotations into an answer, and word the reasons for withholding one."""

from collections.abc import Iterable, Mapping

from citeground.guard.messages import Messages, label
from citeground.guard.objection import Objection


def marks_for(objections: Iterable[Objection], messages: Messages) -> dict[int, str]:
    """By the offset that each follows."""
    labels: dict[int, dict[str, None]] = {}
    for objection in objections:
        labels.setdefault(objection.end, {})[label(objection.finding, messages)] = None
    return {at: f" [⚠ {'; '.join(own)}]" for at, own in labels.items()}


def marked(text: str, marks: Mapping[int, str], start: int = 0, end: int | None = None) -> str:
    """That stretch of the text."""
    pieces, end = [], len(text) if end is None else end
    for at in sorted(at for at in marks if start < at <= end):
        pieces += [text[start:at], marks[at]]
        start = at
    return "".join([*pieces, text[start:end]])


def reasons_in_words(opening: str, objections: Iterable[Objection], messages: Messages) -> str:
    return f"{messages[opening]} {'; '.join(dict.fromkeys(label(each.finding, messages) for each in objections))}."
