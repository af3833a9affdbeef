"""Find, cheaply, the few places in an opinion that are worth a close reading."""

import re
from collections.abc import Iterator

from citeground.corpus.citator.cues import cues
from citeground.corpus.citator.words import WORDS

_REACH = 70
_ROUGH_STOP = re.compile(r"(?<=[a-z]{4})\. |\n")
# A citation, or a name in the middle of a sentence
_A_CASE_BEFORE = re.compile(r"(?:[0-9)]|supra|\b[A-Z]\w+(?: case| decision)?)[,;]? (?:\(|(?:\w+,? ){0,4})\Z")
_A_CASE_AFTER = re.compile(
    r"[\w' ]{0,40}?\b(?:in|of|by|from|with|ing|follow|\w*(?:ed|ct|sh|ing|[dg])),? (?:the (?=\w+ case))?(?:[A-Z]|[0-9]+ [A-Z])"
)
_ON_APPEAL = re.compile(r"(?:[0-9)], |[0-9)] \(|, aff\S+ in part,? (?:and )?|\b(?:was|which) (?:\w+ )?)\Z")


def places_to_read(body: str) -> Iterator[int]:
    for at in sorted(at for letters in WORDS["screen"] for at in _occurrences(body, letters)):
        start = body.rfind(" ", max(0, at - 12), at) + 1 or at
        start += body.startswith("(", start)
        before, after = body[max(0, start - _REACH) : start], body[start : start + 2 * _REACH]
        is_grave = after.lower().startswith(
            ("over", "disap", "reced", "abrog", "disav", "no longer", "survive", "cannot stand")
        )
        if after.startswith(("rev", "vacat")) and not _ON_APPEAL.search(before):
            continue
        if (is_grave or _A_CASE_AFTER.match(after) or _A_CASE_BEFORE.search(before)) and _has_a_cue(before, after):
            yield start


def _occurrences(body: str, letters: str) -> Iterator[int]:
    """Far faster than a pattern of alternatives."""
    at = -1
    while (at := body.find(letters, at + 1)) >= 0:
        yield at


def _has_a_cue(before: str, after: str) -> bool:
    """With every name taken for a case's, and too few words before it for a distant "not" to count."""
    lead, rest = (
        re.sub(r"\b[A-Z][a-z]+\b(?<!\bWe)(?<!\bThe)(?<!\bIt)(?<!\bCourt)|[0-9]+\)?,", "<0>", words)
        .lower()
        .replace("’", "'")
        for words in (" ".join(_ROUGH_STOP.split(before)[-1].split(" ")[-5:]), after[:1].lower() + after[1:])
    )
    return any(cue.start <= len(lead) + 3 and cue.end > len(lead) for cue in cues(lead + _ROUGH_STOP.split(rest)[0]))
