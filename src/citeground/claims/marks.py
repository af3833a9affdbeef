"""Find the stretches of a text that are set off as quotations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST = 4000
_DOUBLE = re.compile('["“”„«»]')
_SINGLE = re.compile(
    r"""(?<![^\s(\[—])['‘](?=[^\W\d_]|\[)(.{1,1500}?)(?<![\s'])(?:(?<!s)['’](?!\w)|(?<=s)['’](?=[,.;:)]))""", re.DOTALL
)
_SECOND_OPENING = re.compile(r"\s['‘]\w.{0,400}\n\s*\n", re.DOTALL)
# Lines that a Markdown ">" or a typist's margin sets off
_SET_OFF = re.compile(r"(?:^(?:[ ]{0,3}>|[ ]{4}|\t)[ \t]*\S.*\n?|^[ ]{0,3}>[ \t\r]*\n)+", re.MULTILINE)
_LIST_ITEM = re.compile(r"[\s>]*(?:[-*•]\s|[0-9]{1,2}\.\s|\*\*|#)")


class Span(NamedTuple):
    """Without its marks."""

    start: int
    end: int
    is_block: bool = False
    is_guessed: bool = False
    """Neither marks nor margins set it off."""


def marked_spans(text: str) -> list[Span]:
    """The outermost ones, in order. A mark that is never closed opens nothing."""
    spans = list(_doubly_marked(text))
    if "‘" in text or " '" in text:
        gaps = zip([0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)], strict=True)
        singles = (match for start, end in gaps for match in _SINGLE.finditer(text, start, end))
        spans += (
            Span(*match.span(1)) for match in singles if len(match[1]) >= 12 and not _SECOND_OPENING.search(match[1])
        )
    return sorted(spans)


def _doubly_marked(text: str) -> Iterator[Span]:
    opened: list[int] = []
    closed: list[Span] = []
    for mark in _DOUBLE.finditer(text):
        at = mark.start()
        while opened and at - opened[0] > _LONGEST:
            del opened[0]
        if not _opens(text, at, text[opened[-1] - 1] if opened else None):
            if opened:
                start = opened.pop()
                while closed and closed[-1].start > start:
                    closed.pop()
                closed.append(Span(start, at))
        elif not (opened and _starts_a_paragraph(text, at)):
            # Each later paragraph of a long quotation opens with a mark, and only the last closes with one.
            opened.append(at + 1)
    yield from closed


def _opens(text: str, at: int, last_opened: str | None) -> bool:
    mark = text[at]
    if mark in "«„»”":
        return mark in "«„"
    if mark == "“" and last_opened != "„":
        return True
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    is_after_a_gap, is_before_a_gap = before.isspace() or before in "([—", after.isspace() or after in ".,;:)]—?!"
    if is_after_a_gap != is_before_a_gap:
        return is_after_a_gap
    # Spaced on both sides, as in " 'twice quoted' ", or opening with an ellipsis.
    return last_opened is None and (is_after_a_gap or before in ":,")


def _starts_a_paragraph(text: str, at: int) -> bool:
    before = text[max(0, at - 200) : at]
    kept = before.rstrip()
    return "\n" in before[len(kept) :] and kept.endswith((".", ":", ";", "?", "!", "*", "]", "…"))


def set_off_spans(written: str) -> Iterator[Span]:
    """Markdown's blocks, and indented ones after a colon. `written` still has what is blanked out elsewhere."""
    if ":" not in written and ">" not in written:
        return
    for block in _SET_OFF.finditer(written):
        is_markdown = block[0].lstrip().startswith(">")
        is_introduced = written[max(0, block.start() - 200) : block.start()].rstrip("*_ \t\r\n").endswith(":")
        # An indented first line that runs on at the margin is only a new paragraph.
        following = written[block.end() : block.end() + 200]
        runs_on = not is_markdown and following.partition("\n")[0].strip() and block[0].count("\n") < 2
        if (is_markdown or is_introduced) and not runs_on and not _LIST_ITEM.match(block[0]):
            start = block.end() - len(block[0].lstrip("> \t\r\n"))
            yield Span(start, block.start() + len(block[0].rstrip("> \t\r\n")), is_block=True)
