"""Set what the document says beside what the source says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from citeground.model.authority import TextKind
from citeground.model.claim import Passage
from citeground.model.language import local, say, stored
from citeground.model.report import NO_TEXT, NOT_RUN, CheckedCitation


class Run(NamedTuple):
    text: str
    differs: bool = False


@dataclass(frozen=True, slots=True)
class Comparison:
    mention: CheckedCitation
    is_quotation: bool
    said: list[Run]
    found: list[tuple[Passage, list[Run]]]
    """The best first. None is found for a quotation that the source lacks."""


def comparisons(mention: CheckedCitation) -> Iterator[Comparison]:
    """One for each quotation that was sought in a text, and then one for the proposition."""
    if mention.checks.get("quotation") == NOT_RUN + NO_TEXT and not mention.passages:
        return
    faults = {f.evidence["quoted"]: f.evidence for f in reversed(mention.findings) if "quoted" in f.evidence}
    quoted = {passage.quoted: passage for passage in mention.passages if passage.quoted}
    for words in cast(list[str], list(quoted | faults)):
        differences = cast(list[dict[str, Any]], faults.get(words, {}).get("differences", []))
        source = quoted[words].text if words in quoted else ""
        said, theirs = _marked(words, source, [(each["quoted"], each["source"]) for each in differences])
        yield Comparison(mention, True, said, [(quoted[words], theirs)] if source else [])
    if bearing := [passage for passage in mention.passages if not passage.quoted]:
        yield Comparison(mention, False, [Run(mention.claim or "")], [(each, [Run(each.text)]) for each in bearing])


def _marked(quoted: str, source: str, differences: Sequence[tuple[str, str]]) -> tuple[list[Run], list[Run]]:
    ours = _runs(quoted, source, [words for words, _ in differences])
    return ours, _runs(source, quoted, [words for _, words in differences])


def _runs(text: str, other: str, differing: Sequence[str]) -> list[Run]:
    """Of several "the", the one that differs is the one whose neighbours the other text has, but not around it."""
    spans = set()
    for words in filter(None, differing):
        places = re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text)
        if place := max(places, key=lambda place: _is_odd(place, other), default=None):
            spans.add(place.span())
    runs, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            runs += [Run(text[done:start]), Run(text[start:end], differs=True)]
            done = end
    return [*runs, Run(text[done:])]


def _is_odd(place: re.Match[str], other: str) -> tuple[bool, int]:
    before, own, after, whole = map(
        _words, (place.string[: place.start()], place[0], place.string[place.end() :], other)
    )

    def has(words: list[str]) -> bool:
        return f" {' '.join(words)} " in f" {' '.join(whole)} "

    return not has([*before[-1:], *own, *after[:1]]), has(before[-2:]) + has(after[:2])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def place_of(passage: Passage) -> str:
    """ "at 495, dissent (Harlan, J.)" """
    is_the_courts = passage.opinion in (None, TextKind.MAJORITY)
    opinion = (
        None if is_the_courts else local(stored(passage.opinion or "")) + f" ({passage.author})" * bool(passage.author)
    )
    return ", ".join(filter(None, (passage.page and say("at {page}", page=passage.page), opinion)))
