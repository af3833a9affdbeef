"""What every check is given, and how it says that it could not run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from citeground.jurisdictions.country import Jurisdiction
from citeground.model.authority import Case, Provenance
from citeground.model.citation import Citation
from citeground.model.claim import Passage, Weight
from citeground.model.finding import Finding
from citeground.model.forum import Forum
from citeground.model.judgement import Judge
from citeground.model.keys import address, is_docket, split_key
from citeground.model.protocols import Holdings


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """What holds for a whole run of the checks over one document."""

    as_of: date
    today: date
    forum: Forum | None = None
    judge: Judge | None = None
    relevance: "Callable[[Sequence[Citation], date, Holdings], list[Finding | NotRun | None]] | None" = None
    """Where there is a question: what the graph says against each citation."""
    is_draft: bool = False
    """The sources have yet to be asked, and the checks will run again: say what text is needed, and spend little."""


@dataclass(frozen=True, kw_only=True)
class Context(Occasion):
    source: Holdings
    jurisdiction: Jurisdiction
    is_acknowledged: bool = False
    """The document says somewhere that this authority is no longer the law."""


@dataclass(frozen=True, slots=True)
class NotRun:
    reason: str


@dataclass(frozen=True, slots=True)
class NeedsText:
    """The check would be surer with the case's text, which is filed under one of these records, if any is known."""

    records: tuple[str, ...]


Outcome = Iterator[Finding | NotRun | NeedsText | Passage | Weight]


def describe(case: Case, with_address: bool = True, like: str | None = None) -> str:
    """ "Brown v. Board of Education, 347 U.S. 483 (1954)": by its address in the volume of `like`, if it has one."""
    key = next((key for key in case.keys if like and split_key(key)[0] == split_key(like)[0]), case.keys[0])
    place = "No." + key.partition(" No.")[2] if is_docket(key) else address(key)
    return case.name + (f", {place}" if with_address else "") + (f" ({case.year})" if case.year else "")


def case_evidence(case: Case) -> dict[str, object]:
    return {"name": case.name, "keys": list(case.keys), "year": case.year, "court": case.court} | source_evidence(
        case.source
    )


def source_evidence(source: Provenance) -> dict[str, object]:
    return {"source": source.title, "source_date": source.as_of.isoformat()}
