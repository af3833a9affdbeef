"""A citation, as the document wrote it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

RECORD = "record"
"""What stands for the country in a citation of the record."""


class Kind(StrEnum):
    CASE = "case"
    STATUTE = "statute"
    REGULATION = "regulation"
    RULE = "rule"
    CONSTITUTION = "constitution"
    TREATY = "treaty"
    OTHER = "other"


class Form(StrEnum):
    FULL = "full"
    SHORT = "short"


@dataclass(frozen=True, kw_only=True)
class Citation:
    """One mention of one authority. `text` is exactly `document.text[start:end]`."""

    key: str | None
    """The authority's address, without pin or subsection; None where a short form resolves to nothing."""
    kind: Kind
    form: Form = Form.FULL
    jurisdiction: str
    text: str
    start: int
    end: int
    full_start: int | None = None
    full_end: int | None = None
    """The whole of a US citation, with its name, pin and parentheticals."""
    page: int | None = None
    name: str | None = None
    """A case's name as written, or the title of the act that holds a provision."""
    name_is_inferred: bool = False
    """The name does not stand beside the citation, but earlier in the sentence or the case's history."""
    year: int | None = None
    day: date | None = None
    """The day of the decision or of the law's adoption, where the citation gives it."""
    court: str | None = None
    pin: str | None = None
    """The page, paragraph or subsection pointed to."""
    parallel: tuple[str, ...] = ()
    docket: str | None = None
    signal: str | None = None
    """The introductory signal in lower case ("see also", "but see", "quoting")."""
    parentheticals: tuple[str, ...] = ()
    history: str | None = None
    """How this decision follows from the one cited just before it ("aff'd", "overruled by")."""
    antecedent: int | None = None
    """For a short form, the `start` of the full citation that it leans on."""
    acknowledged: bool = False
    """The text itself says that this is no longer the law, or that it means an earlier edition."""
