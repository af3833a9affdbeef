"""A model's view of whether passages support a statement."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from citeground.model.claim import Passage


class Stance(StrEnum):
    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    SILENT = "silent"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Judgement:
    stance: Stance
    passages: Sequence[Passage] = ()
    """Those that it rests on, the most telling first."""
    evidence: str | None = None
    """The very words of the first of those that decide it."""
    reason: str = "the model is unsure"
    """Why it is `UNSURE`."""


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    def judge(self, statement: str, passages: Sequence[Passage], *, is_case: bool) -> Judgement:
        """From these passages alone. A judge that fails is `UNSURE`, and does not raise."""
