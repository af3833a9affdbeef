"""What a document offers an authority for, and what the authority has to say to that."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from citeground.model.authority import TextKind


class Tie(Enum):
    """How plainly a document says whose words a quotation is."""

    SURE = auto()
    LIKELY = auto()
    """The citation is not verified unless it has the words, but it is not accused for lacking them."""
    UNCLEAR = auto()
    """The words are tied to an authority only if they are found in it."""


class QuotationStatus(StrEnum):
    """Worst first."""

    NOT_FOUND = "not-found"
    DIFFERS = "differs"
    NOT_COMPARED = "not-compared"
    MATCHED = "matched"


@dataclass(frozen=True, slots=True, kw_only=True)
class Quotation:
    """Words that the document gives as another's. The offsets leave out the quotation marks."""

    text: str
    start: int
    end: int
    sources: tuple[int, ...]
    """The places, among the document's citations, of those that it may come from, the likeliest first."""
    tie: Tie
    """To the first of those."""
    is_negated: bool = False
    """The document's own sentence puts a negation before it."""
    is_block: bool = False
    """It is set off, and has no closing mark."""

    @property
    def is_sure(self) -> bool:
        return self.tie is Tie.SURE


@dataclass(frozen=True, slots=True)
class Compared:
    """What came of looking for a quotation in one authority."""

    quotation: Quotation
    status: QuotationStatus


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """What one citation is offered for."""

    proposition: str
    """Its explanatory parenthetical, or else the sentence that it follows or stands in, without the citations."""
    is_parenthetical: bool = False
    sentence: str = ""
    """That sentence in any case. A cited case that is a part of it keeps its name."""
    signal: str | None = None
    """Its own, or that of the string of citations that it is in."""
    aside: str = ""
    """Its own parentheticals, joined."""
    is_nested: bool = False
    """It stands in a quotation, a table, or another citation's parenthetical or history, and makes no claim."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """Words of the source."""

    text: str
    source: str
    page: str | None = None
    opinion: TextKind | None = None
    author: str | None = None
    quoted: str | None = None
    """The quotation that it was found for; None for a passage that bears on the proposition."""


@dataclass(frozen=True, slots=True)
class PartSearch:
    """What came of looking for a cited subsection in a provision's text."""

    missing: str | None = None
    """The cited path, as far as its first step that is not there."""
    beside: tuple[str, ...] = ()
    """What the text has at that level."""


class Force(StrEnum):
    BINDING = "binding"
    PERSUASIVE = "persuasive"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Weight:
    """How far a case binds the forum."""

    force: Force
    reason: str
