"""The checker as a reward function, in the form that TRL's trainers call."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import fmean
from typing import Any

from citeground.checks.checker import Checker, as_day
from citeground.checks.engine import Checked
from citeground.claims.lists import is_one_range, span_of
from citeground.guard.assessment import LONGEST_ANSWER, Assessor, Exchange
from citeground.guard.policy import Action, read_policy
from citeground.guard.sources import Sources, read_sources
from citeground.model.citation import Form, Kind
from citeground.model.errors import CitegroundError
from citeground.model.finding import Rule, Verdict
from citeground.model.report import FAILED, PASSED, CheckedCitation

Text = str | Sequence[Mapping[str, Any]]
"""Plain, or the turns of a conversation."""
_RELEVANT, _MAY_BE_RELEVANT, _IRRELEVANT = 1.0, 0.5, 0.25
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH_WORDS, _RUN, _REPEATS_THAT_HALVE = 8, 4, 10


class Reward:
    """Scores a model's answers from 0 to 1. `checker` says which corpus, sources and graph to ask.

    An answer earns nothing unless it cites, and passes the `strict` guard. It then earns the mean relevance of its
    authorities, less for repeating itself and for saying little besides its citations.
    """

    def __init__(self, *, checker: Checker | None = None) -> None:
        # TRL names a reward's column in its logs by this.
        self.__name__ = "citeground"
        self.checker, strict = checker or Checker(), read_policy("strict")
        # The guard asks the graph about relevance only if the policy acts on the answer.
        self._policy = replace(strict, actions={**strict.actions, Rule.IRRELEVANT: Action.REVIEW})

    def __call__(
        self,
        prompts: Sequence[Text] | None = None,
        completions: Sequence[Text] = (),
        *,
        sources: Sequence[Iterable[object] | None] | None = None,
        authorities: Sequence[Iterable[str] | None] | None = None,
        as_of: Sequence[date | str | None] | None = None,
        **_: object,
    ) -> list[float]:
        """Each argument has an item for each completion. A trainer's other columns are passed over.

        `sources` are what the model was given, as the guard takes them. `authorities` are the right ones to cite.
        """
        columns = {"completions": completions, "prompts": prompts, "sources": sources, "authorities": authorities}
        lists = [_column(name, given, len(completions)) for name, given in (columns | {"as_of": as_of}).items()]
        return [self._of(*row) for row in zip(*lists, strict=True)]

    def _of(self, completion: Text, prompt: Text | None, sources: Any, authorities: Any, as_of: Any) -> float:
        day = _day(as_of)
        if authorities and isinstance(authorities, str | Mapping):
            raise TypeError('a row\'s authorities must be a list of citations, such as ["389 U.S. 347"]')
        with self.checker.engine.snapshot() as corpus:
            given, right = (read_sources(each, day, corpus) if each else None for each in (sources, authorities))
        if right and not right.keys:
            raise CitegroundError("a row's authorities hold no citation; write each in full, such as 389 U.S. 347")
        text, question = "\n\n".join(_said_by("assistant", completion)), "".join(_said_by("user", prompt or "")[-1:])
        if len(text) > LONGEST_ANSWER:
            return 0.0
        exchange = Exchange(question=question[-LONGEST_ANSWER:] or None, sources=given, as_of=day)
        assessment = Assessor(exchange, self.checker, self._policy)(text)
        cited = [citation for citation in assessment.report.citations if citation.key]
        if not cited or assessment.those_that(Action.BLOCK) or any(c.verdict is not Verdict.VERIFIED for c in cited):
            return 0.0
        ranges, firsts = _in_ranges(cited, text), dict[object, CheckedCitation]()
        for citation in cited:
            if citation.start not in ranges:
                firsts.setdefault(_identity(citation), citation)
        worth = [_relevance(citation, given, right) for citation in firsts.values()] + [0.0] * bool(ranges)
        sentences = _sentences(assessment.answer, {citation.start for citation in firsts.values()})
        substance = _substance(sentences, question, given.texts if given else ())
        return fmean(worth) * substance / (1 + _repeats(sentences, cited, ranges) / _REPEATS_THAT_HALVE)


def _column(name: str, given: Sequence[Any] | None, length: int) -> Sequence[Any]:
    if given is None:
        return [None] * length
    if isinstance(given, str | Mapping | date):
        raise TypeError(f"{name} must be a list, with an item for each completion")
    if len(given) != length:
        raise CitegroundError(f"{name} has {len(given)} items for {length} completions; give one for each")
    return given


def _day(given: date | str | None) -> date:
    try:
        return (
            date.fromisoformat(given) if given and isinstance(given, str) else as_day(given or None)
        ) or date.today()
    except ValueError:
        raise CitegroundError(f"as_of must be a date such as 2025-01-31, not {given!r:.40}") from None


def _said_by(role: str, text: Any) -> list[str]:
    """What a tool returned is not the model's, so its citations earn nothing."""
    if isinstance(text, str):
        return [text]
    if not isinstance(text, Sequence) or not all(isinstance(turn, Mapping) for turn in text):
        raise TypeError("a prompt or a completion must be a str, or a list of messages with a role and a content")
    contents = (turn.get("content") or "" for turn in text if turn.get("role", role) == role)
    return [each if isinstance(each, str) else "".join(part.get("text") or "" for part in each) for each in contents]


