"""A model's view of whether passages support a statement."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Protocol, runtime_checkable

from citeground.model.authority import TextKind
from citeground.model.claim import Passage
from citeground.model.language import phrase


class Stance(StrEnum):
    SUPPORTS = "supports"
    PARTLY = "partly"
    """It supports only a part."""
    CONTRADICTS = "contradicts"
    SILENT = "silent"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Question:
    """What a judge is asked. One that reads only short passages needs no more than the first three fields."""

    statement: str
    passages: Sequence[Passage]
    is_case: bool = True
    _: KW_ONLY
    after_gaps: frozenset[int] = frozenset()
    """The places, among the passages, before which paragraphs were left out. The end is a place too."""
    name: str | None = None
    court: str | None = None
    date: str | None = None
    pin: str | None = None
    signal: str | None = None
    sentence: str | None = None
    """Where the statement is a parenthetical, the sentence that the citation follows."""
    is_shared: bool = False
    """Other authorities are cited for the same sentence."""
    cites_a_separate_opinion: bool = False


def is_authority(kind: TextKind | None, cites_a_separate_opinion: bool) -> bool:
    """A headnote is no authority, and nor is a dissent unless it is cited as one."""
    return kind is not TextKind.HEAD_MATTER and (cites_a_separate_opinion or kind is not TextKind.DISSENT)


@dataclass(frozen=True, slots=True)
class Judgement:
    stance: Stance
    passages: Sequence[Passage] = ()
    """Those that it rests on, the most telling first."""
    evidence: str | None = None
    """The very words of the first of those that decide it."""
    reason: str = phrase("the model is unsure")
    """Why it is `UNSURE`."""
    unsupported_part: str | None = None
    """The statement's own words, where it is `PARTLY` supported."""


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    def judge(self, question: Question) -> Judgement:
        """From its passages alone. A judge that fails is `UNSURE`, and does not raise."""


@runtime_checkable
class Reader(Judge, Protocol):
    """A judge that reads whole opinions, tells a rule from the facts around it, and charges by the token."""

    room: int
    """How many characters of an authority one question may hold."""
    at_once: int
    """How many questions it takes at a time."""

    def tokens(self, question: Question) -> int:
        """An estimate of what the question costs to send."""
