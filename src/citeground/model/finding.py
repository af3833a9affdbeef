"""The rule table, and what a check says about a citation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Verdict(StrEnum):
    """Worst first."""

    WRONG = "wrong"
    SUSPECT = "suspect"
    UNCHECKED = "unchecked"
    VERIFIED = "verified"

    @property
    def is_flag(self) -> bool:
        return self in (Verdict.WRONG, Verdict.SUSPECT)


class Severity(StrEnum):
    """What a finding does to the verdict, worst first. A note does nothing."""

    WRONG = "wrong"
    SUSPECT = "suspect"
    UNCHECKED = "unchecked"
    NOTE = "note"


class Rule(StrEnum):
    NOT_FOUND = "not-found"
    IMPOSSIBLE_CITATION = "impossible-citation"
    NAME_MISMATCH = "name-mismatch"
    YEAR_MISMATCH = "year-mismatch"
    COURT_MISMATCH = "court-mismatch"
    PARALLEL_MISMATCH = "parallel-mismatch"
    INCONSISTENT_CITATION = "inconsistent-citation"
    SUBSECTION_NOT_FOUND = "subsection-not-found"
    PIN_MISMATCH = "pin-mismatch"
    QUOTE_ALTERED = "quote-altered"
    QUOTE_NOT_FOUND = "quote-not-found"
    SEPARATE_OPINION = "separate-opinion"
    UNSUPPORTED = "unsupported"
    NOT_BINDING = "not-binding"
    NOT_IN_FORCE = "not-in-force"
    OVERRULED = "overruled"
    AMENDED = "amended"
    IRRELEVANT = "irrelevant"
    NOT_COVERED = "not-covered"
    NUMBER_UNCONFIRMED = "number-unconfirmed"
    DETAIL_UNCHECKED = "detail-unchecked"
    SUBSECTION_UNCHECKED = "subsection-unchecked"
    LOOKUP_FAILED = "lookup-failed"
    UNRESOLVED = "unresolved"
    STALE_SOURCE = "stale-source"
    NO_TEXT = "no-text"
    TABLE_OMITS = "table-omits"
    TABLE_UNCITED = "table-uncited"
    TABLE_DIFFERS = "table-differs"
    UNCITED_CLAIM = "uncited-claim"
    NOT_RETRIEVED = "not-retrieved"
    SOURCE_CONTRADICTS = "source-contradicts"
    LINK_MISMATCH = "link-mismatch"
    QUOTE_UNCHECKED = "quote-unchecked"
    NO_CITATION = "no-citation"
    INCOMPLETE = "incomplete"

    @property
    def hallucination_type(self) -> int | None:
        """1 fabricated, 2 misattributed, 3 wrong jurisdiction, 4 stale; None for a rule that accuses no one."""
        return _RULES[self][0]

    @property
    def severities(self) -> tuple[Severity, ...]:
        return _RULES[self][1]


NOT_COMPARED = Rule.QUOTE_UNCHECKED, Rule.SUBSECTION_UNCHECKED, Rule.DETAIL_UNCHECKED
"""The rules that leave a citation unchecked though its authority is known to exist."""
OF_THE_TABLE = Rule.TABLE_DIFFERS, Rule.TABLE_OMITS, Rule.TABLE_UNCITED
_WRONG, _SUSPECT, _UNCHECKED, _NOTE = Severity

_RULES: dict[Rule, tuple[int | None, tuple[Severity, ...]]] = {
    Rule.NOT_FOUND: (1, (_WRONG, _SUSPECT)),
    Rule.IMPOSSIBLE_CITATION: (1, (_WRONG, _SUSPECT)),
    Rule.NAME_MISMATCH: (1, (_WRONG, _SUSPECT)),
    Rule.YEAR_MISMATCH: (1, (_SUSPECT,)),
    Rule.COURT_MISMATCH: (1, (_SUSPECT,)),
    Rule.PARALLEL_MISMATCH: (1, (_SUSPECT,)),
    Rule.INCONSISTENT_CITATION: (1, (_SUSPECT,)),
    Rule.SUBSECTION_NOT_FOUND: (1, (_SUSPECT,)),
    Rule.PIN_MISMATCH: (2, (_SUSPECT,)),
    Rule.QUOTE_ALTERED: (2, (_WRONG, _SUSPECT)),
    Rule.QUOTE_NOT_FOUND: (2, (_WRONG, _SUSPECT)),
    Rule.SEPARATE_OPINION: (2, (_SUSPECT, _NOTE)),
    Rule.UNSUPPORTED: (2, (_SUSPECT,)),
    Rule.NOT_BINDING: (3, (_SUSPECT,)),
    Rule.NOT_IN_FORCE: (4, (_WRONG, _SUSPECT, _NOTE)),
    Rule.OVERRULED: (4, (_SUSPECT, _NOTE)),
    Rule.AMENDED: (None, (_NOTE,)),
    Rule.IRRELEVANT: (None, (_NOTE,)),
    Rule.NOT_COVERED: (None, (_UNCHECKED,)),
    Rule.NUMBER_UNCONFIRMED: (None, (_UNCHECKED,)),
    Rule.DETAIL_UNCHECKED: (None, (_UNCHECKED,)),
    Rule.SUBSECTION_UNCHECKED: (None, (_UNCHECKED,)),
    Rule.LOOKUP_FAILED: (None, (_UNCHECKED,)),
    Rule.UNRESOLVED: (None, (_UNCHECKED,)),
    Rule.STALE_SOURCE: (None, (_NOTE,)),
    Rule.NO_TEXT: (None, (_UNCHECKED,)),
    **dict.fromkeys(OF_THE_TABLE, (None, (_NOTE,))),
    Rule.UNCITED_CLAIM: (None, (_NOTE,)),
    Rule.NOT_RETRIEVED: (None, (_NOTE,)),
    Rule.SOURCE_CONTRADICTS: (None, (_NOTE,)),
    Rule.LINK_MISMATCH: (None, (_NOTE,)),
    Rule.QUOTE_UNCHECKED: (None, (_UNCHECKED,)),
    Rule.NO_CITATION: (None, (_NOTE,)),
    Rule.INCOMPLETE: (None, (_NOTE,)),
}


@dataclass(frozen=True, slots=True)
class Fix:
    """A correction that is certain: `replacement` takes the place of `document.text[start:end]`."""

    start: int
    end: int
    replacement: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a check found. `message` tells a lawyer what is wrong and what to do next."""

    rule: Rule
    severity: Severity
    message: str
    evidence: Mapping[str, object] = field(default_factory=dict)
    """What the source says, in values that JSON can hold."""
    fix: Fix | None = None
    fact: str = field(default="", compare=False, repr=False)
    """What the message says was found, without its advice."""

    def __post_init__(self) -> None:
        if self.severity not in self.rule.severities:
            raise ValueError(f"the rule {self.rule} cannot give {self.severity}")
