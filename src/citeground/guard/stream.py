"""Guard an answer while it arrives."""

import re
import threading
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator

from citeground.guard.assessment import Assessment, Assessor, refuse_if_long
from citeground.guard.guarded import Guarded, footer, messages_for
from citeground.guard.holding import safe_end
from citeground.guard.marks import marked, marks_for, reasons_in_words
from citeground.guard.policy import Action
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.finding import Rule
from citeground.model.language import phrase

# The text is checked at places that its own words fix, so where the chunks are cut makes no difference.
_PLACE = re.compile(r"""[.?!][)\]"”’»*_]{0,8}(?=\s)|\n""")
_LONGEST_PLACE, _SHORTEST_STEP = 10, 60
# Each check reads the whole text, so they grow rarer to keep the total time linear.
_STEPS_TO_DOUBLE = 20

Chunk = str | None


class Gate:
    """Takes chunks, and gives what may be shown."""

    def __init__(self, assess: Assessor, close: Callable[[Assessment], Guarded]) -> None:
        self._exchange, self._policy, self._assess, self._close = assess.exchange, assess.policy, assess, close
        self._text, self._shown, self._next = "", 0, 0
        self._marked: set[int] = set()
        # A task that is cancelled abandons the answer while its thread may still be finishing it.
        self._ending = threading.Lock()
        self.result: Guarded | None = None

    def take(self, chunk: Chunk) -> bool:
        """Whether there is now anything to check."""
        if not isinstance(chunk, str | None):
            raise TypeError(f"a chunk must be a str or None, not {type(chunk).__name__}; pass each chunk's text")
        refuse_if_long(len(self._text) + len(chunk or ""))
        self._next = max(self._next, len(self._text) - _LONGEST_PLACE)
        self._text += chunk or ""
        return bool(_PLACE.search(self._text, self._next))

    def release(self) -> str:
        pieces = []
        while place := _PLACE.search(self._text, self._next):
            self._next = place.end() + max(_SHORTEST_STEP, place.end() // _STEPS_TO_DOUBLE)
            examination = self._assess.examine(self._text[: place.end()])
            # While no sentence is complete enough to show, a check could only add a mark to one that has been shown.
            if (
                safe_end(examination.prose, (), self._shown) > self._shown
                or Action.ANNOTATE in self._policy.actions.values()
            ):
                assessment = self._assess.assess(examination)
                end = safe_end(assessment.answer.examination.prose, assessment.those_that(Action.BLOCK), self._shown)
                pieces.append(self._show(assessment, end))
        return "".join(pieces)

    def finish(self) -> str:
        """Only now is anything blocked: a later sentence can complete a name, or admit an overruling."""
        with self._ending:
            assessment = self._assess(self._text)
            self.result = result = self.result or self._close(assessment)
        if not result.blocked:
            return self._show(assessment, len(self._text)) + footer(result.notices)
        if not self._shown:
            return result.text
        messages = messages_for(self._exchange, self._text, self._policy)
        return (
            f"\n\n{reasons_in_words('stopped', assessment.those_that(Action.BLOCK), messages)}{footer(result.notices)}"
        )

    def abandon(self) -> None:
        """What was held back stays so, and the answer still has its event."""
        with self._ending:
            if not self.result:
                why = phrase("The stream ended before the answer did.")
                try:
                    assessment = self._assess(self._text)
                except DocumentError:  # It has too many citations, which is why it ended.
                    assessment = self._assess(self._text[: self._shown])
                self.result = self._close(assessment.with_finding(Rule.INCOMPLETE, why, self._policy))

    def _show(self, assessment: Assessment, end: int) -> str:
        cuts = assessment.cuts(messages_for(self._exchange, self._text, self._policy))
        if not self.result:  # A later sentence may yet clear what is to be removed.
            end = max(self._shown, min([end, *(cut.start for cut in cuts if cut.end > self._shown)]))
        # Until a quotation is shown, its own citation may be still to come, and clear the one before it.
        annotated = [each for each in assessment.those_that(Action.ANNOTATE) if (each.quoted_start or 0) <= end]
        annotated += (each for each in assessment.those_that(Action.REMOVE) if each.end <= self._shown)
        marks = marks_for(annotated, messages_for(self._exchange, self._text, self._policy))
        # What a later sentence has put in doubt is named again, since its own place has gone by.
        late = {each.end: each.start for each in annotated if each.end <= self._shown and each.end not in self._marked}
        recalled = "".join(f" ({' '.join(self._text[start:at].split())}{marks[at]})" for at, start in late.items())
        shown = marked(self._text, marks, self._shown, end, cuts) + recalled
        self._marked.update(at for at in marks if at <= end)
        self._shown = end
        return shown


class _Outcome:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    @property
    def result(self) -> Guarded:
        if not self._gate.result:
            raise CitegroundError("the stream has no result until it has been read to its end")
        return self._gate.result


class Stream(_Outcome):
    def __init__(self, chunks: Iterable[Chunk], gate: Gate) -> None:
        super().__init__(gate)
        self._pieces = _pieces(chunks, gate)

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        return next(self._pieces)


class AsyncStream(_Outcome):
    def __init__(self, chunks: AsyncIterable[Chunk], gate: Gate) -> None:
        super().__init__(gate)
        self._pieces = _async_pieces(chunks, gate)

    def __aiter__(self) -> AsyncIterator[str]:
        return self

    async def __anext__(self) -> str:
        return await anext(self._pieces)


def _pieces(chunks: Iterable[Chunk], gate: Gate) -> Iterator[str]:
    try:
        for chunk in chunks:
            if gate.take(chunk) and (piece := gate.release()):
                yield piece
        yield gate.finish()
    finally:
        gate.abandon()


async def _async_pieces(chunks: AsyncIterable[Chunk], gate: Gate) -> AsyncIterator[str]:
    from asyncio import shield, to_thread

    try:
        async for chunk in chunks:
            if gate.take(chunk) and (piece := await to_thread(gate.release)):
                yield piece
        yield await to_thread(gate.finish)
    finally:
        await shield(to_thread(gate.abandon))
