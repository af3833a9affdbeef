"""Run the checks over a document."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeVar

from citeground.checks.acknowledgement import is_acknowledged
from citeground.checks.case_existence import check_case_existence
from citeground.checks.case_lookup import CaseLookup, look_up_case
from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.identity import check_identity
from citeground.checks.in_force import check_in_force
from citeground.checks.particulars import check_court, check_parallels, check_year
from citeground.checks.plausibility import check_case_plausibility, check_plausibility
from citeground.checks.provision_existence import check_provision_existence
from citeground.checks.provision_lookup import ProvisionLookup, look_up_provision
from citeground.checks.readability import allow_for_ocr, check_readability
from citeground.checks.treatment import check_decided, check_treatment, treatment_in_words
from citeground.corpus.layers import open_corpus
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.scanner import scan
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Severity, worst_verdict
from citeground.model.report import FAILED, NOT_RUN, PASSED, Authority, CheckedCitation, DocumentReport, Report

_Lookup = TypeVar("_Lookup")
_Checks = Mapping[str, Callable[[Citation, _Lookup, Context], Outcome]]

_CASE_CHECKS: _Checks[CaseLookup] = {
    "existence": check_case_existence,
    "plausibility": check_case_plausibility,
    "identity": check_identity,
    "year": check_year,
    "court": check_court,
    "parallel": check_parallels,
    "in_force": check_decided,
    "treatment": check_treatment,
}
_PROVISION_CHECKS: _Checks[ProvisionLookup] = {
    "existence": check_provision_existence,
    "plausibility": check_plausibility,
    "in_force": check_in_force,
}
_WORST_FIRST = list(Severity)


@dataclass(frozen=True, slots=True)
class _Result:
    checks: dict[str, str]
    findings: tuple[Finding, ...]
    authority: Authority | None


class Checker:
    """Checks documents against the corpus. Reusable, and safe to share between threads.

    `corpus` is a folder of stores to layer over the built-in index.
    """

    def __init__(self, *, corpus: str | os.PathLike[str] | None = None) -> None:
        self._source = open_corpus(corpus)

    def check(self, document: str | Document, *, as_of: date | None = None) -> Report:
        """Check a text, or a document from `read_document`, against the law on `as_of` (default: today)."""
        document = as_document(document)
        today = date.today()
        as_of = as_day(as_of) or today
        citations = scan(document, as_of, self._source)
        by_start = {citation.start: citation for citation in reversed(citations)}
        acknowledged: dict[str | None, bool] = {}
        results: dict[tuple[object, ...], _Result] = {}
        checked = []
        for citation in citations:
            # A short form stands or falls with the full citation that it leans on.
            full = by_start.get(citation.antecedent, citation) if citation.antecedent is not None else citation
            full = full if full.key == citation.key else citation
            claim = (
                full.key,
                full.kind,
                full.form,
                full.name,
                full.year,
                full.court,
                full.parallel,
                full.name_is_inferred,
                full.acknowledged,
                full.key or full.text,
            )
            if claim not in results:
                context = Context(
                    as_of=as_of,
                    today=today,
                    source=self._source,
                    jurisdiction=jurisdiction(full.jurisdiction),
                    is_acknowledged=False,
                )
                result = _examine(full, context)
                if any(finding.rule in (Rule.OVERRULED, Rule.NOT_IN_FORCE) for finding in result.findings):
                    if not acknowledged:
                        acknowledged = _acknowledgements(citations, document.text)
                    if acknowledged[full.key or full.name]:
                        result = _examine(full, replace(context, is_acknowledged=True))
                results[claim] = result
            checked.append(_checked(citation, results[claim], document))
        findings = tuple(check_readability(document))
        return Report(
            documents=(DocumentReport(document=document, as_of=as_of, citations=tuple(checked), findings=findings),)
        )


def as_document(document: str | Document) -> Document:
    if isinstance(document, Document):
        return document
    if not isinstance(document, str):
        raise TypeError(
            f"expected a str or a Document, not {type(document).__name__}; open a file with read_document()"
        )
    return Document.from_text(document)


def as_day(day: date | None) -> date | None:
    """A datetime is a date to Python, but cannot be compared with one."""
    if day is not None and not isinstance(day, date):
        raise TypeError(f"as_of must be a datetime.date, not {type(day).__name__}")
    return day and date(day.year, day.month, day.day)


def _acknowledgements(citations: list[Citation], text: str) -> dict[str | None, bool]:
    """For each authority, whether any one mention of it admits that it is no longer the law."""
    admitted: dict[str | None, bool] = {}
    for citation in citations:
        authority = citation.key or citation.name
        admitted[authority] = admitted.get(authority, False) or is_acknowledged(citation, text)
    return admitted


def _examine(citation: Citation, context: Context) -> _Result:
    if citation.kind is Kind.CASE:
        cases = look_up_case(citation, context.source)
        checks = {name: check for name, check in _CASE_CHECKS.items() if name != "parallel" or citation.parallel}
        return _run(checks, citation, cases, context, _case_authority(citation, cases, context))
    provisions = look_up_provision(citation, context.source)
    return _run(_PROVISION_CHECKS, citation, provisions, context, _provision_authority(provisions))


def _run(
    checks: _Checks[_Lookup], citation: Citation, found: _Lookup, context: Context, authority: Authority | None
) -> _Result:
    statuses: dict[str, str] = {}
    findings: list[Finding] = []
    for name, check in checks.items():
        outcome = list(check(citation, found, context))
        said = [item for item in outcome if isinstance(item, Finding)]
        reasons = [item.reason for item in outcome if isinstance(item, NotRun)]
        reasons += ["no source" for finding in said if finding.severity is Severity.UNCHECKED]
        statuses[name] = FAILED if worst_verdict(said).is_flag else NOT_RUN + reasons[0] if reasons else PASSED
        findings += said
    statuses["quotation"] = NOT_RUN + "no text"
    if statuses["plausibility"] == FAILED:
        # "Look it up yourself" is no advice for a volume that cannot exist.
        is_impossible = any(f.rule is Rule.IMPOSSIBLE_CITATION and f.severity is Severity.WRONG for f in findings)
        findings = [f for f in findings if not (is_impossible and f.rule is Rule.NOT_COVERED and not f.evidence)]
    return _Result(statuses, tuple(sorted(findings, key=lambda f: _WORST_FIRST.index(f.severity))), authority)


def _case_authority(citation: Citation, found: CaseLookup, context: Context) -> Authority | None:
    if not (case := found.match):
        return None
    court, year = case.court or citation.court, case.year or citation.year
    return Authority(
        name=case.name,
        source=case.source.title,
        source_date=case.source.as_of,
        court=context.jurisdiction.court_name(court) if court else None,
        year=year,
        age=context.as_of.year - year if year and year <= context.as_of.year else None,
        treatment=treatment_in_words(case, context),
    )


def _provision_authority(found: ProvisionLookup) -> Authority | None:
    held = found.provision or (found.act if found.is_whole_act else None)
    if not held:
        return None
    return Authority(
        name=found.act.title if found.act else None, source=held.source.title, source_date=held.source.as_of
    )


def _checked(citation: Citation, result: _Result, document: Document) -> CheckedCitation:
    country = jurisdiction(citation.jurisdiction)
    is_ocr = (citation.page or 1) in document.ocr_pages
    findings = tuple(map(allow_for_ocr, result.findings)) if is_ocr else result.findings
    return CheckedCitation(
        **vars(citation),
        verdict=worst_verdict(findings),
        checks=dict(result.checks),
        findings=findings,
        label=country.label(citation),
        authority=result.authority,
        link=country.link(citation),
        ocr=is_ocr,
    )
