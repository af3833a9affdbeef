"""What a check saw. It is no verdict, and its words are put together only when it becomes a finding."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self, TypedDict, Unpack

from citeground.model.authority import Provenance
from citeground.model.finding import Fix, Rule
from citeground.model.language import ENGLISH, capitalized, local, spoken


class Outcome(Enum):
    CONFIRMED = auto()
    CONTRADICTED = auto()
    UNKNOWN = auto()


class Strength(Enum):
    """How much a contradiction shows."""

    PROOF = auto()
    SIGN = auto()
    """It is evidence against the citation, short of proof."""
    REMARK = auto()
    """A reader should know of it, but the citation may well be sound."""


class Details(TypedDict, total=False):
    source: Provenance | None
    evidence: Mapping[str, object]
    aside: str
    is_admitted: bool
    fix: Fix | None


@dataclass(frozen=True, slots=True)
class Observation:
    outcome: Outcome
    rule: Rule | None
    fact: str = ""
    """What was found, as a sentence without its full stop."""
    advice: str = ""
    """What to do next, as a clause or a sentence without its full stop."""
    strength: Strength = Strength.SIGN
    source: Provenance | None = None
    """The list or text on whose word the fact rests."""
    evidence: Mapping[str, object] = field(default_factory=dict)
    """What the source says, in values that JSON can hold."""
    aside: str = ""
    """Whole sentences that follow the advice."""
    is_admitted: bool = False
    """The document itself says so."""
    reason: str = ""
    """Why the check could not be made."""
    fix: Fix | None = None
    """The correction, where the check that found the fault is certain of it."""

    @classmethod
    def confirmed(cls, rule: Rule | None = None, source: Provenance | None = None) -> Self:
        """The fault that `rule` names was looked for, and is not there."""
        return cls(Outcome.CONFIRMED, rule, source=source)

    @classmethod
    def contradicted(
        cls, rule: Rule, fact: str, advice: str = "", *, is_proof: bool = False, **details: Unpack[Details]
    ) -> Self:
        return cls(Outcome.CONTRADICTED, rule, fact, advice, Strength.PROOF if is_proof else Strength.SIGN, **details)

    @classmethod
    def noted(cls, rule: Rule, fact: str, advice: str = "", **details: Unpack[Details]) -> Self:
        return cls(Outcome.CONTRADICTED, rule, fact, advice, Strength.REMARK, **details)

    @classmethod
    def unknown(cls, rule: Rule, fact: str, advice: str = "", **details: Unpack[Details]) -> Self:
        """Something that the citation asserts could not be settled, so it cannot be verified."""
        return cls(Outcome.UNKNOWN, rule, fact, advice, **details)

    @classmethod
    def skipped(cls, reason: str) -> Self:
        """The check had nothing to test, or nothing to test it with, and has no bearing on the verdict."""
        return cls(Outcome.UNKNOWN, None, reason=reason)

    @property
    def message(self) -> str:
        """In the language being spoken."""
        advice = (". " if self.advice[:1].isupper() else "; ") + local(self.advice) if self.advice else ""
        return f"{self.local_fact}{advice}. {local(self.aside)}".rstrip()

    @property
    def local_fact(self) -> str:
        # An English fact may open with a name such as "eBay"; a Ukrainian one often opens with "справа №".
        return str(self.fact) if spoken() == ENGLISH else local(capitalized(self.fact))
