"""Run every check on a document's citations, against the corpus as it stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeVar

from citeground.checks.acknowledgement import is_acknowledged
from citeground.checks.case_existence import check_case_existence
from citeground.checks.case_lookup import CaseLookup, look_up_case
from citeground.checks.context import Context, NeedsText, NotRun, Outcome
from citeground.checks.identity import check_identity
from citeground.checks.in_force import check_in_force
from citeground.checks.particulars import check_court, check_parallels, check_year
from citeground.checks.plausibility import check_case_plausibility, check_plausibility
from citeground.checks.provision_existence import check_provision_existence
from citeground.checks.provision_lookup import ProvisionLookup, look_up_provision
from citeground.checks.treatment import check_decided, check_treatment, treatment_in_words
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Kind
from citeground.model.finding import Finding, Rule, Severity, worst_verdict
from citeground.model.protocols import Holdings
from citeground.model.report import FAILED, NOT_RUN, PASSED, Authority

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    full: Citation
    """What was examined: a short form stands or falls with the full citation that it leans on."""
    checks: Mapping[str, str]
    findings: tuple[Finding, ...]
    authority: Authority | None = None
    is_settled: bool = False
    """A reliable source has the case as cited, or the edition in force on the date."""
    needs_text_of: str | None = None


def examine(citations: Sequence[Citation], text: str, as_of: date, corpus: Holdings) -> list[Result]:
    """One result for each citation. Those that make the same claim share theirs."""
    today = date.today()
    by_start = {citation.start: citation for citation in reversed(citations)}
    acknowledged: dict[str | None, bool] = {}
    by_claim: dict[tuple[object, ...], Result] = {}
    results = []
    for citation in citations:
        full = by_start.get(citation.antecedent, citation) if citation.antecedent is not None else citation
        full = full if full.key == citation.key else citation
        if (claim := _claim(full)) not in by_claim:
            country = jurisdiction(full.jurisdiction)
            context = Context(as_of=as_of, today=today, source=corpus, jurisdiction=country, is_acknowledged=False)
            result = _examine(full, context)
            if any(finding.rule in (Rule.OVERRULED, Rule.NOT_IN_FORCE) for finding in result.findings):
                acknowledged = acknowledged or _acknowledgements(citations, text)
                if acknowledged[full.key or full.name]:
                    result = _examine(full, replace(context, is_acknowledged=True))
            by_claim[claim] = result
        results.append(by_claim[claim])
    return results


def _claim(full: Citation) -> tuple[object, ...]:
    particulars = full.name, full.name_is_inferred, full.year, full.court, full.docket, full.parallel
    return full.key, full.key or full.text, full.kind, full.form, full.acknowledged, *particulars


def _acknowledgements(citations: Sequence[Citation], text: str) -> dict[str | None, bool]:
    """For each authority, whether any one mention of it admits that it is no longer the law."""
    admitted: dict[str | None, bool] = {}
    for citation in citations:
        authority = citation.key or citation.name
        admitted[authority] = admitted.get(authority, False) or is_acknowledged(citation, text)
    return admitted


def _examine(citation: Citation, context: Context) -> Result:
    if citation.kind is not Kind.CASE:
        provisions = look_up_provision(citation, context)
        result = _run(_PROVISION_CHECKS, citation, provisions, context)
        return replace(result, authority=_provision_authority(provisions), is_settled=provisions.is_settled)
    cases = look_up_case(citation, context.source)
    checks = {name: check for name, check in _CASE_CHECKS.items() if name != "parallel" or citation.parallel}
    return replace(
        _run(checks, citation, cases, context),
        authority=_case_authority(citation, cases, context),
        is_settled=bool(cases.match and cases.match.source.may_accuse),
    )


def _run(checks: _Checks[_Lookup], citation: Citation, found: _Lookup, context: Context) -> Result:
    statuses: dict[str, str] = {}
    findings: list[Finding] = []
    needs_text_of = None
    for name, check in checks.items():
        outcome = list(check(citation, found, context))
        said = [item for item in outcome if isinstance(item, Finding)]
        reasons = [item.reason for item in outcome if isinstance(item, NotRun)]
        reasons += ["no source" for finding in said if finding.severity is Severity.UNCHECKED]
        statuses[name] = FAILED if worst_verdict(said).is_flag else NOT_RUN + reasons[0] if reasons else PASSED
        findings += said
        needs_text_of = next((item.record for item in outcome if isinstance(item, NeedsText)), needs_text_of)
    statuses["quotation"] = NOT_RUN + "no text"
    if any(f.rule is Rule.IMPOSSIBLE_CITATION and f.severity is Severity.WRONG for f in findings):
        # "Look it up yourself" is no advice for a volume that cannot exist.
        findings = [f for f in findings if f.rule is not Rule.NOT_COVERED or f.evidence]
    findings.sort(key=lambda finding: _WORST_FIRST.index(finding.severity))
    return Result(full=citation, checks=statuses, findings=tuple(findings), needs_text_of=needs_text_of)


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
