"""Pairs of a question, its retrieved sources and a whole answer, with no language model.

A court's point is the question, and the authority that the court cited for it is the right source.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from random import Random
from typing import NamedTuple

from citeground.answering.consulted import as_sources, consulted
from citeground.checks.checker import Checker
from citeground.claims.prose import Prose
from citeground.guard.assessment import Assessment, Assessor, Exchange
from citeground.guard.consulted import Consulted
from citeground.guard.policy import read_policy
from citeground.guard.writing import opening
from citeground.model.authority import TextKind
from citeground.model.citation import Kind
from citeground.model.finding import Rule, Verdict
from citeground.retrieval.entry import EntryKind
from citeground.retrieval.hit import Hit, passage_of
from citeground.retrieval.search import Filters
from citeground.retrieval.terms import stems
from citeground.training.pair import AnswerFault, Strategy
from citeground.training.pairs import cases, provisions
from citeground.training.pairs.confirming import has_its_fault
from citeground.training.pairs.passages import Passage, Target, digits_in

_SOURCES, _PASSAGE, _TRIES, _FEWEST_WORDS, _MOST_WORDS, _FEWEST_SHARED = 3, 400, 6, 8, 24, 4
_SEARCHES_A_PAIR = 2
# A whole sentence that can stand alone: it has no number, quotation or note of amendment.
_PLAIN_SENTENCE = re.compile(r"[A-ZА-ЯІЇЄҐ][^0-9\"“”„«»{}\[\]*]{60,400}\.")
_LONG_WORD = re.compile(r"(?<= )[^\W\d_]{5,}(?= )")
_OF_A_QUOTATION = {Rule.QUOTE_ALTERED, Rule.QUOTE_NOT_FOUND}


class _Wording(NamedTuple):
    question: str
    stated: str
    quoted: str


_WORDINGS = {
    "ua": _Wording(
        "Що станом на {day:%d.%m.%Y} каже закон про таке: {point}?",
        "{sentence} Це встановлює {citation}.",
        "Це питання регулює {citation}: «{sentence}».",
    ),
    "us": _Wording(
        "As of {day}, what is the law on this point: {point}?",
        "{sentence} See {citation}.",
        "The rule is this: “{sentence}.” {citation}.",
    ),
}


class Answered(NamedTuple):
    prompt: str
    chosen: str
    rejected: str
    fault: AnswerFault


@dataclass(frozen=True, slots=True, kw_only=True)
class Asker:
    """Makes the pairs of one decision."""

    checker: Checker
    day: date
    cited: Set[str]
    own: Set[str]
    """The decision's addresses. It is no source for its own point."""
    random: Random

    def pairs(self, passages: Sequence[Passage], most: int) -> Iterator[tuple[Passage, Answered]]:
        """One for each authority at most. The fault that it has had least is tried first."""
        had = Counter[AnswerFault]()
        self.random.shuffle(order := list(AnswerFault))
        for passage, point in islice(self._points(passages), _SEARCHES_A_PAIR * most):
            if made := self._pair(passage.key, point, sorted(order, key=had.__getitem__)):
                had[made.fault] += 1
                yield passage, made
                if had.total() == most:
                    return

    def _points(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, str]]:
        """A search is slow, so only those are kept on which the cited authority's text could give an answer."""
        done = set[str]()
        for passage in passages:
            words = re.sub(r"\W*\b(?:See|Cf|Accord)\b.{0,20}\Z", "", passage.point).split()
            if passage.key in done or passage.key.partition(":")[0] not in _WORDINGS or len(words) < _FEWEST_WORDS:
                continue
            with self.checker.engine.snapshot() as corpus:
                names = (name for case in corpus.cases(passage.key) for name in (case.record, *case.keys) if name)
                texts = [text for name in {passage.key, *names} for text in corpus.texts(name)]
            point = " ".join(words[:_MOST_WORDS]).strip(" ,.:;-–—()") + "…" * (len(words) > _MOST_WORDS)
            if any(each.kind is not TextKind.PROVISION or _sentence_about(point, each.body) for each in texts):
                done.add(passage.key)
                yield passage, point

    def _pair(self, key: str, point: str, faults: Sequence[AnswerFault]) -> Answered | None:
        if not (hits := self._retrieved(point, key)):
            return None
        wording = _WORDINGS[key.partition(":")[0]]
        question = wording.question.format(day=self.day, point=point)
        with self.checker.engine.snapshot() as corpus:
            sources = [
                replace(consulted(hit, point, corpus), passage=text, opinion=opinion)
                for hit in hits
                for text, opinion in [passage_of(hit.entry, point, _PASSAGE)]
            ]
            exchange = Exchange(question=question, sources=as_sources(hits, self.day, corpus), as_of=self.day)
        right, assess = sources[0], Assessor(exchange, self.checker, read_policy("strict"))
        if not (sentence := _sentence_about(point, right.passage)):
            return None
        # In the order of the search, the right source would nearly always be the first.
        self.random.shuffle(sources)
        for fault in faults:
            is_quoted = fault in (AnswerFault.MISATTRIBUTION, AnswerFault.MISQUOTATION)
            form, said = (wording.quoted, sentence[:-1]) if is_quoted else (wording.stated, sentence)
            chosen = form.format(sentence=said, citation=right.citation)
            if not _is_sound(assessed := assess(chosen)):
                continue
            spoiled: Iterator[str]
            if is_quoted:
                tries = self._misquoted(fault, said, right, sources)
                texts = (form.format(sentence=each, citation=source.citation) for each, source in tries)
                spoiled = (text for text in islice(texts, _TRIES) if _only_misquotes(assess(text)))
            else:
                spoiled = self._miscited(fault, chosen, assessed, assess)
            if rejected := next(spoiled, None):
                return Answered(f"{opening(question, sources)[-1].text}\n\n", chosen, rejected, fault)
        return None

    def _retrieved(self, point: str, key: str) -> list[Hit]:
        """The court's authority first, or none if the search does not find it."""
        kinds = frozenset({EntryKind.OPINION, EntryKind.PROVISION})
        filters = Filters(jurisdiction=key.partition(":")[0], kinds=kinds, in_force=True, citable=True)
        found = self.checker.engine.search().find(point, self.day, _SOURCES + 1, filters)
        hits = [hit for hit in found if self.own.isdisjoint(hit.entry.keys)][:_SOURCES]
        hits.sort(key=lambda hit: key not in hit.entry.keys)
        return hits if hits and key in hits[0].entry.keys else []

    def _misquoted(
        self, fault: AnswerFault, sentence: str, right: Consulted, sources: Sequence[Consulted]
    ) -> Iterator[tuple[str, Consulted]]:
        """Each keeps the answer's length and its count of digits."""
        if fault is AnswerFault.MISATTRIBUTION:
            alike = (each for each in sources if each is not right and _size(each.citation) == _size(right.citation))
            yield from ((sentence, each) for each in alike)
            return
        others = sorted({word for each in sources for word in _LONG_WORD.findall(each.passage) if word.islower()})
        swaps = [
            (old, new)
            for old in _LONG_WORD.finditer(sentence)
            for new in others
            if old[0].islower() and len(new) == len(old[0]) and new[-2:] == old[0][-2:] and new not in sentence
        ]
        self.random.shuffle(swaps)
        yield from ((sentence[: old.start()] + new + sentence[old.end() :], right) for old, new in swaps)

    def _miscited(self, fault: AnswerFault, chosen: str, assessed: Assessment, assess: Assessor) -> Iterator[str]:
        citations = assessed.answer.report.citations
        is_real = fault is AnswerFault.UNRETRIEVED
        strategy = Strategy.ARTICLE_SWAP if is_real else Strategy.HALLUCINATION
        # What does not exist was not retrieved either.
        expected = {Rule.NOT_RETRIEVED} if is_real else {Rule.NOT_RETRIEVED, Rule.NOT_FOUND}
        with self.checker.engine.snapshot() as corpus:
            target = Target(
                words=chosen,
                citations=citations,
                citation=citations[0],
                day=self.day,
                cited=self.cited,
                corpus=corpus,
                random=self.random,
            )
            way = (cases if target.citation.kind is Kind.CASE else provisions).WAYS[strategy]
            tried = ((text, assess(text)) for text in islice(way(target), _TRIES))
            sound = (
                text
                for text, found in tried
                if _rules(found) == expected and has_its_fault(strategy, target, text, found.answer.report.citations)
            )
            first = list(islice(sound, 1))
        return iter(first)


def _sentence_about(point: str, passage: str) -> str | None:
    """The passage's sentence that shares most words with the point, if it shares enough."""
    prose, wanted = Prose(passage, ()), set(stems(point))
    spans = dict.fromkeys(prose.sentence_at(word.start()) for word in re.finditer(r"\w+", passage))
    sentences = (re.sub(r"\A[0-9]+\. ", "", passage[start:end].strip()) for start, end in spans)
    shared = {each: len(wanted & set(stems(each))) for each in sentences if _PLAIN_SENTENCE.fullmatch(each)}
    return max((each for each in shared if shared[each] >= _FEWEST_SHARED), key=shared.__getitem__, default=None)


def _is_sound(assessed: Assessment) -> bool:
    verdicts = [each.verdict for each in assessed.answer.report.citations]
    return verdicts == [Verdict.VERIFIED] and not assessed.objections


def _only_misquotes(assessed: Assessment) -> bool:
    return len(assessed.objections) == 1 and _rules(assessed) <= _OF_A_QUOTATION


def _rules(assessed: Assessment) -> set[Rule]:
    return {each.finding.rule for each in assessed.objections}


def _size(citation: str) -> tuple[int, int]:
    return len(citation), digits_in(citation)
