"""Run every check on a document's citations, against the corpus as it stands."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from citeground.checks.attribution.pin import check_pin
from citeground.checks.attribution.quotation import check_quotation
from citeground.checks.attribution.support import check_support
from citeground.checks.context import Context, Occasion, Outcome
from citeground.checks.evidence.case import CaseLookup, look_up_case
from citeground.checks.evidence.provision import ProvisionLookup, look_up_provision
from citeground.checks.existence.case import check_case_existence
from citeground.checks.existence.details import check_court, check_parallels, check_year
from citeground.checks.existence.impossible import check_case_plausibility, check_plausibility
from citeground.checks.existence.name import check_identity
from citeground.checks.existence.provision import check_provision_existence
from citeground.checks.existence.subsection import check_subsection
from citeground.checks.forum.not_binding import check_jurisdiction
from citeground.checks.outcomes import Result
from citeground.checks.use import Held, Reading, Use
from citeground.checks.validity.acknowledgement import is_acknowledged
from citeground.checks.validity.amendment import check_amendment
from citeground.checks.validity.in_force import check_in_force
from citeground.checks.validity.treatment import check_decided, check_treatment, treatment_in_words
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Kind
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.progress import counted
from citeground.model.protocols import Holdings
from citeground.model.report import FAILED, NO_QUESTION, NOT_RUN, Authority

_NO_QUESTION = NOT_RUN + NO_QUESTION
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


def examine(citations: Sequence[Citation], text: str, occasion: Occasion, corpus: Holdings) -> list[Result]:
    """One result for each citation: that of its authority, with that of what is said of it there."""
    contexts = {
        code: Context(**vars(occasion), source=corpus, jurisdiction=jurisdiction(code))
        for code in {citation.jurisdiction for citation in citations}
    }
    found = counted("Looking up authorities", _examine_authorities(citations, text, contexts), len(citations))
    results = [result.copy() for result in found]
    uses = zip(Reading(text, citations, [r.held for r in results]).uses, results, strict=True)
    for use, result in counted("Checking quotations and pins", uses, len(results)):
        context = contexts[use.citation.jurisdiction]
        result.record({name: check(use, context) for name, check in _checks_of(use.citation).items()})
        result.claim = (use.claim.proposition or None) if result.passages else None
        result.checks["relevance"] = _NO_QUESTION
    if occasion.relevance:
        for result, said in zip(results, occasion.relevance(citations, occasion.as_of, corpus), strict=True):
            result.record({"relevance": iter([said] if said else [])})
            if isinstance(said, Finding):
                result.checks["relevance"] = FAILED
    return results


def _checks_of(citation: Citation) -> dict[str, Callable[[Use, Context], Outcome]]:
    checks = {"quotation": check_quotation, "support": check_support}
    if citation.kind is Kind.CASE:
        return checks | ({"pin": check_pin} if citation.pin else {}) | {"jurisdiction": check_jurisdiction}
    checks |= {"subsection": check_subsection} if citation.pin else {}
    return checks | {"amendment": check_amendment, "jurisdiction": check_jurisdiction}


def _examine_authorities(citations: Sequence[Citation], text: str, contexts: Mapping[str, Context]) -> Iterator[Result]:
    """Citations with the same particulars share a result."""
    by_start = {citation.start: citation for citation in reversed(citations)}
    acknowledged: dict[str | None, bool] = {}
    by_particulars: dict[tuple[object, ...], Result] = {}
    for citation in citations:
        full = by_start.get(citation.antecedent, citation) if citation.antecedent is not None else citation
        full = full if full.key == citation.key else citation
        if (particulars := _particulars(full)) not in by_particulars:
            context = contexts[full.jurisdiction]
            result = _examine(full, context)
            if any(finding.rule in (Rule.OVERRULED, Rule.NOT_IN_FORCE) for finding in result.findings):
                acknowledged = acknowledged or _acknowledgements(citations, text)
                if acknowledged[full.key or full.name]:
                    result = _examine(full, replace(context, is_acknowledged=True))
            if any(f.rule is Rule.IMPOSSIBLE_CITATION and f.severity is Severity.WRONG for f in result.findings):
                # "Look it up yourself" is no advice for a volume that cannot exist.
                result.findings = [f for f in result.findings if f.rule is not Rule.NOT_COVERED or f.evidence]
            by_particulars[particulars] = result
        yield by_particulars[particulars]


def _particulars(full: Citation) -> tuple[object, ...]:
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
        held = Held(citation, None, provisions, context.source, context.as_of)
        result = Result(held=held, authority=_provision_authority(provisions), is_settled=provisions.is_settled)
        result.record({name: check(citation, provisions, context) for name, check in _PROVISION_CHECKS.items()})
        return result
    cases = look_up_case(citation, context.source)
    result = Result(
        held=Held(citation, cases.match, None, context.source, context.as_of),
        authority=_case_authority(citation, cases, context),
        is_settled=bool(cases.match and cases.match.source.may_accuse),
    )
    checks = {name: check for name, check in _CASE_CHECKS.items() if name != "parallel" or citation.parallel}
    result.record({name: check(citation, cases, context) for name, check in checks.items()})
    return result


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
