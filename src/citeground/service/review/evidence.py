"""What the reviewer is shown of an item. It is stored, so a later corpus does not change what was signed."""

from typing import Any

from citeground.jurisdictions.registry import jurisdiction
from citeground.model.finding import Finding
from citeground.model.report import CheckedCitation
from citeground.reports import digest
from citeground.reports.as_json import finding_fields
from citeground.reports.comparisons import Comparison, comparisons, place_of


def evidence_for(subject: CheckedCitation | Finding, places: digest.Places) -> dict[str, Any]:
    if isinstance(subject, Finding):
        return {"findings": [finding_fields(subject)]}
    authority = subject.authority
    free = {"Free source" if authority else "Look it up free": subject.link} if subject.link else {}
    return {
        "findings": list(map(finding_fields, digest.Entry([subject]).findings)),
        "keys": [subject.key, *subject.parallel],
        "label": subject.label,
        "place": places.of(subject),
        "ocr": subject.ocr,
        "standing": digest.standing(subject),
        "weight": digest.weight([subject]),
        "checks": digest.checks_run([subject], without_a_judge="left to the attorney"),
        "source": authority and f"{authority.source}, as of {authority.source_date}",
        "comparisons": list(map(_side_by_side, comparisons(subject))),
        "links": free | dict(jurisdiction(subject.jurisdiction).paid_links(subject)),
    }


def _side_by_side(comparison: Comparison) -> dict[str, Any]:
    found = [
        {"runs": runs, "place": "; ".join(filter(None, (place_of(passage), passage.source)))}
        for passage, runs in comparison.found
    ]
    return {"is_quotation": comparison.is_quotation, "said": comparison.said, "found": found}
