"""Download a publisher's holdings in advance, for a machine that then stays offline."""

from collections.abc import Callable
from dataclasses import dataclass

from citeground.model.progress import Progress


@dataclass(frozen=True, slots=True, kw_only=True)
class Download:
    """What is still missing from one publisher. Making one changes nothing; `run` can be killed, and run again."""

    title: str
    size: int
    """In bytes."""
    is_estimate: bool
    run: Callable[[Progress], None]
