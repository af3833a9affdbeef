"""What later became of a case or a provision."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from citeground.model.authority import Case, Provenance


class TreatmentKind(StrEnum):
    """Gravest first."""

    OVERRULED = "overruled"
    REVERSED = "reversed"
    VACATED = "vacated"
    ABROGATED = "abrogated"
    SUPERSEDED = "superseded"
    OVERRULED_IN_PART = "overruled in part"
    REVERSED_IN_PART = "reversed in part"
    VACATED_IN_PART = "vacated in part"
    ABROGATED_IN_PART = "abrogated in part"
    SUPERSEDED_IN_PART = "superseded in part"
    APPARENTLY_OVERRULED = "apparently overruled"
    """An opinion says so, but which case it means is inferred, or it may have lacked the power."""
    QUESTIONED = "questioned"
    DISTINGUISHED = "distinguished"

    @property
    def rank(self) -> int:
        return list(TreatmentKind).index(self)

    @property
    def ends_the_case(self) -> bool:
        return self.rank < TreatmentKind.OVERRULED_IN_PART.rank

    @property
    def is_bad_law(self) -> bool:
        """In whole or in part."""
        return self.rank < TreatmentKind.APPARENTLY_OVERRULED.rank

    @property
    def is_mild(self) -> bool:
        """Any court may do this to any case."""
        return self.rank >= TreatmentKind.QUESTIONED.rank


@dataclass(frozen=True, slots=True, kw_only=True)
class Treatment:
    """What a later decision did to the case at `key`."""

    key: str
    kind: TreatmentKind
    by_name: str
    """Empty where the source does not say."""
    by_key: str | None
    on: date
    """`date.min` where the source does not say, so that it shows on every date."""
    source: Provenance


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedTreatment(Treatment):
    """One that holds only for a case of this name, since no list may say which case is at the address."""

    name: str
    point: str = ""
    """The holding that fell, where the source says."""


class RevisionKind(StrEnum):
    FIRST_CREDITED = "first credited"
    """The earliest law in its source credit, from a source that gives none of the later ones."""
    LAST_CREDITED = "last credited"
    """The latest law in its source credit, from the same source."""
    ENACTED = "enacted"
    AMENDED = "amended"
    STRUCK_DOWN = "struck down"
    STRUCK_DOWN_IN_PART = "struck down in part"
    """Only some of its words, or some of its uses."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Revision:
    """What a law, or a constitutional court, did to the provision at `key`."""

    key: str
    kind: RevisionKind
    by: str
    on: date
    """When it took effect if the source says so, or else when it was adopted."""
    source: Provenance
    pin: str = ""
    """The part that it touched, written as a citation's pin; empty for the whole, or an unknown part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Invalidation(Revision):
    """A striking down, from a source that follows the provision afterwards but gives none of its other history."""

    point: str
    until: date | None = None
    """When the legislature replaced the void words."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cited:
    """An authority as an opinion cites it, slips and all."""

    key: str | None
    name: str | None = None
    court: str | None = None
    year: int | None = None
    pin: str | None = None
    """The subsection of a provision."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Remark:
    """What a sentence of an opinion says became of an authority, whether or not that court had the power."""

    about: Cited
    kind: TreatmentKind | RevisionKind
    words: str
    """The kind as a message should put it: "reversed on other grounds"."""
    sentence: str
    said_in: str
    """The `of` of the opinion's text."""
    source: Provenance
    by: Cited | None = None
    """Who did it; None for that opinion itself. It has no key where the opinion does not cite who did."""
    is_on_appeal: bool = False
    """It is about the decision under review, which the opinion cites without a name."""
    speaker: Case | None = None
    """The case of `said_in`, which a store supplies if it has it."""
