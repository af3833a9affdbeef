"""Which of a user's files has a cited decision's words, where none prints its address."""

from collections.abc import Sequence
from dataclasses import replace

from citeground.checks.evidence.namesakes import names_of
from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.pins import LONGEST_OPINION
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case
from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import address, has_pages, is_database, is_docket, page_of, series_of, split_key
from citeground.model.protocols import Holdings


def has_no_head(case: Case) -> bool:
    return case.keys == (case.record,)


def of_the_day(cited: Citation, cases: Sequence[Case]) -> list[Case]:
    """Without the files and weak records that are dated on another day: one docket holds many decisions."""
    own = {case.record for case in cases if case.decided == cited.day}
    return [c for c in cases if c.source.may_accuse or not (cited.day and c.decided) or c.record in own]


def printed_around(key: str, corpus: Holdings) -> Case | None:
    """The decision in a file whose pages run through this one. Westlaw delivers it for such an address."""
    volume, page = split_key(key)[0], page_of(key)
    paged = (case for case in corpus.printed_cases() if split_key(case.keys[0])[0] == volume and has_pages(key))
    return next((case for case in paged if page_of(case.keys[0]) < page < (case.last_page or 0)), None)


class Prints:
    """A slip opinion is known by its caption, court and date, and a file with no head by its name."""

    def __init__(self, citations: Sequence[Citation], corpus: Holdings) -> None:
        self._corpus = corpus
        self._cited = [each for each in citations if each.kind is Kind.CASE and each.form is Form.FULL and each.key]

    def copies_of(self, cited: Citation, known: Case | None) -> list[Case]:
        """None, if the files have two decisions that it could be."""
        if not cited.key or not (held := self._corpus.printed_cases()):
            return []
        keys = list(dict.fromkeys([cited.key, *cited.parallel, *(known.keys if known else ())]))
        cited = replace(cited, name=cited.name or known.name, year=cited.year or known.year) if known else cited
        headed = [case for case in held if not has_no_head(case) and _could_be(cited, keys, case)]
        if known and known.source.may_accuse and known.decided:
            headed = [case for case in headed if case.decided == known.decided] or headed
        if headed := of_the_day(cited, headed):
            return headed if _are_one_decision(headed) else []
        return self._by_name(cited, keys, [case for case in held if has_no_head(case)])

    def _by_name(self, cited: Citation, keys: list[str], held: Sequence[Case]) -> list[Case]:
        named = [case for case in held if _is_called(case, cited)]
        others = (other for other in self._cited if other.key not in keys)
        if len(named) > 1 or (named and any(_is_called(named[0], other) for other in others)):
            named = [case for case in named if self._has_pages_of(case, keys) or _is_numbered(case, cited)]
        # Its star pages are then those of whichever cited address they fit.
        return [replace(named[0], keys=tuple(keys))] if len(named) == 1 else []

    def _has_pages_of(self, case: Case, keys: Sequence[str]) -> bool:
        marks = (mark for text in self._corpus.texts(case.record or "") for _, mark in text.pages if mark)
        first = int(next(marks, -1))
        return any(has_pages(key) and 0 <= first - page_of(key) <= LONGEST_OPINION // 10 for key in keys)


def _could_be(cited: Citation, keys: Sequence[str], case: Case) -> bool:
    country = jurisdiction(cited.jurisdiction)
    if not cited.name or not case.year or (cited.year or case.year) != case.year:
        return False
    # Another number in the same reporter is another decision.
    printed = {series_of(key) for key in case.keys if not is_docket(key) and key not in keys}
    if any(series_of(key) in printed for key in keys if not is_docket(key)):
        return False
    court = cited.court or country.court_in_address(cited)
    if court and case.court and court != case.court and not country.may_be_one_court(court, case.court, case.year):
        return False
    docket, dockets = country.dockets.key(case.court, cited.docket), list(filter(is_docket, case.keys))
    return not (docket and dockets and docket not in dockets) and _has_its_name(case, cited)


def _has_its_name(case: Case, cited: Citation) -> bool:
    return bool(cited.name) and names_of(cited).likeness(cited.name or "", case) is Likeness.SAME


def _are_one_decision(cases: Sequence[Case]) -> bool:
    days: dict[str | None, set[object]] = {}
    for case in cases:
        days.setdefault(case.record, set()).add(case.decided or case.record)
    return bool(set.intersection(*days.values()))


def _is_called(case: Case, cited: Citation) -> bool:
    return _is_numbered(case, cited) or _has_its_name(case, cited)


def _is_numbered(case: Case, cited: Citation) -> bool:
    """Its name has the citation in it."""
    keys = (key for key in (cited.key or "", *cited.parallel) if has_pages(key) or is_database(key))
    spellings = [squash(address(key)) for key in keys]
    parts = (squash(name).partition(spelling) for name in case.names for spelling in spellings)
    return any(
        found and not (before[-1:].isdecimal() or (after[:1].isdecimal() and len(after) < 4))
        for before, found, after in parts
    )
