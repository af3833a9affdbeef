"""A memo and its parts, as the database has them."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from citeground.model.finding import Verdict


class State(StrEnum):
    CHECKING = "checking"
    FAILED = "failed"
    DRAFT = "draft"
    REVIEWED = "reviewed"


class Origin(StrEnum):
    UPLOADED = "uploaded"
    PASTED = "pasted"
    ASKED = "asked"
    EDITED = "edited"
    CORRECTED = "corrected"
    RECHECKED = "rechecked"
    REVISED = "revised"


class Decision(StrEnum):
    CONFIRM = "confirmed"
    CORRECT = "corrected"
    OVERRIDE = "overridden"
    DISMISS = "dismissed"
    """The words are not a citation."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Memo:
    id: str
    title: str
    author: str
    created: datetime
    version: int
    """The number of the latest."""
    question: str | None
    model: str | None
    as_of: date | None
    """None for the day of each check."""
    forum: str | None
    is_high_stakes: bool
    opts_in: bool
    """Its corrections and its question may be exported."""
    retrieval: dict[str, Any]
    """The `confidence`, and for an answer of our own its `sources` and `notices`."""
    salt: str


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptFile:
    """The upload from which a version descends."""

    name: str
    format: str
    uploader: str
    upload_hash: str
    hash: str
    """Of the newest copy: the upload itself, or a Word file with the corrections so far."""
    version: int
    """The last version whose text that copy has."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Version:
    memo: str
    number: int
    origin: str
    editor: str
    created: datetime
    state: str
    failure: str | None
    revision: int
    wrong: int
    suspect: int
    unchecked: int
    verified: int
    file_hash: str | None
    """Of the upload, while the text is still that file's."""
    file: dict[str, Any] | None
    """The fields of `kept`."""
    text_hash: str | None
    summary: dict[str, Any] | None
    certificate: dict[str, Any] | None
    layout: dict[str, Any] | None
    text: str | None
    """None until the file has been read, or the question answered."""

    @property
    def is_checked(self) -> bool:
        return self.state in (State.DRAFT, State.REVIEWED)

    @property
    def kept(self) -> KeptFile | None:
        return KeptFile(**self.file) if self.file else None

    @property
    def own_file(self) -> KeptFile | None:
        """The kept file, unless it lacks a change that the text has."""
        return kept if (kept := self.kept) and kept.version == self.number else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    number: int
    title: str
    start: int
    end: int
    revision: int = 0
    signer: str | None = None
    signed: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One mention of an authority, or a finding on the whole document."""

    number: int
    section: int
    title: str
    verdict: str
    start: int
    end: int
    whole_start: int | None
    whole_end: int | None
    subject: str
    """The same for the mentions of one authority that have the same findings."""
    revision: int = 0
    decision: str | None = None
    reason: str | None = None
    replacement: str | None = None
    decider: str | None = None
    decided: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.verdict != Verdict.VERIFIED and not self.decision

    @property
    def holds_up_sign_off(self) -> bool:
        """A correction does, until it is in the text and has been checked."""
        return self.is_open or self.decision == Decision.CORRECT
