"""One volume's table of cases, `CasesMetadata.json`, as facts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Any

from citeground.corpus.sources.cap.flaws import corrected_coverage, may_be_fastcases
from citeground.jurisdictions.abbreviations import published_table
from citeground.jurisdictions.us.companions import captions_in
from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.dockets import docket_key
from citeground.jurisdictions.us.reporters import reporter_key, split_reporter_key
from citeground.model.authority import Case, Completeness, Coverage, Provenance
from citeground.model.facts import Fact
from citeground.model.keys import leading_number, split_key

CAP = Provenance(
    id="cap",
    title="Caselaw Access Project",
    origin="Caselaw Access Project, Harvard Law School Library",
    as_of=date(2024, 3, 31),
    may_accuse=True,
)
_CONFIRMING_ONLY = replace(CAP, may_accuse=False)

Row = dict[str, Any]
ROW_FAULTS = (LookupError, TypeError, ValueError, AttributeError)

# 925 F.3d 1291    5 U.S. (1 Cranch) 137    2015-NMSC-12
_CITE = re.compile(r"([0-9]+)[ -](.+?)(?: \([0-9][^)]*\))?[ -]([0-9A-Za-z()]+(?:-U)?)")
_FILE_NAME = re.compile(r"[\w-]+")
_LONGEST_CAPTION = 1000
# The old reporters that share an abbreviation with a later one are all shorter than this.
_LAST_AMBIGUOUS_VOLUME = 30
_ENOUGH_TO_JUDGE = 20


def record_of(collection: str, file_name: str) -> str:
    return f"cap:{collection.removeprefix('us:')}/{file_name}"


def split_record(record: str) -> tuple[str, str]:
    volume, _, file_name = record.removeprefix("cap:").rpartition("/")
    return f"us:{volume}", file_name


def collection_of(rows: Sequence[Row]) -> str | None:
    """The volume that these cases are in: the one in which most are cited at their first page."""
    votes: Counter[str] = Counter()
    for row in rows:
        try:
            votes.update(split_key(key)[0] for key in _keys(row) if split_key(key)[1] == str(row["first_page"]))
        except ROW_FAULTS:
            continue  # It is rejected when the cases are read.
    return max(votes, key=votes.__getitem__, default=None)


def volume_facts(
    collection: str, rows: Sequence[Row], reject: Callable[[int, str], object], *, is_whole: bool = True
) -> list[Fact]:
    """`reject` is given a bad row's number, from 1, and its fault."""
    source = _CONFIRMING_ONLY if _is_ambiguous(collection) else CAP
    cases = []
    for number, row in enumerate(rows, 1):
        try:
            cases.append(_case(collection, row, source))
        except ROW_FAULTS as error:
            reject(number, f"it has no {error}" if isinstance(error, KeyError) else str(error))
    is_whole = is_whole and len(cases) == len(rows) and source.may_accuse and _is_dense(cases)
    completeness = Completeness.NEAR_COMPLETE if is_whole else Completeness.PARTIAL
    coverage = corrected_coverage(Coverage(collection=collection, completeness=completeness, source=source))
    return [*cases, coverage] if cases else []


def confirming_only(facts: Sequence[Fact]) -> list[Fact]:
    return [
        replace(fact, source=_CONFIRMING_ONLY, completeness=Completeness.PARTIAL)
        if isinstance(fact, Coverage)
        else replace(fact, source=_CONFIRMING_ONLY)
        for fact in facts
    ]


def _keys(row: Row) -> list[str]:
    cites = (_CITE.fullmatch(" ".join(citation["cite"].split())) for citation in row["citations"])
    return list(filter(None, (reporter_key(*cite.groups()) for cite in cites if cite)))


def _case(collection: str, row: Row, source: Provenance) -> Case:
    keys, first, last = _keys(row), str(row["first_page"]).strip(), str(row["last_page"]).strip()
    own = next((key for key in keys if split_key(key)[0] == collection), f"{collection} {first}")
    if not own.rpartition(" ")[2].isalnum():
        raise ValueError(f"its first page is {first!r}")
    # Where the citation and the scan disagree on the first page, the scan's pages have slipped.
    is_paged = own.endswith(f" {first}") and first.isdecimal() and last.isdecimal() and int(last) >= int(first)
    # The Bankruptcy Reporter reprints other reporters' cases, with their page numbers.
    is_paged &= own in keys or not any(key.endswith(f" {first}") for key in keys)
    full = " ".join((row.get("name") or "").split())[:_LONGEST_CAPTION]
    names = tuple(dict.fromkeys(filter(None, [(row.get("name_abbreviation") or "").strip(), *captions_in(full)])))
    if not names:
        raise ValueError("it has no name")
    court = court_written_as((row.get("court") or {}).get("name_abbreviation") or "?")
    file_name = row.get("file_name") or ""
    year, decided = _date(row["decision_date"])
    case = Case(
        keys=tuple(dict.fromkeys(filter(None, [own, *keys, docket_key(court, row.get("docket_number"))]))),
        names=names,
        source=source,
        court=court,
        year=year,
        decided=decided,
        last_page=int(last) if is_paged else None,
        record=record_of(collection, file_name) if _FILE_NAME.fullmatch(file_name) else None,
    )
    # A store would take this guess for a fact.
    is_unforeseen = (row.get("provenance") or {}).get("source") == "Fastcase" and not may_be_fastcases(case)
    return replace(case, last_page=None) if is_unforeseen else case


def _date(written: str) -> tuple[int, date | None]:
    """It may be only a year or a month, or a day that the calendar lacks."""
    if not re.match(r"(?:1[6-9]|20)[0-9]{2}\b", written):
        raise ValueError(f"its date is {written!r}")
    try:
        return int(written[:4]), date.fromisoformat(written)
    except ValueError:
        return int(written[:4]), None


def _is_dense(cases: Sequence[Case]) -> bool:
    """False for a volume of which the source has only scattered cases, so that a gap in it means nothing."""
    spans = sorted((leading_number(split_key(case.keys[0])[1]) or 0, case.last_page or 0) for case in cases)
    adjacent = sum(start - end <= 2 for (_, end), (start, _) in pairwise(spans))
    return len(spans) < _ENOUGH_TO_JUDGE or 2 * adjacent >= len(spans)


def _is_ambiguous(collection: str) -> bool:
    """ "1 Wash." is a volume of Washington State's reports, and of Bushrod Washington's for Virginia."""
    address = split_reporter_key(f"{collection} 1")
    return not address or (address[0] <= _LAST_AMBIGUOUS_VOLUME and address[1] in _shared_abbreviations())


@cache
def _shared_abbreviations() -> frozenset[str]:
    reporters = (reporter for group in published_table("reporters_db", "reporters").values() for reporter in group)
    uses = Counter(name for reporter in reporters for name in reporter["editions"])
    return frozenset(name for name, count in uses.items() if count > 1)