def _in_ranges(cited: Sequence[CheckedCitation], text: str) -> set[int]:
    """The starts of the citations that were written as a range."""
    ordered = sorted(cited, key=lambda citation: citation.start)
    return {each.start for one, other in pairwise(ordered) if is_one_range(one, other, text) for each in (one, other)}


def _identity(citation: CheckedCitation) -> object:
    """A case is the same at each of its parallel addresses."""
    found = citation.authority
    return (found.name, found.year) if citation.kind is Kind.CASE and found and found.name else citation.key


def _relevance(citation: CheckedCitation, given: Sources | None, right: Sources | None) -> float:
    if right:
        return _RELEVANT if citation.key in right.keys else _IRRELEVANT
    if given:
        return _RELEVANT if citation.key in given.keys else _IRRELEVANT
    return {PASSED: _RELEVANT, FAILED: _IRRELEVANT}.get(citation.checks.get("relevance", ""), _MAY_BE_RELEVANT)


def _sentences(answer: Checked, earning: Set[int]) -> list[tuple[list[str], bool]]:
    """The words of each outside its citations, and whether they count: not if it asks, or cites nothing new."""
    text, sentence_at = answer.examination.text, answer.examination.prose.sentence_at
    letters, counts = list(text), dict[int, bool]()
    for citation in answer.report.citations:
        start, end = span_of(citation)
        letters[start:end] = " " * (end - start)
        place = sentence_at(citation.start)[0]
        counts[place] = counts.get(place, False) or citation.start in earning
    words = dict[int, list[str]]()
    for word in _WORD.finditer("".join(letters)):
        words.setdefault(sentence_at(word.start())[0], []).append(word[0].lower())
    asks = {place for place in words if text[slice(*sentence_at(place))].rstrip().endswith("?")}
    return [(own, counts.get(place, True) and place not in asks) for place, own in words.items()]


def _substance(sentences: Sequence[tuple[list[str], bool]], prompt: str, sources: Sequence[str]) -> float:
    """A bare citation answers nothing, and nor does an echo of the prompt, unless it is of a source's words."""
    asked, *given = (f" {' '.join(_WORD.findall(text.lower()))} " for text in (prompt, *sources))
    said = (f" {' '.join(words)} " for words, counts in sentences if counts)
    own = (each for each in said if each not in asked or any(each in text for text in given))
    return min(len({word for each in own for word in each.split()}) / _ENOUGH_WORDS, 1)


def _repeats(sentences: Sequence[tuple[list[str], bool]], cited: Sequence[CheckedCitation], ranges: Set[int]) -> int:
    """A count, and not a share, which padding would lower."""
    said = Counter[object](_identity(each) for each in cited if each.form is Form.FULL and each.start not in ranges)
    for words, _ in sentences:
        said.update(tuple(words[start : start + _RUN]) for start in range(max(len(words) - _RUN, 0) + 1))
    return said.total() - len(said)
