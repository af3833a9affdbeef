"""What `ask` gives."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from citeground.guard.guarded import Guarded

if TYPE_CHECKING:
    from citeground.guard.consulted import Consulted


class Status(StrEnum):
    ANSWERED = "answered"
    SOURCES = "sources"
    """No LLM is configured."""
    REFUSED = "refused"
    BLOCKED = "blocked"
    FAILED = "failed"
    """The LLM gave no answer."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    status: Status
    text: str
    """All of it as plain text, to show."""
    answer: str
    """The model's words, or why there are none."""
    sources: "tuple[Consulted, ...]"
    doubts: tuple[str, ...]
    notices: tuple[str, ...]
    """The mark of a draft comes first."""
    requires_review: bool
    confidence: float | None
    """None where the caller gave the sources."""
    repairs: int
    model: str | None
    guarded: Guarded | None
    """Where the model wrote something. Its original is for a reviewer."""
    id: str
    """That of its event."""
