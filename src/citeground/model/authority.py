"""What sources know: cases, acts, provisions, and how much of the law they cover."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

OWN_TABLES = "own"
"""The `Provenance.id` of what a firm imported from its own tables."""
OWN_FILES = "documents"
"""That of a lawyer's own downloads, and of the record of her case."""
CORROBORATED = "corroborated"
"""That of a name and court on which two lists, or two citing opinions, agree."""
ACT_STATUS = "act-status"
"""That of what shows whether an act has been repealed, and proves nothing else of it."""
UNNAMED = "a case whose name is not recorded"
YOUR_FILE = "your file "
"""What stands before such a file's name in its `Provenance.title`."""
YOUR_TABLE = "your table "
OWN_TITLES = YOUR_FILE, YOUR_TABLE


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    """Where a fact comes from."""

    id: str
    title: str
    origin: str
    as_of: date
    may_accuse: bool
    """False for a source with typos or gaps, which may confirm a citation but never contradict one."""

    @property
    def is_a_file(self) -> bool:
        return self.id == OWN_FILES

    @property
    def is_corroborated(self) -> bool:
        return self.id == CORROBORATED

    @property
    def may_contradict(self) -> bool:
        """A download has no typos, so it can cast doubt on a citation. It proves nothing, since anyone can make one."""
        return self.may_accuse or self.is_a_file

    @property
    def rank(self) -> int:
        """Least for a publisher, then a user's file, and most for a list with typos."""
        return (not self.may_accuse) + (not self.may_contradict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Case:
    keys: tuple[str, ...]
    """Every address of the decision, the official one first."""
    names: tuple[str, ...]
    """Every caption it goes by, the one to show first."""
    source: Provenance
    court: str | None = None
    year: int | None = None
    decided: date | None = None
    last_page: int | None = None
    """In the volume of its first key."""
    is_last_page_a_guess: bool = False
    """The case may run on past it."""
    record: str | None = None
    """The publisher's own name for it, as in "cap:f3d/925/1291-01". Its texts are filed under this or a key."""
    state: str | None = None
    """The state that it comes from, where a source gives that and not the court."""
    has_every_caption: bool = False
    """It had one docket, or each case that was decided with it is held at its address."""

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass(frozen=True, slots=True, kw_only=True)
class Period:
    """A time in force: from `start`, up to but not including `end`. None is "not known" or "not yet".

    A `start` of `date.max` is for what has been enacted with no day set for it to come into force.
    """

    start: date | None = None
    end: date | None = None
    started_by: str | None = None
    """The enacting law, as in "Law 2108-IX"."""
    ended_by: str | None = None
    """What ended it, as in "repealed by Pub. L. 104-134". With no `end`, it ended on an unknown date."""

    def includes(self, day: date) -> bool:
        if self.start and day < self.start:
            return False
        return day < self.end if self.end else self.ended_by is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Act:
    """A code, law or regulation as a whole. Its key is the collection of its provisions' keys."""

    key: str
    title: str
    source: Provenance
    period: Period = Period()


@dataclass(frozen=True, slots=True, kw_only=True)
class Provision:
    """A section, article or rule. It is law only while its act is, whatever its own periods say."""

    key: str
    source: Provenance
    periods: tuple[Period, ...] = (Period(),)
    """In order of time; more than one where a number was removed and used again."""

    def in_force_on(self, day: date) -> bool:
        return any(period.includes(day) for period in self.periods)


class Presence(StrEnum):
    PRESENT = "present"
    FORMER = "former"
    POSSIBLE = "possible"
    """The label stands in the running text of the part above it, where it may be a part or a cross-reference."""


class Subdivision(NamedTuple):
    path: tuple[str, ...]
    """Its labels, from the highest level down: ("b", "7", "C")."""
    presence: Presence = Presence.PRESENT
    last_year: int | None = None
    """A former part was gone by the end of this year."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    """The subdivisions of one provision on the source's date, without their words. It may have none."""

    key: str
    parts: tuple[Subdivision, ...]
    source: Provenance
    since: date | None = None
    """The list says nothing of the numbering before this day."""
    is_whole: bool = True
    """False for a list that may confirm a part, but not deny one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Enactment:
    """A law as it was passed, under one of its two addresses: its number, or the page where it is printed."""

    key: str
    parallel: str
    """The other address."""
    enacted: date
    source: Provenance
    last_page: int | None = None
    """It runs no further, as far as the source shows."""


class Completeness(StrEnum):
    COMPLETE = "complete"
    NEAR_COMPLETE = "near-complete"
    PARTIAL = "partial"


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    """How much of one collection a source holds, as of the source's date. A miss means no more than this."""

    collection: str
    completeness: Completeness
    source: Provenance
    last_page: int | None = None
    """In a volume, the claim stops here: orders and tables follow."""
    since: date | None = None
    """The first day of an edition; without `until`, the last renumbering, before which the source says nothing."""
    until: date | None = None
    """Set for an edition: the day it was replaced or, if that is not known, the day after the source's date."""
    ceiling: int | None = None
    """No provision, former or future, is plausibly numbered above this, or other than in digits."""
    lists_former: bool = True
    """False where a repealed provision can vanish from the source without a trace."""

    @property
    def is_outgrown(self) -> bool:
        """It was whole on its day, but so much has been added since that only its ceiling still holds."""
        return self.completeness is Completeness.PARTIAL and self.ceiling is not None and self.until is None


@dataclass(frozen=True, slots=True, kw_only=True)
class VolumeYears:
    """The years of decision to expect in a reporter's volume."""

    collection: str
    first: int
    last: int
    source: Provenance


class TextKind(StrEnum):
    HEAD_MATTER = "head matter"
    """The caption, headnotes and names of counsel: no words of the court."""
    MAJORITY = "majority"
    PLURALITY = "plurality"
    CONCURRENCE = "concurrence"
    CONCURRENCE_IN_PART = "concurrence in part"
    DISSENT = "dissent"
    OPINION = "opinion"
    """An opinion of no stated kind, or all of a case's opinions in one."""
    PROVISION = "provision"

    @property
    def is_the_courts(self) -> bool:
        return self in (TextKind.MAJORITY, TextKind.PLURALITY, TextKind.OPINION)

    @property
    def is_separate(self) -> bool:
        return self in (TextKind.DISSENT, TextKind.CONCURRENCE, TextKind.CONCURRENCE_IN_PART)


@dataclass(frozen=True, slots=True, kw_only=True)
class Text:
    """The words of one opinion, or of one edition of a provision."""

    of: str
    """A case's `record`, or a key."""
    kind: TextKind
    body: str
    """One paragraph to a line."""
    source: Provenance
    author: str | None = None
    pages: tuple[tuple[int, str], ...] = ()
    """Where each page starts in `body`, with its number; "" where the page is unknown, as in footnotes."""
    period: Period = Period()
    """When a provision had this wording."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """One case cites another. Each is given by its `record`."""

    citing: str
    cited: str
    times: int
    source: Provenance


@dataclass(frozen=True, slots=True, kw_only=True)
class Miss:
    """A source with gaps was asked about the case cited at `key`, and has none that starts there."""

    key: str
    source: Provenance
    name: str | None = None
    """The name that was searched for; None where only the address was looked up."""
    nearest: str | None = None
    """A key of the case that the search found, or of the one that runs through the cited page."""
