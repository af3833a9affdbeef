"""What the reviewer is shown of an item. It is stored, so a later corpus does not change what was signed."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule
from citeground.model.report import CheckedCitation
from citeground.reports import digest
from citeground.reports.as_json import finding_fields
from citeground.reports.comparisons import Comparison, comparisons, place_of
from citeground.reports.places import Places

# These change while the finding stays the same: a source's title and dates, offsets, and the wording of an error.
_NOT_FACTS = {"source", "source_date", "listed_on", "quoted_start", "quoted_end", "causes"}
# The evidence of these rules has the source's side of a disagreement. The citation has the other side, in this field.
_DISPUTED: dict[str, str] = {
    Rule.NAME_MISMATCH: "name",
    Rule.YEAR_MISMATCH: "year",
    Rule.COURT_MISMATCH: "court",
    Rule.PARALLEL_MISMATCH: "parallel",
    Rule.PIN_MISMATCH: "pin",
    Rule.SUBSECTION_NOT_FOUND: "pin",
}


def evidence_for(subject: CheckedCitation | Finding, places: Places) -> dict[str, Any]:
    if isinstance(subject, Finding):
        return {"findings": findings_of(subject)}
    authority = subject.authority
    is_published = authority and not subject.is_only_in_files
    free = {"Free source" if is_published else "Look it up free": subject.link} if subject.link else {}
    return {
        "findings": findings_of(subject),
        "keys": [subject.key, *subject.parallel],
        "label": subject.label,
        "place": places.of(subject),
        "ocr": subject.ocr,
        "standing": digest.description(subject),  # Stored memos have it under this name.
        "weight": digest.weight([subject]),
        "checks": digest.checks_run([subject], without_a_judge="left to the attorney"),
        "source": authority and f"{authority.source}, as of {authority.source_date}",
        "files": subject.files,
        "is_only_in_files": subject.is_only_in_files,
        "comparisons": list(map(_side_by_side, comparisons(subject))),
        "links": free | dict(jurisdiction(subject.jurisdiction).paid_links(subject)),
    }


def findings_of(subject: CheckedCitation | Finding) -> list[dict[str, Any]]:
    """The findings in the form in which they are stored."""
    return list(map(finding_fields, [subject] if isinstance(subject, Finding) else digest.findings(subject)))


def facts_of(findings: Sequence[Mapping[str, Any]]) -> str:
    """The rules and their evidence, as a text that is equal for equal findings, however they are worded or ordered."""
    facts = ([finding["rule"], _bare(finding["evidence"])] for finding in findings)
    return "\n".join(sorted(json.dumps(each, sort_keys=True, default=str) for each in facts))


def disputed_in(
    findings: Sequence[Mapping[str, Any]], start: int, citations: Mapping[int, Citation]
) -> tuple[object, ...]:
    """What the citation at `start` says that its findings dispute. A short form answers for its full citation."""
    if not (own := citations.get(start)):
        return ()
    full = own if own.antecedent is None else citations.get(own.antecedent, own)
    fields = sorted({_DISPUTED[finding["rule"]] for finding in findings if finding["rule"] in _DISPUTED})
    return tuple(getattr(own if field == "pin" else full, field) for field in fields)


def _bare(evidence: object) -> object:
    if isinstance(evidence, Mapping):
        # In a difference between two wordings, "source" holds the source's words and not its title.
        left_out = () if "is_elided" in evidence else _NOT_FACTS
        return {name: _bare(value) for name, value in evidence.items() if name not in left_out}
    return list(map(_bare, evidence)) if isinstance(evidence, list | tuple) else evidence


def _side_by_side(comparison: Comparison) -> dict[str, Any]:
    found = [
        {"runs": runs, "place": "; ".join(filter(None, (place_of(passage), passage.source)))}
        for passage, runs in comparison.found
    ]
    return {"is_quotation": comparison.is_quotation, "said": comparison.said, "found": found}
