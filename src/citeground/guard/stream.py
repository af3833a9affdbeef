"""Guard an answer while it arrives."""

import threading
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator

from citeground.guard.assessment import Assessment, Assessor, refuse_if_long
from citeground.guard.guarded import Guarded, footer, messages_for
from citeground.guard.holding import LONGEST_STOP, next_stop, safe_end, settled_end
from citeground.guard.marks import Cut, marked, marks_for, reasons_in_words
from citeground.guard.policy import Action
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.finding import Rule
from citeground.model.language import phrase

# The text is checked at stops that its own words fix, so where the chunks are cut makes no difference. Each check reads
# all of it, since an earlier sentence can make a later one wrong. So they grow rarer, and the total time is linear.
_GROWTH, _SHORTEST_STEP = 1.75, 160
# Until something has been shown, each stop in this many characters is tried.
_OPENING = 500

Chunk = str | None


class Gate:
    """Takes chunks, and gives what may be shown."""

    def __init__(self, assess: Assessor, close: Callable[[Assessment], Guarded]) -> None:
        self._exchange, self._policy, self._assess, self._close = assess.exchange, assess.policy, assess, close
        self._text, self._shown, self._next = "", 0, 0
        self._stop: int | None = None
        self._marked: set[int] = set()
        # A task that is cancelled abandons the answer while its thread may still be finishing it.
        self._ending = threading.Lock()
        self.result: Guarded | None = None

    def take(self, chunk: Chunk) -> bool:
        """Whether there is now anything to check."""
        if not isinstance(chunk, Chunk):
            raise TypeError(f"a chunk must be a str or None, not {type(chunk).__name__}; pass each chunk's text")
        refuse_if_long(len(self._text) + len(chunk or ""))
        self._text += chunk or ""
        return self._reach_a_stop()

    def _reach_a_stop(self) -> bool:
        if self._stop is None and self._next < len(self._text):
            self._stop = next_stop(self._text, self._next)
            if self._stop is None:
                self._next = max(self._next, len(self._text) - LONGEST_STOP)
        return self._stop is not None

    def release(self) -> str:
        pieces: list[str] = []
        while self._reach_a_stop() and (stop := self._stop) is not None:
            is_held = self._check(stop, pieces)
            is_opening = not (self._shown or is_held) and stop < _OPENING
            self._next = stop + 1 if is_opening else max(stop + _SHORTEST_STEP, int(stop * _GROWTH))
            self._stop = None
        return "".join(pieces)

    def _check(self, stop: int, pieces: list[str]) -> bool:
        """Add what may be shown of the text up to there. Returns whether a finding holds the rest back."""
        examination = self._assess.examine(self._text[:stop])
        if (settled := settled_end(examination, self._shown)) == self._shown:
            return False
        assessment = self._assess.assess(examination)
        cuts = self._cuts(assessment) if Action.REMOVE in self._policy.actions.values() else None
        pieces.append(self._show(assessment, safe_end(assessment, settled, self._shown, cuts)))
        return bool(assessment.those_that(Action.BLOCK))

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

    def _cuts(self, assessment: Assessment) -> list[Cut]:
        return assessment.cuts(messages_for(self._exchange, self._text, self._policy))

    def _show(self, assessment: Assessment, end: int) -> str:
        # Until a quotation is shown, its own citation may be still to come, and clear the one before it.
        # A sentence that is removed takes its mark with it, unless it has already been shown.
        doubted = (*assessment.those_that(Action.ANNOTATE), *assessment.those_that(Action.REMOVE))
        annotated = [each for each in doubted if (each.quoted_start or 0) <= end]
        marks = marks_for(annotated, messages_for(self._exchange, self._text, self._policy))
        # What a later sentence has put in doubt is named again, since its own place has gone by.
        late = {each.end: each.start for each in annotated if each.end <= self._shown and each.end not in self._marked}
        recalled = "".join(f" ({' '.join(self._text[start:at].split())}{marks[at]})" for at, start in late.items())
        shown = marked(self._text, marks, self._shown, end, self._cuts(assessment)) + recalled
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
