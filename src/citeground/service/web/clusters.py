"""What the corpus holds at a citation, in the shape of CourtListener's answers."""

import re
from collections.abc import Iterator, Sequence

from citeground.checks.checker import Checker
from citeground.checks.evidence.volume import covering
from citeground.corpus.sources.courtlistener.records import is_cluster
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.reporters import edition_written_as, editions, reporter_key, split_reporter_key
from citeground.model.authority import Case
from citeground.model.citation import Form, Kind
from citeground.model.protocols import Holdings
from citeground.model.report import CheckedCitation
from citeground.reports.as_json import finding_fields

Item = dict[str, object]
_FOUND, _AMBIGUOUS, _UNKNOWN_REPORTER, _NOT_FOUND = 200, 300, 400, 404
# CourtListener's numbers for reporters-db's kinds of reporter.
_TYPES = {
    "federal": 1, "state": 2, "state_regional": 3, "specialty": 4, "scotus_early": 5, "specialty_lexis": 6,
    "specialty_west": 7, "neutral": 8,
}  # fmt: skip


def look_up_text(checker: Checker, text: str) -> list[Item]:
    citations = checker.check(text).citations
    with checker.engine.snapshot() as corpus:
        return [
            _item(text[start:end], start, key, citation, corpus)
            for citation in citations
            for start, end, key in _addresses(citation, text)
        ]


def look_up_address(checker: Checker, volume: str, reporter: str, page: str) -> Item:
    written, edition = f"{volume} {reporter} {page}", edition_written_as(reporter.strip())
    key = reporter_key(volume, reporter.strip(), page) or f"us:{volume} {edition.name if edition else reporter} {page}"
    checked = next((each for each in checker.check(key.removeprefix("us:")).citations if each.key == key), None)
    with checker.engine.snapshot() as corpus:
        return _item(written, 0, key, checked, corpus, edition.name if edition else reporter)


def _addresses(citation: CheckedCitation, text: str) -> Iterator[tuple[int, int, str]]:
    """CourtListener lists each parallel citation by itself, and no short form that lacks a volume."""
    if citation.kind is not Kind.CASE or not citation.key or not split_reporter_key(citation.key):
        return
    if citation.form is Form.SHORT and not re.search(r"[0-9]\s+[A-Z]", citation.text):
        return
    yield citation.start, citation.end, citation.key
    for key in citation.parallel if citation.form is Form.FULL else ():
        if address := split_reporter_key(key):
            pattern = re.compile(rf"\b{address[0]}\s*[A-Z][^,;]{{0,40}}?\b{re.escape(address[2])}\b")
            found = pattern.search(text, citation.end, citation.full_end or len(text))
            yield *(found.span() if found else (citation.start, citation.end)), key


def _item(
    written: str, start: int, key: str, checked: CheckedCitation | None, corpus: Holdings, reporter: str | None = None
) -> Item:
    address = key.removeprefix("us:")
    reporter = reporter or (split_reporter_key(key) or (0, ""))[1]
    cases = _distinct(corpus.cases(key)) if reporter in editions() else []
    status, message = _AMBIGUOUS if len(cases) > 1 else _FOUND, ""
    if reporter not in editions():
        status, message = _UNKNOWN_REPORTER, f"Unable to find reporter with abbreviation of '{reporter}'"
    elif not cases:
        caveat = "" if covering(key, corpus) else ". The corpus does not cover that page, so the case may be real."
        status, message = _NOT_FOUND, f"Citation not found: '{address}'{caveat}"
    return {
        "citation": written,
        "normalized_citations": [] if status == _UNKNOWN_REPORTER else [address],
        "start_index": start,
        "end_index": start + len(written),
        "status": status,
        "error_message": message,
        "clusters": list(map(_cluster, cases)),
        "citeground": checked and {"verdict": checked.verdict, "findings": list(map(finding_fields, checked.findings))},
    }


def _distinct(listed: Sequence[Case]) -> list[Case]:
    """Several sources hold one case, and its companions too. One with typos is heard only where no other is."""
    kept: list[Case] = []
    reliable = [case for case in listed if case.source.may_accuse] or listed
    for case in sorted(reliable, key=lambda case: (not is_cluster(case.record or ""), not case.decided)):
        if not any(NAMES.likeness(name, other) is Likeness.SAME for name in case.names for other in kept):
            kept.append(case)
    return kept


def _cluster(case: Case) -> Item:
    number = case.record.partition(":")[2] if case.record and is_cluster(case.record) else ""
    addresses = filter(None, map(split_reporter_key, case.keys))
    return {
        "id": int(number) if number.isdecimal() else None,
        "absolute_url": f"/opinion/{number}/case/" if number.isdecimal() else None,
        "case_name": case.name,
        "case_name_short": "",
        "case_name_full": max(case.names, key=len),
        "date_filed": case.decided or (case.year and f"{case.year:04}-07-01"),
        "date_filed_is_approximate": not case.decided,
        "citations": [
            {"volume": str(volume), "reporter": name, "page": page, "type": _TYPES.get(editions()[name].cite_type)}
            for volume, name, page in addresses
            if name in editions()
        ],
        "precedential_status": "Unknown",
        "docket_id": None,
        "sub_opinions": [],
    }
