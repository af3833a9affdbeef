"""Put all of a document's claims to the judge: each distinct question once, and several at a time."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

from citeground.checks.attribution.assertions import Assertion, assertion_of
from citeground.checks.attribution.paragraphs import paragraphs_to_read
from citeground.checks.attribution.passages import SHOWN, cites_a_separate_opinion, passages_to_judge
from citeground.checks.context import Context, Mention
from citeground.checks.evidence.held import Held
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.claim import Claim
from citeground.model.judgement import Judge, Judgement, Question, Reader, Stance, is_authority
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.progress import counted

_log = logging.getLogger("citeground")


class _Matter(NamedTuple):
    """All that a question is made from. Its text is gathered only when it is needed, and is not kept."""

    statement: str
    claim: Claim
    held: Held
    pin: str | None
    is_shared: bool


def asserted(mention: Mention, judge: Judge) -> Assertion | Observation:
    return assertion_of(mention.claim, mention.citation, is_for_a_reader=isinstance(judge, Reader))


def judge_all(context: Context) -> dict[int, Judgement]:
    """By the place of each citation that has a text and a claim to test."""
    if not (judge := context.occasion.judge):
        return {}
    matters = _matters(context.mentions, judge)
    if isinstance(judge, Reader):
        _state_the_cost(matters, judge, context.examination.document.source)
        judged = _several_at_a_time(matters, judge)
    else:
        judged = ((matter, _judgement(_short_question(matter), judge)) for matter in matters)
    done = counted("Judging support", judged, len(matters))
    return {index: judgement for matter, judgement in done for index in matters[matter]}


def _matters(mentions: list[Mention], judge: Judge) -> dict[_Matter, list[int]]:
    cited_for = defaultdict(set)
    for mention in mentions:
        cited_for[mention.claim.sentence].add(mention.citation.key)
    matters = defaultdict(list)
    for mention in mentions:
        if mention.held.wording.copies and isinstance(assertion := asserted(mention, judge), Assertion):
            claim = mention.claim
            is_shared = not claim.is_parenthetical and len(cited_for[claim.sentence]) > 1
            matter = _Matter(assertion.statement, claim, mention.held, mention.citation.pin, is_shared)
            matters[matter].append(mention.index)
    return matters


def _short_question(matter: _Matter) -> Question:
    passages = passages_to_judge(matter.statement, matter.claim, matter.pin, matter.held.wording.copies)
    is_separate = cites_a_separate_opinion(matter.claim)
    return Question(matter.statement, passages, bool(matter.held.case), cites_a_separate_opinion=is_separate)


def _long_question(matter: _Matter, reader: Reader) -> Question:
    statement, claim, held, pin, is_shared = matter
    is_separate = cites_a_separate_opinion(claim)
    passages, gaps = paragraphs_to_read(statement, pin, held.wording.copies, reader.room, is_separate=is_separate)
    question = Question(
        statement,
        passages,
        bool(held.case),
        after_gaps=gaps,
        name=held.full.text,
        pin=pin,
        signal=None if claim.is_parenthetical else claim.signal,
        sentence=claim.sentence if claim.is_parenthetical else None,
        is_shared=is_shared,
        cites_a_separate_opinion=is_separate,
    )
    if not (case := held.case):
        return question
    decided = case.decided or case.year or held.full.year
    court = case.court or held.full.court
    named = jurisdiction(held.full.jurisdiction).court_name(court) if court else None
    return replace(question, name=case.name, court=named, date=str(decided) if decided else None)


def _can_be_asked(question: Question) -> bool:
    return any(is_authority(each.opinion, question.cites_a_separate_opinion) for each in question.passages)


def _judgement(question: Question, judge: Judge) -> Judgement:
    if not _can_be_asked(question):
        return Judgement(Stance.UNSURE, reason=phrase("no words of the court are held"))
    judgement = judge.judge(question)
    return replace(judgement, passages=judgement.passages[:SHOWN])


def _state_the_cost(matters: Iterable[_Matter], reader: Reader, document: str | None) -> None:
    if not _log.isEnabledFor(logging.INFO):
        return
    questions = filter(_can_be_asked, (_long_question(matter, reader) for matter in matters))
    if costs := list(map(reader.tokens, questions)):
        requests = f"{len(costs):,} request{'s' * (len(costs) > 1)}"
        _log.info("%s: sending about %s tokens to %s, in %s", document, f"{sum(costs):,}", reader.name, requests)


def _several_at_a_time(matters: Iterable[_Matter], reader: Reader) -> Iterator[tuple[_Matter, Judgement]]:
    """In the order in which they are answered. Only this thread reads the corpus."""
    waiting: dict[Future[Judgement], _Matter] = {}

    def answered() -> Iterator[tuple[_Matter, Judgement]]:
        for future in wait(waiting, return_when=FIRST_COMPLETED).done:
            if error := future.exception():
                _log.warning(phrase("the judge failed on one claim"), exc_info=error)
            failure = Judgement(Stance.UNSURE, reason=phrase("the judge failed ({error})", error=type(error).__name__))
            yield waiting.pop(future), failure if error else future.result()

    pool = ThreadPoolExecutor(reader.at_once, "judge")
    try:
        for matter in matters:
            waiting[pool.submit(_judgement, _long_question(matter, reader), reader)] = matter
            if len(waiting) >= reader.at_once:
                yield from answered()
        while waiting:
            yield from answered()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
