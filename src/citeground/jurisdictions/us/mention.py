"""A citation while it is being read."""

import re
from dataclasses import dataclass, field
from datetime import date

from citeground.model.citation import Citation, Form, Kind
from citeground.model.dates import ENGLISH_DAY, english_day
from citeground.model.keys import is_database

AS_WRITTEN = "us:? "
"""What opens a key that is only the citation's own words."""
_DAY = re.compile(rf"{ENGLISH_DAY} \s* \)", re.VERBOSE)
_USUAL = dict(vars(Citation(key=None, kind=Kind.OTHER, jurisdiction="us", text="", start=0, end=0)))


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    kind: Kind
    key: str | None = None
    form: Form = Form.FULL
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
    """How a short form points: by "volume", "id", "supra", "name", "section" or "rule"."""
    pointer: str = ""
    """What it points with: the volume's collection, or a section or rule number."""

    def __post_init__(self) -> None:
        self.opens, self.closes = self.start, self.end

    def lean_on(self, other: "Mention") -> None:
        """Make this short form mean what `other` means."""
        full = other.antecedent or other
        self.key, self.kind, self.year, self.court = other.key, other.kind, full.year, full.court
        self.parallel, self.is_general = other.parallel, other.is_general
        self.antecedent = full if full.form is Form.FULL and full.key == self.key else None

    def _day(self, text: str) -> date | None:
        found = _DAY.search(text, self.end, self.closes)
        day = english_day(found) if found else None
        return day if day and day.year == self.year else None

    def citation(self, text: str) -> Citation:
        # A frozen dataclass sets its fields one call at a time, which would take a twentieth of the scan.
        citation = object.__new__(Citation)
        fields = _USUAL.copy()
        fields["key"], fields["kind"], fields["form"] = self.key, self.kind, self.form
        fields["text"], fields["start"], fields["end"] = text[self.start : self.end], self.start, self.end
        fields["full_start"], fields["full_end"] = self.opens, self.closes
        fields["name"], fields["name_is_inferred"] = self.name, self.name_is_inferred
        fields["year"], fields["court"], fields["pin"] = self.year, self.court, self.pin
        fields["parallel"], fields["docket"], fields["signal"] = self.parallel, self.docket, self.signal
        fields["parentheticals"], fields["history"] = self.parentheticals, self.history
        fields["antecedent"] = self.antecedent.start if self.antecedent else None
        fields["acknowledged"] = self.acknowledged
        if self.year and self.form is Form.FULL and (self.docket or (self.key and is_database(self.key))):
            fields["day"] = self._day(text)
        object.__setattr__(citation, "__dict__", fields)
        return citation
