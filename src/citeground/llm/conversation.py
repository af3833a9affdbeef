"""What a chat model is sent and what it gives back, whoever serves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

TRIAL = "Say OK."
"""A question that no model refuses for its words."""
TRUNCATED, FILTERED = "length", "content_filter"


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    text: str
    model: str
    """The version that the service says answered, or else the name that it was asked for."""
    finish_reason: str | None
    """In OpenAI's words, whoever serves it: "stop", `TRUNCATED`, `FILTERED`."""
    temperature: float | None
    """None where the model was left to its own."""


class Backend(Protocol):
    def send(self, messages: Sequence[Message], temperature: float | None, max_tokens: int | None) -> Answer:
        """One try. Raises only the errors of `citeground.llm.failures`."""
