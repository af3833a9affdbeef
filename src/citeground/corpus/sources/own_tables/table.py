"""Turn the rows of one table into facts."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from citeground.corpus.sources.own_tables.citing import Cited, citations_in, cited_by, us_court
from citeground.corpus.sources.own_tables.texts import Wording, wordings
from citeground.corpus.sources.own_tables.treatments import Fate, fates
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.row import BadRow, Row
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case, Period, Provenance, Provision, Text, TextKind
from citeground.model.citation import Kind
from citeground.model.facts import Fact
from citeground.model.history import Treatment
from citeground.model.keys import split_key


class Table:
    """`tag` tells this table's ids from another's."""

    def __init__(self, source: Provenance, tag: str) -> None:
        self._source, self._tag = source, tag
        self._digests: dict[str, str] = {}
        self._periods: defaultdict[tuple[str, str], set[Period]] = defaultdict(set)
        self._provisions_at: dict[tuple[str, str], str] = {}
        self._treatments: list[Treatment] = []

    def read(self, row: Row) -> tuple[list[Fact], list[str]]:
        """The row's case and texts, and its citations that were not understood. A bad row leaves no trace."""
        decided = date_in(row, "date")
        # A name such as "ЦК" means the code of the table's day.
        cited = cited_by(row, self._source.as_of)
        texts, fated = list(wordings(row)), list(fates(row, cited, self._source.as_of))
        if not cited.own and (fated or not texts):
            raise BadRow(_why_no_authority(row, cited))
        if cited.own and cited.own[0].kind is not Kind.CASE:
            return self._provisions(row, cited, texts, fated), cited.unread
        if row.values("in_force_from") or row.values("in_force_until"):
            raise BadRow('only a provision has dates in force; use "Treatment" for a case')
        year = decided or date_in(row, "year")
        day = decided.day if decided and decided.is_exact else None
        return self._decision(row, cited, texts, fated, day, year.day.year if year else None), cited.unread

    def keep(self, held: Fact) -> list[Fact]:
        """Take over a fact of an earlier import, once every row is read. What several rows can add to comes later."""
        if isinstance(held, Treatment):
            self._treatments.insert(0, held)
        elif isinstance(held, Provision):
            periods = self._periods_of(held.key)
            restated = {period.start for period in periods - {Period()}}
            periods.update(period for period in held.periods if period.start not in restated)
        else:
            return [held]
        return []

    def _periods_of(self, key: str) -> set[Period]:
        self._provisions_at.setdefault(split_key(key), key)
        return self._periods[split_key(key)]

    def closing_facts(self) -> Iterator[Fact]:
        """What several rows can add to."""
        for address, periods in self._periods.items():
            # A row that only lists a provision does not undo another that dates it.
            dated = sorted(
                periods - {Period()}, key=lambda p: (p.start or date.min, p.end or date.max, p.ended_by or "")
            )
            yield Provision(key=self._provisions_at[address], source=self._source, periods=tuple(dated) or (Period(),))
        # A store keeps the last of those that name the same later case.
        yield from sorted(self._treatments, key=lambda treatment: (treatment.kind.rank, treatment.on), reverse=True)

    def _provisions(self, row: Row, cited: Cited, texts: Sequence[Wording], fated: Sequence[Fate]) -> list[Fact]:
        period = _period(row, fated)
        if texts and len(cited.keys) > 1:
            raise BadRow("has one text for several provisions; give each its own row")
        if period != Period() and any(citation.pin for citation in cited.own):
            raise BadRow("only a whole section or article can be dated or repealed; leave out the subsection")
        for key in cited.keys:
            self._periods_of(key).add(period)
        return [
            Text(of=cited.keys[0], kind=TextKind.PROVISION, body=text.body, source=self._source, period=period)
            for text in texts
        ]

    def _decision(
        self,
        row: Row,
        cited: Cited,
        texts: Sequence[Wording],
        fated: Sequence[Fate],
        day: date | None,
        year: int | None,
    ) -> list[Fact]:
        keys, source = _paged_first(cited.keys, row, self._source.as_of), self._source
        captions = (" ".join(name.split()) for name in row.values("name"))
        names = tuple(dict.fromkeys([*captions, *(case.name for case in cited.own if case.name)]))
        written_court, docket = row.value("court"), row.value("docket")
        court = next((case.court for case in cited.own if case.court), None) or us_court(written_court)
        year = year or next((case.year for case in cited.own if case.year), None)
        day = day or next((case.day for case in cited.own if case.jurisdiction == "ua" and case.year == year), None)
        record, is_new = self._record(row, [*keys, *names, str(day or year), *(text.body for text in texts)])
        self._treatments += [
            Treatment(key=key, kind=kind, by_name=by_name, by_key=by_key, on=on or date.min, source=source)
            for kind, by_name, by_key, on in fated
            for key in keys
        ]
        facts: list[Fact] = [
            Text(of=record, kind=kind, author=author, body=body, pages=pages, source=source)
            for kind, author, body, pages in texts
        ]
        # A bare citation with its treatment says nothing of which case is there, unless the number is its name.
        if keys and (names or texts or not fated or cited.own[0].docket):
            names = names or (jurisdiction(cited.own[0].jurisdiction).label(cited.own[0]),)
        elif not keys and (names or year or written_court or docket):
            # No citation can reach it, so its court may stay as it was written.
            keys, names, court = (record,), names or (docket or "an unnamed decision",), court or written_court or None
        if names:
            facts.append(
                Case(keys=keys, names=names, source=source, court=court, year=year, decided=day, record=record)
            )
        return facts if is_new else []

    def _record(self, row: Row, content: Sequence[str]) -> tuple[str, bool]:
        """The same on every import, and whether no earlier row had it."""
        digest = hashlib.sha256("\0".join(content).encode()).hexdigest()[:20]
        own_id = row.value("id")
        record = f"own:{self._tag}/{own_id}" if own_id else f"own:text/{digest}"
        is_new = record not in self._digests
        if self._digests.setdefault(record, digest) != digest:
            raise BadRow(f'an earlier row has the id "{own_id:.40}" for another decision; give each its own')
        return record, is_new


def _paged_first(keys: tuple[str, ...], row: Row, as_of: date) -> tuple[str, ...]:
    """A text's pages are those of its case's first key."""
    paged = [cited.key for written in row.values("pages_follow") for cited in citations_in(written, as_of)]
    return tuple(sorted(keys, key=lambda key: key not in paged))


def _period(row: Row, fated: Sequence[Fate]) -> Period:
    start, end = (when.day if (when := date_in(row, name)) else None for name in ("in_force_from", "in_force_until"))
    if any(not fate.kind.ends_the_case for fate in fated):
        raise BadRow('a provision can only be "repealed" or "superseded" as a whole')
    fate = next(iter(fated), None)
    end = end or (fate.on if fate else None)
    if start and end and end <= start:
        raise BadRow(f"ends on {end}, which is not after its start on {start}")
    cause = " by ".join(filter(None, (row.value("treatment"), row.value("treated_by")))) if fate else None
    return Period(start=start, end=end, ended_by=cause)


def _why_no_authority(row: Row, cited: Cited) -> str:
    if cited.unread:
        return f'"{" ".join(cited.unread[0].split()):.80}" is not a citation that can be read; write it in full'
    if row.values("docket"):
        return "has a docket number, but no citation, and no court whose decisions are cited by number"
    return "has no citation" if row.values("treatment") else "has neither a citation nor a text"
