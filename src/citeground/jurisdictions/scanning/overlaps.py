"""Choose between readings of the same characters."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class _Spanned(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


_Reading = TypeVar("_Reading", bound=_Spanned)


def apart(readings: Iterable[_Reading]) -> list[_Reading]:
    """In reading order, without those that start inside an earlier one. A tie goes to the first."""
    kept: list[_Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.start):
        if not kept or kept[-1].end <= reading.start:
            kept.append(reading)
    return kept


class Coverage:
    """The characters of a text that some reading has taken."""

    def __init__(self, text: str, readings: Iterable[_Spanned]) -> None:
        self._taken = bytearray(len(text))
        for start, end in {(reading.start, reading.end) for reading in readings}:
            self.add(start, end)

    def add(self, start: int, end: int) -> None:
        self._taken[start:end] = b"\1" * (end - start)

    def overlaps(self, start: int, end: int) -> bool:
        return self._taken.find(1, start, end) >= 0

    def __contains__(self, position: int) -> bool:
        return self.overlaps(position, position + 1)
