"""Read an answer's numbered references, such as "[2]", and tell which source each means."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from citeground.checks.engine import Checked
from citeground.checks.verdict import finding_of
from citeground.guard.objection import Fault
from citeground.model.claim import Quotation
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation

if TYPE_CHECKING:
    from citeground.guard.sources import Given, Sources

_WORD = r"(?i: sources? | doc(?:ument)?s? | refs? | джерел[оа] | документи? ) [\s:.#№]{0,3}"
_NUMBERS = rf"[0-9]{{1,2}} (?: \s? [,;–-] \s? (?: {_WORD} )? [0-9]{{1,2}} ){{0,20}}"
# [3]    [1, 3]    [^3]    [Source 3]    (Джерело 3)    【3†source】
_REFERENCE = re.compile(
    rf"[\[【] (?: \^ | {_WORD} )? {_NUMBERS} (?: †\w{{0,20}} )? [\]】] | \( (?=[SsДд]) {_WORD} {_NUMBERS} \)",
    re.VERBOSE,
)
# [3] …    [^3]: …    3. …
_ENTRY = re.compile(r"^[ \t>*-]{0,8}(?:\[(?P<note>\^)?(?P<label>[0-9]{1,2})\]:?|(?P<item>[0-9]{1,2})[.)] ).*", re.M)
_BEFORE_AN_ITEMS_CITATION, _AFTER_A_QUOTATION = 40, 5


class Reference(NamedTuple):
    start: int
    end: int
    number: int
    sources: "tuple[Given, ...] | None"
    """None where it leads nowhere."""


def references_in(answer: Checked, sources: "Sources") -> list[Reference]:
    """A number means the answer's own note or list entry, if it has one, and otherwise the source at that place."""
    text, prose, found = answer.examination.text, answer.examination.prose, []
    marks = [mark for mark in _REFERENCE.finditer(text) if not prose.span_at(mark.start())]
    entries = dict(_entries(answer, sources)) if marks else {}
    for mark in marks:
        is_code = text.count("`", text.rfind("\n", 0, mark.start()) + 1, mark.start()) % 2
        if is_code or any(each.start <= mark.start() < each.end for each in answer.report.citations):
            continue
        for number in filter(None, map(int, re.findall("[0-9]+", mark[0].partition("†")[0]))):
            meant = entries.get(number, sources.given[number - 1 : number] or None)
            found.append(Reference(*mark.span(), number, meant))
    return found


def has_a_reference(text: str, quotation: Quotation) -> bool:
    return any(_REFERENCE.match(text, quotation.end + gap) for gap in range(_AFTER_A_QUOTATION + 1))


def _entries(answer: Checked, sources: "Sources") -> Iterator[tuple[int, "tuple[Given, ...]"]]:
    """A step of a numbered list is no entry, though it may cite something on its way."""
    extents = list(zip(answer.report.citations, answer.examination.prose.extents, strict=True))
    for line in _ENTRY.finditer(answer.examination.text):
        cited = [(each, start) for each, (start, _) in extents if line.start() <= each.start < line.end()]
        lead = answer.examination.text[line.end("item") + 1 : cited[0][1]] if cited and line["item"] else ""
        is_an_entry = line["label"] or (len(lead) < _BEFORE_AN_ITEMS_CITATION and not re.search(r"[.(:]", lead))
        if line["note"] or (cited and is_an_entry):
            given = tuple(source for each, _ in cited for source in sources.of(each.key))
            yield int(line["label"] or line["item"]), given


def false_references(answer: Checked, references: list[Reference], sources: "Sources") -> Iterator[Fault]:
    for start, end, number, meant in references:
        if meant is None:
            fact = phrase("The reference [{number}] leads to none of the retrieved sources", number=number)
        elif _follows_anothers_words(answer, start, references, sources):
            fact = phrase("The quoted words are not in the source that [{number}] refers to", number=number)
        else:
            continue
        seen = Observation.noted(
            Rule.NOT_RETRIEVED, fact, phrase("cite only what they give"), evidence={"number": number}
        )
        yield Fault(finding_of(seen), start, end)


def _follows_anothers_words(answer: Checked, start: int, references: list[Reference], sources: "Sources") -> bool:
    before = (each for each in answer.examination.quotations if 0 <= start - each.end <= _AFTER_A_QUOTATION)
    if not (quotation := next(before, None)):
        return False
    together = (each for each in references if 0 <= each.start - start <= 4 * _AFTER_A_QUOTATION)
    meant = [source for each in together for source in each.sources or ()]
    holders = sources.having(answer.examination.quoted(quotation)) if meant else []
    return bool(holders) and not any(one is other or one.keys & other.keys for one in meant for other in holders)
