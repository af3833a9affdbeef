"""Ask each system every question that it has not yet answered, several at a time, and count its answers."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Sequence, Set
from dataclasses import dataclass
from queue import SimpleQueue

from citeground.evaluation.collecting.ledger import Ledger
from citeground.evaluation.collecting.questions import Question
from citeground.evaluation.collecting.system import System
from citeground.llm.conversation import FILTERED, TRUNCATED
from citeground.llm.failures import BadQuestion, Refused, Unavailable
from citeground.model.progress import Progress

_log = logging.getLogger("citeground")

# Each has used all its retries, so the service is down, and the rest would only take hours to fail.
_FAILURES_IN_A_ROW = 10


@dataclass(frozen=True, slots=True)
class Failure:
    system: str
    id: str
    cause: str


class Collection:
    """Whoever gets an answer writes it at once, so an interruption loses only those still on their way."""

    def __init__(self, systems: Sequence[System], questions: Sequence[Question], ledger: Ledger) -> None:
        ledger.refuse_a_mixture(systems, questions)
        ledger.mend()
        self._systems, self._ledger = systems, ledger
        # Question by question, so that a wrong name for the last model shows at the start.
        self._left = deque((s, q) for q in questions for s in systems if (s.name, q.id) not in ledger.rows)
        self._outcomes: SimpleQueue[Failure | Exception | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._in_a_row: Counter[str] = Counter()

    def run(self, concurrency: int, progress: Progress) -> list[Failure]:
        """Raises `Refused` as soon as any model does."""
        total, failures = len(self._left), []
        progress.begin("asking", total)
        try:
            for _ in range(min(concurrency, total)):
                # Unlike an executor's threads, these do not hold up the exit until the model has answered.
                threading.Thread(target=self._work, daemon=True).start()
            for _ in range(total):
                outcome = self._outcomes.get()
                if isinstance(outcome, Exception):
                    raise outcome
                if outcome:
                    failures.append(outcome)
                    progress.reject(f"{outcome.system}, {outcome.id}", outcome.cause)
                progress.advance(1)
        finally:
            self._stop()
        return failures

    def _stop(self) -> None:
        with self._lock:
            self._left.clear()
        for system in self._systems:
            system.chat.stop()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._left:
                    return
                system, question = self._left.popleft()
            try:
                self._outcomes.put(self._ask(system, question))
            except Exception as error:
                self._outcomes.put(error)
                self._stop()

    def _ask(self, system: System, question: Question) -> Failure | None:
        if self._in_a_row[system.name] >= _FAILURES_IN_A_ROW:
            return None
        try:
            self._ledger.add(system, question, system.answer(question))
        except Refused as error:
            raise Refused(f"{system.chat.endpoint.model}: {error}") from error
        except (BadQuestion, Unavailable) as error:
            self._count(system, is_down=isinstance(error, Unavailable))
            return Failure(system.name, question.id, str(error))
        self._count(system, is_down=False)
        return None

    def _count(self, system: System, is_down: bool) -> None:
        with self._lock:
            if self._in_a_row[system.name] < _FAILURES_IN_A_ROW:
                self._in_a_row[system.name] = self._in_a_row[system.name] + 1 if is_down else 0
                if self._in_a_row[system.name] == _FAILURES_IN_A_ROW:
                    _log.warning("%s: failed %d times in a row, and is asked no more", system.name, _FAILURES_IN_A_ROW)


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """Of the questions of this run, whichever run got their answers."""

    system: str
    questions: int
    answered: int
    new: int
    failed: int
    not_asked: int
    truncated: int
    filtered: int
    without_temperature: int
    models: list[str]
    """The versions that answered."""


def tally(
    system: str,
    questions: Sequence[Question],
    ledger: Ledger,
    before: Set[tuple[str, str]],
    failures: Sequence[Failure],
) -> Tally:
    rows = [row for question in questions if (row := ledger.rows.get((system, question.id)))]
    reasons = [row.get("finish_reason") for row in rows]
    failed = sum(failure.system == system for failure in failures)
    return Tally(
        system=system,
        questions=len(questions),
        answered=len(rows),
        new=sum((system, row["id"]) not in before for row in rows),
        failed=failed,
        not_asked=len(questions) - len(rows) - failed,
        truncated=reasons.count(TRUNCATED),
        filtered=reasons.count(FILTERED),
        without_temperature=sum(row.get("temperature") is None for row in rows),
        models=sorted({row["model"] for row in rows}),
    )
