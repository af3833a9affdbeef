"""A citation while it is being read."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from citeground.model.citation import Citation, Form, Kind
from citeground.model.dates import ENGLISH_DAY, english_day
from citeground.model.keys import is_database

AS_WRITTEN = "us:? "
"""What opens a key that is only the citation's own words."""
_DAY = re.compile(rf"{ENGLISH_DAY} \s* \)", re.VERBOSE)
_FULL, _SHORT = Form.FULL, Form.SHORT


class _Unfrozen:
    """Takes a `Citation`'s fields, and then its class. A frozen dataclass sets each field several times as slowly."""


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    kind: Kind
    key: str | None = None
    name: str | None = None
    name_is_inferred: bool = False
    year: int | None = None
    court: str | None = None
    pin: str | None = None
    parallel: tuple[str, ...] = ()
    docket: str | None = None
    signal: str | None = None
    parentheticals: tuple[str, ...] = ()
    history: str | None = None
    antecedent: "Mention | None" = None
    acknowledged: bool = False
    is_general: bool = False
    """It was read by its shape alone."""

    opens: int = field(init=False)
    """Where the whole citation begins, case name included."""
    closes: int = field(init=False)
    """Where it ends, pin and parentheticals included."""
    shape: str = ""
    """How a short form points: by "volume", "id", "supra", "name", "section" or "rule". A full one has none."""
    pointer: str = ""
    """What it points with: the volume's collection, or a section or rule number."""

    def __post_init__(self) -> None:
        self.opens, self.closes = self.start, self.end

    def lean_on(self, other: "Mention") -> None:
        """Make this short form mean what `other` means."""
        full = other.antecedent or other
        self.key, self.kind, self.year, self.court = other.key, other.kind, full.year, full.court
        self.parallel, self.is_general = other.parallel, other.is_general
        self.antecedent = full if not full.shape and full.key == self.key else None

    def _day(self, text: str) -> date | None:
        found = _DAY.search(text, self.end, self.closes)
        day = english_day(found) if found else None
        return day if day and day.year == self.year else None

    def citation(self, text: str) -> Citation:
        draft: Any = _Unfrozen()
        draft.key = self.key
        draft.kind = self.kind
        draft.form = _SHORT if self.shape else _FULL
        draft.jurisdiction = "us"
        draft.text = text[self.start : self.end]
        draft.start = self.start
        draft.end = self.end
        draft.full_start = self.opens
        draft.full_end = self.closes
        draft.page = None
        draft.name = self.name
        draft.name_is_inferred = self.name_is_inferred
        draft.year = self.year
        has_a_day = self.year and not self.shape and (self.docket or (self.key and is_database(self.key)))
        draft.day = self._day(text) if has_a_day else None
        draft.court = self.court
        draft.pin = self.pin
        draft.parallel = self.parallel
        draft.docket = self.docket
        draft.signal = self.signal
        draft.parentheticals = self.parentheticals
        draft.history = self.history
        draft.antecedent = self.antecedent.start if self.antecedent else None
        draft.acknowledged = self.acknowledged
        draft.__class__ = Citation
        citation: Citation = draft
        return citation
