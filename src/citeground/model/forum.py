"""The court that a document is written for, and what is needed to tell whether a decision binds it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from citeground.model.claim import Force


class Origin(StrEnum):
    GIVEN = "given"
    CAPTION = "caption"


@dataclass(frozen=True, slots=True, kw_only=True)
class Forum:
    jurisdiction: str
    name: str
    court: str | None = None
    """Its id; None for a whole country or state, or a trial court that is known only by its kind."""
    region: str | None = None
    """The US state, or the part of the UK, where it sits."""
    origin: Origin = Origin.GIVEN


@dataclass(frozen=True, slots=True, kw_only=True)
class Precedent:
    """A cited decision."""

    jurisdiction: str
    court: str | None
    """By the corpus, or else as cited."""
    cited_court: str | None
    keys: tuple[str, ...]
    year: int | None
    decided: date | None
    is_recent: bool
    """It may be too new for the reporters."""
    written: str
    """Its full citation from the address on, with the parentheticals."""
    sentence: Callable[[], str]
    """The sentence that it supports, with its parentheticals. Costly, so ask only where it decides."""
    document_says: Callable[[str], bool]
    """Whether a pattern occurs anywhere in the document, in lower case."""


@dataclass(frozen=True, slots=True)
class BindingForce:
    """A hierarchy's answer."""

    force: Force
    reason: str
    is_sure: bool = True
    """False where it rests on a presumption, or on a rule with exceptions, and so may accuse no one."""
    is_from_elsewhere: bool = False
    """It is another circuit's, so that "this Circuit has held" is false of it."""


def binding(reason: str) -> BindingForce:
    return BindingForce(Force.BINDING, reason)


def persuasive(reason: str, *, is_sure: bool = True, is_from_elsewhere: bool = False) -> BindingForce:
    return BindingForce(Force.PERSUASIVE, reason, is_sure, is_from_elsewhere)


def unknown(reason: str) -> BindingForce:
    return BindingForce(Force.UNKNOWN, reason)
