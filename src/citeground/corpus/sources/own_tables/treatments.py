"""Read what a row says became of its authority."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from citeground.corpus.sources.own_tables.citing import Cited, citations_in
from citeground.corpus.sources.own_tables.vocabulary import meaning
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.row import BadRow, Row
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Kind
from citeground.model.history import TreatmentKind

_IN_PART = re.compile(r"\bin (?:relevant )?part\b|\bpart(?:ial)?ly\b|\bчастково\b", re.IGNORECASE)
_ASIDE = re.compile(r"\b(?:on other grounds?|(?:and|&) remanded|as moot|sub nom|en banc|by\b.*)", re.IGNORECASE)
_BY = re.compile(r"\s+by\s+", re.IGNORECASE)
_GOOD = "good"


class Fate(NamedTuple):
    kind: TreatmentKind
    by_name: str
    by_key: str | None
    on: date | None


def fates(row: Row, cited: Cited, as_of: date) -> Iterator[Fate]:
    for later in cited.history:
        if kinds := [kind for word in _meanings(later.history or "") if word and (kind := _kind(word))]:
            yield _fate(min(kinds, key=lambda kind: kind.rank), later.text, later, None)
    written, *by_in_the_cell = _BY.split(row.value("treatment"), maxsplit=1)
    by, when = row.value("treated_by") or "".join(by_in_the_cell), date_in(row, "treated_on")
    if not written and (by or when):
        raise BadRow('does not say what the later decision did; fill in "Treatment"')
    words = _meanings(written)
    if None in words:
        known = ", ".join(kind for kind in TreatmentKind if " " not in kind)
        raise BadRow(f'"{written:.60}" is not a treatment ({known}, good law); change it, or rename the column')
    if kinds := [kind for word in words if word and (kind := _kind(word))]:
        citation = next(iter(citations_in(by, as_of)), None)
        yield _fate(min(kinds, key=lambda kind: kind.rank), by, citation, when.day if when else None)


def _meanings(written: str) -> list[str | None]:
    """One for each clause of "aff'd in part, rev'd in part"; None where it is unknown."""
    words: list[str | None] = []
    for clause in re.split(r"[,;]|\band\b", _ASIDE.sub("", written)):
        if clause.strip(" ."):
            word = meaning("treatments", _IN_PART.sub("", clause))
            is_partial = word and _IN_PART.search(clause) and f"{word} in part" in list(TreatmentKind)
            words.append(f"{word} in part" if is_partial else word)
    return words


def _kind(word: str) -> TreatmentKind | None:
    return None if word == _GOOD else TreatmentKind(word)


def _fate(kind: TreatmentKind, written: str, by: Citation | None, on: date | None) -> Fate:
    if not by:
        return Fate(kind, written, None, on)
    name = (by.name or "") if by.kind is Kind.CASE and not by.name_is_inferred else ""
    if by.jurisdiction != "us":
        name = f"{name} {jurisdiction(by.jurisdiction).label(by)}".strip()
    return Fate(kind, name, by.key, on or (date(by.year, 1, 1) if by.year else None))
