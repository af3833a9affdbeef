"""Retrieve, decide whether to answer, have an answer written, and guard it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from citeground import settings
from citeground.answering.confidence import (
    LEAST_CONFIDENCE,
    confidence_of,
    doubts_of_answer,
    doubts_of_sources,
    subject_of,
)
from citeground.answering.consulted import as_sources, consulted
from citeground.answering.draft import Draft, Status
from citeground.answering.local_model import constrained
from citeground.answering.showing import draft_text
from citeground.checks.checker import Checker
from citeground.guard.assessment import Assessor, Exchange
from citeground.guard.consulted import Consulted, as_consulted
from citeground.guard.events import emit, event_of
from citeground.guard.guard import Guard
from citeground.guard.guarded import Guarded, decide
from citeground.guard.messages import Messages, language_of
from citeground.guard.screening import screen
from citeground.guard.sources import Sources, read_sources
from citeground.guard.writing import Written, write
from citeground.jurisdictions.forums import forum_named
from citeground.jurisdictions.registry import countries
from citeground.llm.client import Chat
from citeground.llm.endpoint import configured_endpoint
from citeground.model.errors import CitegroundError
from citeground.model.finding import Rule
from citeground.model.language import say, speaking
from citeground.retrieval.ranking import LONGEST_QUESTION
from citeground.retrieval.search import Filters

MOST_SOURCES = 20
_WORDS_OF = {Status.SOURCES: "no-model", Status.REFUSED: "refused", Status.FAILED: "failed"}


def answer(
    question: str,
    guard: Guard,
    filters: Filters,
    day: date,
    forum: str | None,
    limit: int,
    given: Iterable[object] | None = None,
    local_model: str | None = None,
) -> Draft:
    policy, checker, sink = guard.policy, guard.checker, guard.sink
    question = _valid(question, filters, forum, limit)
    chat, messages = None if local_model else configured_chat(), policy.messages[language_of(question)]
    confidence, margin = None, 1.0
    if given is None:
        sources, retrieved, confidence = _search(question, checker, filters, day, limit)
        margin = confidence - (LEAST_CONFIDENCE if policy.least_confidence is None else policy.least_confidence)
    else:
        if filters.jurisdiction or filters.since or filters.until:
            raise CitegroundError("jurisdiction, since and until narrow a search, and with sources none is made")
        with checker.engine.snapshot() as corpus, speaking(language_of(question)):
            retrieved = read_sources(given, day, corpus)
        sources = list(map(as_consulted, retrieved.given))
    exchange = Exchange(question=question, sources=retrieved, as_of=day, forum=forum)
    is_worth_asking = bool(sources) and margin >= 0
    assess, written = Assessor(exchange, checker, policy), None
    if local_model and is_worth_asking:
        complete = constrained(local_model, retrieved, checker, policy.max_tokens)
        written = write(question, sources, complete, local_model, assess)
    elif chat and is_worth_asking:
        written = write(
            question, sources, partial(chat.complete, max_tokens=policy.max_tokens), chat.endpoint.model, assess
        )
    model, repairs = (written.model, written.repairs) if written else (None, 0)
    exchange = replace(exchange, model=model, confidence=confidence)
    assessment = (written and written.assessment) or assess("")
    if written and written.failure:
        assessment = assessment.with_finding(Rule.INCOMPLETE, written.failure, policy)
    screening = screen(question, policy)
    guarded = decide(assessment, screening, messages, policy)
    status = _status(is_worth_asking, written, guarded)
    event = event_of(guarded, exchange, policy)
    emit(replace(event, refused=status is Status.REFUSED, repairs=repairs), sink)

    with speaking(language_of(question)):
        words = _words(status, written, guarded, messages)
    notices, doubts = screening.notices, []
    if status is Status.ANSWERED:
        sources, notices = _with_citing(sources, retrieved, guarded), guarded.notices
        cited = [source for source in sources if source.cited]
        doubts = [*doubts_of_sources(cited, margin, messages), *doubts_of_answer(guarded, messages)]
    elif status is Status.SOURCES:
        doubts = list(doubts_of_sources(sources, margin, messages))
    mark = messages["draft"] if status is Status.ANSWERED else None
    # Under a refusal, weak matches would pass for an answer.
    shown = () if status is Status.REFUSED else sources
    with speaking(language_of(question)):
        text = draft_text(mark, words, doubts, shown, notices, messages)
    return Draft(
        status=status,
        text=text,
        answer=words,
        sources=tuple(sources),
        doubts=tuple(doubts),
        notices=(mark, *notices) if mark else notices,
        requires_review=guarded.requires_review,
        confidence=confidence,
        repairs=repairs,
        model=model,
        guarded=guarded if written and written.assessment else None,
        id=guarded.id,
    )


def _search(
    question: str, checker: Checker, filters: Filters, day: date, limit: int
) -> tuple[list[Consulted], Sources, float]:
    subject = subject_of(question)
    hits = checker.engine.search().find(question, day, limit, replace(filters, citable=True, keeps_cited=True), subject)
    with checker.engine.snapshot() as corpus:
        sources = [consulted(hit, subject, corpus) for hit in hits]
        return sources, as_sources(hits, day, corpus), confidence_of(subject, sources, hits)


def configured_chat() -> Chat | None:
    """Half a configuration is an error, and not a wish for no model."""
    is_wanted = any(settings.text(name) for name in (settings.LLM_URL, settings.LLM_MODEL))
    return _chat_at(configured_endpoint()) if is_wanted else None


# Questions share a client, so that they keep to its rate limit together.
_chat_at = lru_cache(maxsize=4)(Chat)


def _valid(question: str, filters: Filters, forum: str | None, limit: int) -> str:
    if not isinstance(question, str):
        raise TypeError(f"a question must be a str, not {type(question).__name__}")
    if not 0 < len(question := question.strip()) <= LONGEST_QUESTION:
        raise CitegroundError(f"a question must have from 1 to {LONGEST_QUESTION:,} characters, not {len(question):,}")
    if filters.jurisdiction not in (None, *countries()):
        raise CitegroundError(f"the jurisdiction must be one of {', '.join(sorted(countries()))}")
    if filters.since and filters.until and filters.since > filters.until:
        raise CitegroundError(f"since, {filters.since}, is after until, {filters.until}")
    if not 1 <= limit <= MOST_SOURCES:
        raise CitegroundError(f"the limit must be from 1 to {MOST_SOURCES} sources")
    if forum is not None:
        forum_named(forum)
    return question.encode(errors="replace").decode()


def _status(is_worth_asking: bool, written: Written | None, guarded: Guarded) -> Status:
    if not written:
        return Status.SOURCES if is_worth_asking else Status.REFUSED
    if not written.assessment:
        return Status.FAILED if written.failure else Status.REFUSED
    return Status.BLOCKED if guarded.blocked else Status.ANSWERED


def _words(status: Status, written: Written | None, guarded: Guarded, messages: Messages) -> str:
    words = messages[_WORDS_OF[status]] if status in _WORDS_OF else guarded.answer
    # The service's own words are English, so a translation gives them a line to themselves.
    return say("{words} {failure}.", words=words, failure=written.failure) if written and written.failure else words


def _with_citing(sources: list[Consulted], retrieved: Sources, guarded: Guarded) -> list[Consulted]:
    keys = {key for citation in guarded.report.citations for key in (citation.key, *citation.parallel)}
    pairs = zip(sources, retrieved.given, strict=True)
    return [replace(each, cited=not keys.isdisjoint(own.keys | {each.key or ""})) for each, own in pairs]
