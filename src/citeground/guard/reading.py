"""How one source was understood."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceReading:
    number: int
    """Its place in the list, from 1."""
    citation: str | None
    """The authority that it was taken for; None for a passage that does not say whose it is."""
    keys: tuple[str, ...]
    characters: int
    """Of its text. With none, nothing can be compared with it."""
    note: str = ""
    """What could not be read, and what follows from that."""
