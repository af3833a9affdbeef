"""A decision as an input gives it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    text: str
    source: str
    id: str | None = None
    name: str | None = None
    court: str | None = None
    day: date | None = None
    year: int | None = None
    keys: tuple[str, ...] = ()
    """Its own citations."""


class Skip(NamedTuple):
    place: str
    cause: str
    may_pass: bool = False
    """The fault is not in the file, so the next build tries again."""


class Content(Protocol):
    """Some decisions, or where to find them. It is sent to a worker."""

    def entries(self) -> Iterator[Entry | Skip]: ...


@dataclass(frozen=True, slots=True)
class Shard:
    stamp: str
    """The same for as long as its content is."""
    place: str
    content: Content
    size: int = 0
    """The bytes of input that it stands for."""


Reject = Callable[[str, str], object]
