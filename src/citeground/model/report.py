"""The result of checking documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from citeground.model.citation import Citation
from citeground.model.claim import Passage, QuotationStatus, Weight
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.finding import Finding, Verdict
from citeground.model.forum import Forum
from citeground.model.language import ENGLISH, field_of, phrase

PASSED, FAILED, NOT_RUN = "passed", "failed", "not run: "
NO_TEXT, NOTHING_QUOTED, NO_FORUM = phrase("no text"), phrase("nothing is quoted"), phrase("no forum")
NO_QUESTION, NO_JUDGE = phrase("no question"), phrase("--support would judge it")
NOT_IN_TABLE = phrase("the table of overruled cases does not list it, but is not complete")
ON_THE_CITED_DAY = "on_the_cited_day"
"""The evidence that a case whose number is not confirmed has a decision of the cited day."""
MATCHED_BY_NAME = "matched_by_name"
"""The evidence that names a user's file which has no heading, and so gives an authority's words but not its address."""
STATUS_UNKNOWN = "status_unknown"
"""The evidence of a finding that nothing shows whether an act was in force."""
UNRECORDED = "unrecorded"
"""The evidence of a finding that a case is there, but no record of it gives the year or the court that is cited."""
NOT_IN_CAPTION = "not_in_caption"
"""The evidence of a finding that lists the words of a cited name which the case's captions lack."""


@lru_cache(maxsize=256, typed=True)
def not_run(reason: str) -> str:
    """The status of a check that could not be made."""
    return phrase("not run: {reason}", reason=reason)


def reason_of(status: str) -> str:
    reason = field_of(status, "reason")
    return reason if isinstance(reason, str) else status.removeprefix(NOT_RUN)


@dataclass(frozen=True, slots=True, kw_only=True)
class Authority:
    """What a citation was found to mean."""

    name: str | None
    source: str
    source_date: date
    court: str | None = None
    """The court's name."""
    year: int | None = None
    age: int | None = None
    """In years, on the date of the check."""
    treatment: str | None = None


@dataclass(frozen=True, kw_only=True)
class CheckedCitation(Citation):
    verdict: Verdict
    checks: Mapping[str, str]
    """For each check that applies: "passed", "failed" or "not run: <why>"."""
    findings: tuple[Finding, ...]
    label: str
    """The address as a lawyer would write it."""
    authority: Authority | None = None
    link: str | None = None
    ocr: bool = False
    claim: str | None = None
    """The proposition that it is offered for, where there are passages to set beside it."""
    passages: tuple[Passage, ...] = ()
    weight: Weight | None = None
    files: tuple[str, ...] = ()
    """The user's own files that its result rests on."""
    is_only_in_files: bool = False
    """Nothing but those files says that it exists."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GivenFile:
    """One authority in a user's file, or one paper of the record, and what came of it."""

    source: str
    is_of_the_record: bool = False
    read_as: str | None = None
    """What it says that it is."""
    keys: tuple[str, ...] = ()
    """The cited authorities or papers that it was matched to."""
    note: str = ""
    """Why it was not used, or only in part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedQuotation:
    text: str
    start: int
    end: int
    """The offsets leave out the quotation marks."""
    page: int | None
    key: str | None
    """The authority that it is tied to, if any."""
    status: QuotationStatus
    cited_at: int | None = None
    """The `start` of the citation that answers for it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentReport:
    document: Document
    as_of: date
    filed: date | None = None
    """The day in the court's stamp on its first page."""
    forum: Forum | None = None
    citations: tuple[CheckedCitation, ...]
    quotations: tuple[CheckedQuotation, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Those about the document as a whole."""
    asked: tuple[str, ...] = ()
    """The names of the sources that were at hand to ask; none for a check made offline."""
    files: tuple[GivenFile, ...] = ()
    language: str = ENGLISH
    """That of its findings' messages, in which it is also rendered."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    documents: tuple[DocumentReport, ...]
    errors: tuple[DocumentError, ...] = ()
    """The files that could not be read, and so were not checked. A file inside another is one of them."""

    @property
    def language(self) -> str:
        return self.documents[0].language if self.documents else ENGLISH

    @property
    def citations(self) -> tuple[CheckedCitation, ...]:
        return tuple(citation for document in self.documents for citation in document.citations)

    @property
    def quotations(self) -> tuple[CheckedQuotation, ...]:
        return tuple(quotation for document in self.documents for quotation in document.quotations)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Those about whole documents, such as pages with no text."""
        return tuple(finding for document in self.documents for finding in document.findings)

    @property
    def flagged(self) -> tuple[CheckedCitation, ...]:
        """The citations that are wrong or suspect."""
        return tuple(citation for citation in self.citations if citation.verdict.is_flag)
