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
