"""Put corrections into a text, and follow each through the later versions to tell whether it still stands."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sqlalchemy import Connection

from citeground.service.review.access import items_of, items_with_evidence, version_of
from citeground.service.review.layout import offsets
from citeground.service.review.records import Decision, Item, Memo, Origin, Version

_SIGNAL = re.compile(
    r"(?<!\w)[*_]*(?:(?:but )?(?:see(?: also| generally)?|cf\.)|accord|e\.g\.,|див\.)(?:, e\.g\.,)?[*_]*\s+\Z", re.I
)
_ENDS_A_SENTENCE = re.compile(r"[.?!][\"”’»)*]*\Z")
_NEAR = 40


def corrections_in(connection: Connection, version: Version) -> list[Item]:
    found = (item for item in items_of(connection, version) if item.decision == Decision.CORRECT)
    return sorted(found, key=lambda item: item.whole_start or 0)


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
    signal = _SIGNAL.search(before, max(len(before) - _NEAR, 0))
    if not signal and before.rstrip().endswith(",") and after.startswith((";", ",")):
        return before.rstrip()[:-1] + after
    if following := re.match(r"\s*;\s*", after):
        return before + after[following.end() :]
    if signal:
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


@dataclass(frozen=True, slots=True)
class Correction:
    version: int
    item: Item
    """As it was decided on, in that version."""
    start: int = 0
    end: int = 0
    """Where its words are in the latest version. A deletion has none."""

    def covers(self, item: Item) -> bool:
        return self.start <= item.start < item.end <= self.end


def lasting_corrections(connection: Connection, memo: Memo) -> list[Correction]:
    """Those that no later correction or edit has changed or undone, in the order in which they were applied."""
    versions = [version_of(connection, memo, number) for number in range(1, memo.version + 1)]
    if not any(version.origin == Origin.CORRECTED for version in versions):
        return []
    lasting = _replacements(connection, versions) + _deletions(connection, versions)
    return sorted(lasting, key=lambda correction: (correction.version, correction.item.number))


def _replacements(connection: Connection, versions: list[Version]) -> list[Correction]:
    lasting: list[Correction] = []
    # A revised file that could not be read has no text, and undoes nothing.
    for version, following in pairwise(each for each in versions if each.text is not None):
        old, new = version.text or "", following.text or ""
        applied = corrections_in(connection, version) if following.origin == Origin.CORRECTED else []
        if lasting and old != new:
            lasting = list(_followed([each for each in lasting if not _is_overlaid(each, applied)], old, new))
        text, starts = spliced(old, applied)
        for item, start in zip(applied, starts, strict=True):
            # The new version has one character for each line's end, where a file may have had two.
            start -= text.count("\r\n", 0, start)
            if item.replacement:
                lasting.append(Correction(version.number, item, start, start + len(item.replacement)))
    return lasting


def _is_overlaid(correction: Correction, applied: list[Item]) -> bool:
    return any(
        correction.start < (item.whole_end or 0) and (item.whole_start or 0) < correction.end for item in applied
    )


def _followed(corrections: list[Correction], old: str, new: str) -> Iterator[Correction]:
    moved = offsets(old, new)
    for each in corrections:
        words = re.compile(r"\s+".join(map(re.escape, old[each.start : each.end].split())))
        # The words before it tell it from its twins, even in a passage that was cut and pasted elsewhere.
        lead = old[max(each.start - _NEAR, 0) : each.start].rpartition("\n")[2]
        found = _sole(lead, words, old, new) or words.match(new, moved(each.start)) or _sole("", words, old, new)
        if found:
            yield replace(each, start=found.start(), end=found.end())


def _sole(lead: str, words: re.Pattern[str], old: str, new: str) -> re.Match[str] | None:
    """The words in the new text, if they follow the lead just once in each text."""
    ours, theirs = ([m for m in words.finditer(text) if text.endswith(lead, 0, m.start())] for text in (old, new))
    return theirs[0] if len(ours) == len(theirs) == 1 else None


def _deletions(connection: Connection, versions: list[Version]) -> list[Correction]:
    """A deletion is undone when a later version gains a mention of the same authority."""
    lasting: list[tuple[str, Correction]] = []
    checked = ((version, _mentions(connection, version)) for version in versions if version.is_checked)
    for (version, before), (following, after) in pairwise(checked):
        is_applied = versions[version.number].origin == Origin.CORRECTED
        deleted = [
            (authority, Correction(version.number, item))
            for authority, item in before
            if is_applied and item.decision == Decision.CORRECT and not item.replacement
        ]
        gained = Counter(name for name, _ in (*after, *deleted)) - Counter(name for name, _ in before)
        # Between two checked versions there may be one whose check failed, and then an edit.
        open_to_doubt = lasting + deleted if following.number > version.number + 1 else lasting
        lasting = lasting + deleted
        for each in reversed(open_to_doubt):
            if gained[each[0]] > 0:
                gained[each[0]] -= 1
                lasting.remove(each)
    return [correction for _, correction in lasting]


def _mentions(connection: Connection, version: Version) -> list[tuple[str, Item]]:
    found = items_with_evidence(connection, version)
    return [(evidence.get("keys", [None])[0] or item.title, item) for item, evidence in found]
