"""Download a publisher's holdings in advance, for a machine that then stays offline."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


class Progress(Protocol):
    """Whoever watches a long job."""

    def begin(self, label: str, total: int) -> None:
        """A stage starts, with so many steps."""

    def advance(self, steps: int) -> None: ...

    def reject(self, place: str, cause: str) -> None:
        """A row, volume or act was left out. The job goes on without it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Download:
    """What is still missing from one publisher. Making one changes nothing; `run` can be killed, and run again."""

    title: str
    size: int
    """In bytes."""
    is_estimate: bool
    run: Callable[[Progress], None]
