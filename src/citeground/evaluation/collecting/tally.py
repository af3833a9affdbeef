"""Count what a system has answered."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from citeground.evaluation.collecting.collection import Failure
from citeground.evaluation.collecting.ledger import Ledger
from citeground.evaluation.collecting.questions import Question
from citeground.llm.conversation import FILTERED, TRUNCATED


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
