"""Citations whose words stayed the same through an edit, but which now mean another authority."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from citeground.checks.verdict import with_doubt
from citeground.model.finding import Rule
from citeground.model.keys import is_open
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation, DocumentReport
from citeground.service.review.records import Item


def with_shifts(
    report: DocumentReport, old_text: str, old: Iterable[tuple[Item, dict[str, Any]]], moved: Callable[[int], int]
) -> DocumentReport:
    """Deleting an invented case would otherwise make each "Id." after it a verified citation of the case before."""
    meant: defaultdict[tuple[int, tuple[str, ...]], dict[str, str]] = defaultdict(dict)
    for item, evidence in old:
        # What it first meant is remembered through every later version.
        earlier = [each["evidence"]["meant"] for each in evidence["findings"] if "meant" in each["evidence"]]
        key = evidence.get("keys", [None])[0]
        own = earlier[0] if earlier else {key: evidence["label"]} if key and not is_open(key) else {}
        meant[moved(item.start), tuple(old_text[item.start : item.end].split())] |= own
    citations = (_marked(each, meant.get((each.start, tuple(each.text.split())))) for each in report.citations)
    return replace(report, citations=tuple(citations))


def _marked(citation: CheckedCitation, meant: dict[str, str] | None) -> CheckedCitation:
    if not meant or not citation.key or not meant.keys().isdisjoint((citation.key, *citation.parallel)):
        return citation
    fact = f"This was written to mean {', '.join(meant.values())}, and after a change it means {citation.label}"
    advice = "check that this authority supports the sentence"
    return with_doubt(citation, Observation.unknown(Rule.UNRESOLVED, fact, advice, evidence={"meant": meant}))
