"""Put corrections into a text."""

import re
from collections.abc import Sequence

from citeground.service.review.records import Item

_SIGNAL = re.compile(
    r"(?<!\w)[*_]*(?:(?:but )?(?:see(?: also| generally)?|cf\.)|accord|e\.g\.,|див\.)(?:, e\.g\.,)?[*_]*\s+\Z", re.I
)
_ENDS_A_SENTENCE = re.compile(r"[.?!][\"”’»)*]*\Z")
_NEAR = 40


def corrected(text: str, corrections: Sequence[Item]) -> str:
    """They are in the text's order, and do not overlap."""
    return spliced(text, corrections)[0]


def spliced(text: str, corrections: Sequence[Item]) -> tuple[str, list[int]]:
    """The corrected text, and where each replacement starts in it."""
    ends = [*(item.whole_start for item in corrections), len(text)]
    done, starts = text[: ends[0]], []
    for item, end in zip(corrections, ends[1:], strict=True):
        starts.append(len(done))
        after = text[item.whole_end : end]
        done = done + item.replacement + after if item.replacement else _closed_up(done, after)
    return done, starts


def _closed_up(before: str, after: str) -> str:
    """A deleted citation takes with it the signal, the bracket or the stop that was only its own."""
    if following := re.match(r"\s*;\s*", after):
        return before + after[following.end() :]
    if signal := _SIGNAL.search(before, max(len(before) - _NEAR, 0)):
        before = before[: signal.start()]
    bare = before.rstrip()
    if bare.endswith("(") and after.startswith(")"):
        return bare[:-1].rstrip() + after[1:]
    if bare.endswith((";", ",")) and after.startswith("."):
        return bare[:-1] + after
    if after.startswith(".") and (not bare or "\n\n" in before[len(bare) :]):
        return before + after[1:].lstrip(" ")
    if after.startswith(".") and _ENDS_A_SENTENCE.search(bare[-_NEAR:]):
        return bare + after[1:]
    return (before.rstrip(" ") if after[:1] in (" ", ".", ",") else before) + after
