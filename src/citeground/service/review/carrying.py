"""What a new version takes from the last: the decisions and sign-offs that hold, and what each citation meant."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from citeground.checks.verdict import with_doubt
from citeground.claims.lists import span_of
from citeground.model.citation import Citation
from citeground.model.finding import Rule
from citeground.model.keys import is_open
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation, DocumentReport
from citeground.service.review.evidence import disputed_in, facts_of
from citeground.service.review.records import Decision, Item, Section

_WORDS_BEFORE, _WORDS_AFTER = 60, 30


@dataclass(frozen=True, slots=True)
class CheckedText:
    """One version, as much of it as is compared with another."""

    text: str
    citations: Sequence[Citation]
    sections: list[Section]
    items: list[tuple[Item, dict[str, Any]]]
    """Each item comes with its evidence."""


def with_decisions(old: CheckedText, new: CheckedText) -> list[Item]:
    """The new items. A decision holds while the citation, the facts of its findings and the words near it do."""
    twins = defaultdict[Hashable, list[Item]](list)
    for item, key in reversed(_keyed(old)):
        if item.decision != Decision.CORRECT:
            twins[key].append(item)
    return [_as_decided(item, twins[key].pop()) if twins[key] else item for item, key in _keyed(new)]


def with_sign_offs(old: CheckedText, new: CheckedText, decided: list[Item]) -> list[Section]:
    """The new sections. A sign-off holds for a section that is as it was, and has nothing left to decide."""
    signed = {_content(section, old): section for section in old.sections if section.signer}
    held_up = {item.section for item in decided if item.holds_up_sign_off}

    def as_signed(section: Section) -> Section:
        twin = signed.pop(_content(section, new), None)
        if not twin or section.number in held_up:
            return section
        return replace(section, signer=twin.signer, signed=twin.signed)

    return list(map(as_signed, new.sections))


def _keyed(version: CheckedText) -> list[tuple[Item, Hashable]]:
    """Keys are never stored, so those of both versions are made by the same code, whichever release checked them."""
    prose = _Prose(version.text, version.citations)
    by_start = {citation.start: citation for citation in version.citations}

    def key(item: Item, evidence: dict[str, Any]) -> Hashable:
        facts = facts_of(evidence["findings"])
        if item.whole_start is None:
            return facts
        words = tuple(version.text[item.whole_start : item.whole_end].split())
        disputed = disputed_in(evidence["findings"], item.start, by_start)
        return evidence["keys"][0], str(item.verdict), facts, disputed, words, prose.near(item.start)

    return [(item, key(item, evidence)) for item, evidence in version.items]


def _content(section: Section, version: CheckedText) -> Hashable:
    """The section's words and what they cite, since an "Id." can change its meaning and keep its words."""
    cited = (evidence.get("keys", [None])[0] for item, evidence in version.items if item.section == section.number)
    return section.title, version.text[section.start : section.end], *cited


def _as_decided(item: Item, old: Item) -> Item:
    return replace(
        item,
        decision=old.decision,
        reason=old.reason,
        replacement=old.replacement,
        decider=old.decider,
        decided=old.decided,
    )


class _Prose:
    """The words outside the citations, so that correcting one leaves the decision on its neighbour standing."""

    def __init__(self, text: str, citations: Sequence[Citation]) -> None:
        cited = bytearray(len(text))
        for start, end in map(span_of, citations):
            cited[start:end] = b"\1" * (end - start)
        self._words = [word for word in re.finditer(r"\w+", text) if not cited[word.start()]]

    def near(self, offset: int) -> tuple[str, ...]:
        at = bisect_left(self._words, offset, key=re.Match.start)
        return tuple(word[0] for word in self._words[max(at - _WORDS_BEFORE, 0) : at + _WORDS_AFTER])


def with_shifts(
    report: DocumentReport, old_text: str, old: Iterable[tuple[Item, dict[str, Any]]], moved: Callable[[int], int]
) -> DocumentReport:
    """Doubt each citation whose words stayed the same through an edit, but which now means another authority.

    Deleting an invented case would otherwise make each "Id." after it a verified citation of the case before.
    """
    meant: defaultdict[tuple[int, tuple[str, ...]], dict[str, str]] = defaultdict(dict)
    for item, evidence in old:
        # What it first meant is remembered through every later version.
        earlier = [each["evidence"]["meant"] for each in evidence["findings"] if "meant" in each["evidence"]]
        key = evidence.get("keys", [None])[0]
        own = earlier[0] if earlier else {key: evidence["label"]} if key and not is_open(key) else {}
        meant[moved(item.start), tuple(old_text[item.start : item.end].split())] |= own
    citations = (_marked(each, meant.get((each.start, tuple(each.text.split())))) for each in report.citations)
    return replace(report, citations=tuple(citations))


def _marked(citation: CheckedCitation, meant: dict[str, str] | None) -> CheckedCitation:
    if not meant or not citation.key or not meant.keys().isdisjoint((citation.key, *citation.parallel)):
        return citation
    fact = f"This was written to mean {', '.join(meant.values())}, and after a change it means {citation.label}"
    advice = "check that this authority supports the sentence"
    return with_doubt(citation, Observation.unknown(Rule.UNRESOLVED, fact, advice, evidence={"meant": meant}))
