"""Gather a document's mentions into distinct authorities, and rank those by how likely each is to be at fault."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from citeground.model.citation import Form, Kind
from citeground.model.claim import QuotationStatus
from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.model.keys import is_open
from citeground.model.report import (
    FAILED,
    MATCHED_BY_NAME,
    ON_THE_CITED_DAY,
    CheckedCitation,
    CheckedQuotation,
    DocumentReport,
)

# Such evidence only names a source, or repeats the document. Any other is something that a source holds.
_NOT_HELD = {"source", "source_date", "coverage", "causes", "part", "quoted", "quoted_start", "quoted_end"}
_WORST_FIRST = list(QuotationStatus)


class Risk(IntEnum):
    """Worst first. Those from `CONFLICTING` to `IN_PART` are all unchecked."""

    WRONG = 1
    SUSPECT = 2
    CONFLICTING = 3
    UNKNOWN = 4
    LOOSE = 5
    """It is tied to no authority, as an Id. that points to the record is."""
    IN_PART = 6
    VERIFIED = 7

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNCHECKED if Risk.SUSPECT < self < Risk.VERIFIED else Verdict[self.name]


@dataclass(frozen=True, slots=True)
class Entry:
    """One authority, with its mentions and the words quoted from it, in reading order."""

    mentions: list[CheckedCitation] = field(default_factory=list)
    risks: list[Risk] = field(default_factory=list)
    """One for each mention."""
    quotations: list[CheckedQuotation] = field(default_factory=list)

    @property
    def risk(self) -> Risk:
        return min(self.risks)

    @property
    def verdict(self) -> Verdict:
        return self.risk.verdict

    @property
    def citation(self) -> CheckedCitation:
        """The mention that stands for the rest: the worst of the full citations, if there is one."""
        pairs = zip(self.mentions, self.risks, strict=True)
        return min(pairs, key=lambda pair: (pair[0].form is not Form.FULL, not pair[0].name, pair[1]))[0]


def entries(report: DocumentReport) -> list[Entry]:
    """Worst first. Among equals, cases come before provisions, since it is cases that are invented."""
    by_start = {citation.start: citation for citation in report.citations}
    official: dict[str, str] = {}
    for citation in report.citations:
        if citation.key and not citation.verdict.is_flag and not is_open(citation.key):
            first = official.setdefault(citation.key, citation.key)
            official |= {key: first for key in citation.parallel if key not in official}
    quoted: dict[tuple[int | None, str | None], list[CheckedQuotation]] = {}
    for quotation in report.quotations:
        quoted.setdefault((quotation.cited_at, quotation.key), []).append(quotation)
    grouped: dict[object, Entry] = {}
    for citation in report.citations:
        full = citation if citation.antecedent is None else by_start.get(citation.antecedent, citation)
        entry = grouped.setdefault(_subject(full if full.key == citation.key else citation, official), Entry())
        own = quoted.pop((citation.start, citation.key), [])
        entry.mentions.append(citation)
        entry.risks.append(_risk(citation, own))
        entry.quotations.extend(own)
    return sorted(grouped.values(), key=lambda entry: (entry.risk, entry.citation.kind is not Kind.CASE))


def _subject(citation: CheckedCitation, official: Mapping[str, str]) -> object:
    if _is_loose(citation):
        return None
    if not citation.key or is_open(citation.key):
        return citation.key, citation.name or citation.label
    key = official.get(citation.key, citation.key)
    # An invented case at a real one's address is another authority, and so is either of two that share an address.
    is_disputed = citation.checks.get("identity") == FAILED or any(
        finding.rule is Rule.INCONSISTENT_CITATION for finding in citation.findings if not citation.authority
    )
    if citation.kind is not Kind.CASE:
        return key
    return key, bool(citation.authority), citation.name if is_disputed else None


def _is_loose(citation: CheckedCitation) -> bool:
    return citation.form is Form.SHORT and citation.verdict is Verdict.UNCHECKED and not (citation.key or citation.name)


def _risk(citation: CheckedCitation, quotations: Iterable[CheckedQuotation]) -> Risk:
    if citation.verdict is not Verdict.UNCHECKED:
        return Risk[citation.verdict.name]
    if _is_loose(citation):
        return Risk.LOOSE
    is_lacking = any(each.status in (QuotationStatus.NOT_FOUND, QuotationStatus.DIFFERS) for each in quotations)
    if is_lacking or any(_conflicts(finding, citation) for finding in citation.findings):
        return Risk.CONFLICTING
    return Risk.IN_PART if citation.authority else Risk.UNKNOWN


def _conflicts(finding: Finding, citation: CheckedCitation) -> bool:
    # A namesake of a case that is only named conflicts with nothing, since the document gives no address.
    if finding.severity is not Severity.UNCHECKED or finding.rule is Rule.UNRESOLVED:
        return False
    if finding.rule is Rule.DETAIL_UNCHECKED:
        # Its evidence is the cited authority's own record, which mostly just lacks the detail.
        pairs = (finding.evidence.get("year"), citation.year), (finding.evidence.get("court"), citation.court)
        return any(held and cited and held != cited for held, cited in pairs)
    return bool(finding.evidence.keys() - _NOT_HELD - {MATCHED_BY_NAME}) and ON_THE_CITED_DAY not in finding.evidence


def distinct(quotations: Iterable[CheckedQuotation]) -> list[CheckedQuotation]:
    """Words that are quoted twice from one authority are given once, where they came out worse."""
    worst: dict[tuple[str, str | None], CheckedQuotation] = {}
    for quotation in sorted(quotations, key=lambda each: _WORST_FIRST.index(each.status)):
        worst.setdefault((quotation.text.casefold().rstrip(".,;"), quotation.key), quotation)
    return sorted(worst.values(), key=lambda each: each.start)


def untied_quotations(report: DocumentReport) -> list[CheckedQuotation]:
    """Those that were sought and not found come first."""
    untied = distinct(quotation for quotation in report.quotations if quotation.cited_at is None)
    return sorted(untied, key=lambda each: _WORST_FIRST.index(each.status))
