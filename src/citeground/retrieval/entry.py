"""What the search index holds of one text, and how a search narrows them down."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from citeground.model.authority import TextKind


class EntryKind(StrEnum):
    PROVISION = "provision"
    OPINION = "opinion"
    """Of a case in the corpus."""
    DECISION = "decision"
    """Of the graph."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    ref: str
    """Tells it from the others of its part."""
    kind: EntryKind
    record: str
    """A provision's key, a case's record, or the graph's id of a decision."""
    text: str
    source: str
    role: TextKind = TextKind.OPINION
    keys: tuple[str, ...] = ()
    name: str | None = None
    jurisdiction: str | None = None
    court: str | None = None
    first: date | None = None
    last: date | None = None
    """The first and last day of an edition, or those on which a case can have been decided. None is "not known"."""
    cites: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    """Entries that are indexed and removed together."""

    name: str
    """It changes whenever they do."""
    size: int
    """About how many they are."""
    entries: Callable[[], Iterable[Entry]]
    is_settled: bool = True
    """False while they could still change under the same name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scope:
    """The entries that a ranking may hold. None lets all pass."""

    kinds: Set[EntryKind] | None = None
    jurisdiction: str | None = None
    courts: Set[str] | None = None
    since: date | None = None
    until: date | None = None


def days_of(day: date | None, year: int | None) -> tuple[date | None, date | None]:
    if day or not year or not date.min.year <= year <= date.max.year:
        return day, day
    return date(year, 1, 1), date(year, 12, 31)
