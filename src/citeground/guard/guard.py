"""The guard."""

import os
from collections.abc import AsyncIterable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, TypedDict, Unpack

from citeground.checks.checker import Checker, as_day
from citeground.guard.assessment import Assessment, Assessor, Exchange, refuse_if_long
from citeground.guard.events import Sink, emit, event_of, file_sink
from citeground.guard.guarded import Guarded, decide, messages_for, screening_of
from citeground.guard.messages import language_of
from citeground.guard.policy import Policy, read_policy
from citeground.guard.screening import Screening, screen
from citeground.guard.stream import AsyncStream, Chunk, Gate, Stream
from citeground.model.errors import CitegroundError
from citeground.model.language import speaking

if TYPE_CHECKING:
    from citeground.llm.conversation import Answer, Message


class Occasion(TypedDict, total=False):
    sources: Iterable[object] | None
    """What was retrieved for the model: citations, passages, or documents with a citation and a text."""
    as_of: date | None
    forum: str | None
    model: str | None
    query_type: str | None
    confidence: float | None
    """These three are for the event. The type is by default the question's topic; the confidence is the retriever's."""


class About(Occasion, total=False):
    question: str | None


class Guard:
    """Stops or marks a bad citation before a reader sees it. Reusable, and safe to share between threads.

    `policy` is "strict", "advisory", or the path of a TOML file. `checker` says which corpus and sources to ask.
    `sink` gets one `Event` for each answer: it is a function, or the path of a JSON Lines file.
    """

    def __init__(
        self,
        policy: str | os.PathLike[str] | Policy = "strict",
        *,
        checker: Checker | None = None,
        sink: Sink | str | os.PathLike[str] | None = None,
    ) -> None:
        self.policy = policy if isinstance(policy, Policy) else read_policy(policy)
        self.checker = checker or Checker()
        self.sink = sink if sink is None or callable(sink) else file_sink(sink)

    def check_input(self, question: str) -> Screening:
        """What the question is about, and the notices that it calls for. `check_output` adds them by itself."""
        return screen(_question(question), self.policy)

    def check_output(self, text: str, **about: Unpack[About]) -> Guarded:
        """Show the result's `text`. If a check cannot run at all, this raises, and nothing has passed."""
        exchange = self._exchange(about)
        return self._close(exchange, Assessor(exchange, self.checker, self.policy)(text))

    async def acheck_output(self, text: str, **about: Unpack[About]) -> Guarded:
        """`check_output`, in a thread."""
        from asyncio import to_thread

        return await to_thread(self.check_output, text, **about)

    def generate(
        self, call: Callable[[list[dict[str, str]]], object], question: str, **about: Unpack[Occasion]
    ) -> Guarded:
        """Have your own model answer from the `sources`, and mend what the guard objects to.

        `call` gets chat messages, each with a `role` and a `content`, and returns the model's text.
        """
        from citeground.guard.consulted import as_consulted
        from citeground.guard.writing import answer_of, write

        exchange = self._exchange({**about, "question": _question(question)})
        assess, model = Assessor(exchange, self.checker, self.policy), exchange.model or ""
        shown = [as_consulted(each) for each in exchange.sources.given] if exchange.sources else None

        def complete(messages: "Sequence[Message]") -> "Answer":
            return answer_of(call([{"role": each.role, "content": each.text} for each in messages]), model)

        written = write(question, shown, complete, model, assess)
        if written.failure:
            raise CitegroundError(written.failure)
        messages, screening = messages_for(exchange, question, self.policy), screening_of(exchange, self.policy)
        guarded = decide(written.assessment or assess(""), screening, messages, self.policy)
        event = replace(
            event_of(guarded, exchange, self.policy), refused=not written.assessment, repairs=written.repairs
        )
        emit(event, self.sink)
        return (
            guarded if written.assessment else replace(guarded, answer=messages["refused"], notices=screening.notices)
        )

    def stream(self, chunks: Iterable[Chunk], **about: Unpack[About]) -> Stream:
        """The pieces of text to show, each once it has been checked. After the last, the stream has a `result`."""
        return Stream(chunks, self._gate(about))

    def astream(self, chunks: AsyncIterable[Chunk], **about: Unpack[About]) -> AsyncStream:
        """`stream`, for `async for`."""
        return AsyncStream(chunks, self._gate(about))

    def _gate(self, about: About) -> Gate:
        exchange = self._exchange(about)
        return Gate(Assessor(exchange, self.checker, self.policy), partial(self._close, exchange))

    def _exchange(self, about: About) -> Exchange:
        if unknown := about.keys() - About.__annotations__.keys():
            raise TypeError(f"unexpected argument {min(unknown)!r}; use {', '.join(About.__annotations__)}")
        day, sources, question = as_day(about.get("as_of")) or date.today(), None, about.get("question")
        if (given := about.get("sources")) is not None:
            from citeground.guard.sources import read_sources

            with self.checker.engine.snapshot() as corpus, speaking(language_of(_question(question or ""))):
                sources = read_sources(given, day, corpus)
        if (confidence := about.get("confidence")) is not None and not 0 <= confidence <= 1:
            raise CitegroundError("the confidence must be from 0 to 1")
        return Exchange(
            question=None if question is None else _question(question),
            sources=sources,
            as_of=day,
            forum=about.get("forum"),
            model=about.get("model"),
            query_type=about.get("query_type"),
            confidence=None if confidence is None else float(confidence),
        )

    def _close(self, exchange: Exchange, assessment: Assessment) -> Guarded:
        messages = messages_for(exchange, assessment.answer.examination.text, self.policy)
        guarded = decide(assessment, screening_of(exchange, self.policy), messages, self.policy)
        if self.sink:
            emit(event_of(guarded, exchange, self.policy), self.sink)
        return guarded


def _question(question: str) -> str:
    if not isinstance(question, str):
        raise TypeError(f"a question must be a str, not {type(question).__name__}")
    refuse_if_long(len(question))
    return question
